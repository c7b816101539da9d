"""What is in the box: the missions, the characters and the plot cards."""

from dataclasses import dataclass
from typing import Literal

from companion.api.words import Text, _

CYLONS = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
SQUAD_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}
MISSIONS = (1, 2, 3, 4, 5)
MISSIONS_TO_WIN = 3
FATAL_REJECTION = 5


def squad_size(players: int, mission: int) -> int:
    return SQUAD_SIZES[players][mission - 1]


def failures_needed(players: int, mission: int) -> int:
    return 2 if mission == 4 and players >= 7 else 1


@dataclass(frozen=True)
class Character:
    name: str

    @property
    def key(self) -> str:
        return self.name.lower().replace(" ", "-")


_SENIOR = ("William Adama", "Laura Roslin", "Saul Tigh", "Lee Adama", "Gaius Baltar")
_OTHERS = ("Kara Thrace", "Karl Agathon", "Galen Tyrol", "Felix Gaeta", "Anastasia Dualla")
CHARACTERS = {character.key: character for character in map(Character, _SENIOR + _OTHERS)}
CHAIN_OF_COMMAND = tuple(map(Character, _SENIOR))


@dataclass(frozen=True)
class Plot:
    key: str
    copies: int
    copies_below_seven: int
    use: Literal["once", "permanent", "at once"]
    title: Text
    effect: Text

    @property
    def use_label(self) -> Text:
        return {"once": _("Single use"), "permanent": _("Permanent"), "at once": _("Immediate")}[self.use]


NO_CONFIDENCE = Plot(
    "no-confidence",
    3,
    2,
    "once",
    _("No Confidence"),
    _("Cancel a squad that has just been approved. That counts as a rejection."),
)
STRONG_LEADER = Plot(
    "strong-leader",
    2,
    2,
    "once",
    _("Strong Leader"),
    _("Take the command before plots are drawn or a squad is named. It then passes on from you."),
)
CLOSE_EYE = Plot(
    "close-eye",
    2,
    2,
    "once",
    _("Close Eye"),
    _("See one played mission card before the result. No two players may see the same card."),
)
OPINION_MAKER = Plot(
    "opinion-maker",
    2,
    2,
    "permanent",
    _("Opinion Maker"),
    _("Vote openly, before the others. Two holders show their votes together."),
)
TAKE_RESPONSIBILITY = Plot(
    "take-responsibility",
    1,
    1,
    "once",
    _("Take Responsibility"),
    _("While a squad is being formed, take a plot card from another player."),
)
SPOTLIGHT = Plot(
    "in-the-spotlight",
    1,
    1,
    "once",
    _("In the Spotlight"),
    _("Before mission cards are chosen, name a member of the squad, who plays face up."),
)
OVERHEARD = Plot(
    "overheard-conversation",
    2,
    0,
    "at once",
    _("Overheard Conversation"),
    _("See the identity of one of your two neighbours."),
)
OPEN_UP = Plot("open-up", 1, 0, "at once", _("Open Up"), _("Show your identity to a player of your choice."))
ESTABLISH_CONFIDENCE = Plot(
    "establish-confidence",
    1,
    0,
    "at once",
    _("Establish Confidence"),
    _("The Commander keeps this card, and shows their identity to a player of their choice."),
)
# A record's shuffle counts along this order.
PLOTS = {
    plot.key: plot
    for plot in (
        NO_CONFIDENCE,
        STRONG_LEADER,
        CLOSE_EYE,
        OPINION_MAKER,
        TAKE_RESPONSIBILITY,
        SPOTLIGHT,
        OVERHEARD,
        OPEN_UP,
        ESTABLISH_CONFIDENCE,
    )
}


def plot_deck(players: int) -> list[Plot]:
    return [p for p in PLOTS.values() for _copy in range(p.copies if players >= 7 else p.copies_below_seven)]


def plots_a_round(players: int) -> int:
    return 3 if players >= 9 else 2

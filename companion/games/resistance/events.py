"""What has happened, and its line in the log. An event holds public facts and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from companion.api.words import Player, Text, _, ngettext
from companion.games.resistance import cards
from companion.games.resistance.cards import Plot

_EFFECTS = {
    cards.STRONG_LEADER: _("{who} takes the command."),
    cards.NO_CONFIDENCE: _("{who} cancels the squad."),
    cards.TAKE_RESPONSIBILITY: _("{who} takes “{plot}” from {whom}."),
    cards.SPOTLIGHT: _("{who} makes {whom} play face up."),
    cards.CLOSE_EYE: _("{who} looks at the card that {whom} played."),
    cards.OVERHEARD: _("{who} learns which side {whom} is on."),
    cards.OPEN_UP: _("{who} shows their identity to {whom}."),
    cards.ESTABLISH_CONFIDENCE: _("{who} shows their identity to {whom}."),
}


def people(seats: Iterable[int]) -> tuple[Player, ...]:
    return tuple(map(Player, seats))


@dataclass(frozen=True)
class Noted:
    """Something of which nothing is needed later but its line."""

    kind: Literal["round", "drew", "gave", "declined", "voted-openly"]
    line: Text


@dataclass(frozen=True)
class Plotted:
    kind: ClassVar = "plotted"
    seat: int
    plot: Plot
    target: int | None = None
    taken: Plot | None = None
    mission: int | None = None  # the one under way

    @property
    def line(self) -> Text:
        effect, taken = _EFFECTS[self.plot], self.taken.title if self.taken else ""
        what = effect.given(who=Player(self.seat), whom=Player(self.target or 0), plot=taken)
        return _("{plot}: {what}", plot=self.plot.title, what=what)


@dataclass(frozen=True)
class Proposed:
    kind: ClassVar = "proposed"
    commander: int
    mission: int
    squad: tuple[int, ...]

    @property
    def line(self) -> Text:
        who, squad = Player(self.commander), people(self.squad)
        return _("{who} proposes {squad} for mission {n}.", who=who, squad=squad, n=self.mission)


@dataclass(frozen=True)
class Voted:
    kind: ClassVar = "voted"
    proposal: Proposed
    votes: tuple[bool, ...]  # by seat

    @property
    def yes(self) -> int:
        return sum(self.votes)

    @property
    def no(self) -> int:
        return len(self.votes) - self.yes

    @property
    def approved(self) -> bool:
        return self.yes > self.no

    @property
    def line(self) -> Text:
        if not self.no:
            return _("Everybody approves the squad.")
        if not self.yes:
            return _("Everybody rejects the squad.")
        few = people(seat for seat, yes in enumerate(self.votes) if yes != self.approved)
        if self.approved:
            return _("Approved, {yes} to {no}. Against: {few}.", yes=self.yes, no=self.no, few=few)
        return _("Rejected, {no} to {yes}. For: {few}.", yes=self.yes, no=self.no, few=few)


@dataclass(frozen=True)
class PlayedFaceUp:
    kind: ClassVar = "face-up"
    seat: int
    success: bool

    @property
    def line(self) -> Text:
        if self.success:
            return _("{who} plays success, face up.", who=Player(self.seat))
        return _("{who} plays failure, face up.", who=Player(self.seat))


@dataclass(frozen=True)
class Flown:
    kind: ClassVar = "flown"
    mission: int
    squad: tuple[int, ...]
    shuffled: tuple[bool, ...]  # the face-down cards, in the order in which they are turned over
    face_up: PlayedFaceUp | None
    needed: int

    @property
    def failures(self) -> int:
        return self.shuffled.count(False) + bool(self.face_up and not self.face_up.success)

    @property
    def success(self) -> bool:
        return self.failures < self.needed

    @property
    def line(self) -> Text:
        if not self.failures:
            return _("Mission {number} succeeds.", number=self.mission)
        if self.success:
            return _("Mission {number} succeeds, despite one failure card.", number=self.mission)
        return ngettext(
            "Mission {number} fails, with {n} failure card.",
            "Mission {number} fails, with {n} failure cards.",
            self.failures,
            number=self.mission,
        )


@dataclass(frozen=True)
class Ended:
    kind: ClassVar = "ended"
    cylons_won: bool
    deadlock: bool = False

    @property
    def line(self) -> Text:
        if self.deadlock:
            return _("Five squads were rejected in one round: the Cylons win.")
        if self.cylons_won:
            return _("Three missions have failed: the Cylons win.")
        return _("Three missions have succeeded: the Colonists win.")


Event: TypeAlias = Noted | Plotted | Proposed | Voted | PlayedFaceUp | Flown | Ended

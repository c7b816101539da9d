"""What is on each card. Scenes, palettes and motifs come back equally often, never in the same company."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from companion.api.words import Text, _
from companion.games.turing.deck.dice import Dice
from companion.games.turing.deck.names import MOTIFS, SCENES
from companion.games.turing.deck.palettes import PALETTES

DECK_SIZE = 90
SEED = 1950


@dataclass(frozen=True)
class Plan:
    scene: str
    take: int  # which of its scene's three cards this is
    palette: str
    hero: str
    echo: str  # the lesser motif
    seed: int

    @property
    def words(self) -> Text:
        hero, echo = MOTIFS[self.hero], MOTIFS[self.echo]
        return _("{hero} and {echo}, {scene}", hero=hero, echo=echo, scene=SCENES[self.scene])

    @property
    def traits(self) -> tuple[str, ...]:
        palette = PALETTES[self.palette]
        return (
            f"motif:{self.hero}",
            f"motif:{self.echo}",
            f"scene:{self.scene}",
            f"palette:{self.palette}",
            f"mood:{palette.mood}",
            f"light:{'dark' if palette.night else 'pale'}",
        )


@cache
def plans(seed: int = SEED) -> tuple[Plan, ...]:
    dice = Dice(seed)
    cards = [[scene] for scene in tuple(SCENES) * (DECK_SIZE // len(SCENES))]
    met: set[frozenset[str]] = set()
    for names in (tuple(PALETTES), tuple(MOTIFS), tuple(MOTIFS)):
        while not (dealt := _dealt(cards, names * (DECK_SIZE // len(names)), met, dice)):
            pass
        cards = dealt
        met = {pair for card in cards for pair in _pairs(card)}
    return tuple(
        dice.shuffled(
            Plan(scene, n // len(SCENES), palette, hero, echo, seed * 1000 + n)
            for n, (scene, palette, hero, echo) in enumerate(cards)
        )
    )


def _pairs(card: Iterable[str]) -> set[frozenset[str]]:
    """What must not meet twice. A scene never returns in the same mood."""
    names = list(card)
    return {frozenset(pair) for pair in (*combinations(names, 2), (names[0], PALETTES[names[1]].mood))}


def _dealt(
    cards: list[list[str]], names: Iterable[str], met: set[frozenset[str]], dice: Dice
) -> list[list[str]] | None:
    """The cards with one more name each, or None if this shuffle led to a dead end."""
    pile, met, dealt = dice.shuffled(names), set(met), []
    for card in cards:
        old = _pairs(card) if len(card) > 1 else set()
        name = next((n for n in pile if n not in card and not (_pairs([*card, n]) - old) & met), None)
        if name is None:
            return None
        pile.remove(name)
        dealt.append([*card, name])
        met |= _pairs(dealt[-1])
    return dealt

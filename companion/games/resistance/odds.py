"""How likely each set of players is to be the Cylons, given the missions' public results.

At first every set is equally likely. A Cylon in a squad is taken to play failure with the
chance `SABOTAGE`, whatever the others do. Proposals, votes and talk count for nothing.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb, prod

from companion.games.resistance.cards import CYLONS
from companion.games.resistance.events import Flown

SABOTAGE = 0.75


def weights(players: int, flown: Sequence[Flown]) -> dict[frozenset[int], float]:
    """Every possible set of Cylons, weighed by how well it explains these missions."""
    sets = map(frozenset, combinations(range(players), CYLONS[players]))
    weighed = {cylons: prod(_likelihood(cylons, flight) for flight in flown) for cylons in sets}
    return {cylons: weight for cylons, weight in weighed.items() if weight}


def suspicion(players: int, weighed: Mapping[frozenset[int], float]) -> tuple[float, ...]:
    """Each seat's chance of being a Cylon."""
    total = sum(weighed.values())
    return tuple(sum(w for cylons, w in weighed.items() if seat in cylons) / total for seat in range(players))


@lru_cache(maxsize=8)  # Every phone asks for the same chart.
def mission_by_mission(players: int, flown: tuple[Flown, ...]) -> tuple[tuple[float, ...], ...]:
    """The suspicion before the first mission, then after each."""
    return tuple(suspicion(players, weights(players, flown[:count])) for count in range(len(flown) + 1))


def _likelihood(cylons: frozenset[int], flight: Flown) -> float:
    aboard = set(cylons.intersection(flight.squad))
    chance = 1.0
    if card := flight.face_up:
        sabotage = SABOTAGE if card.seat in cylons else 0
        chance = 1 - sabotage if card.success else sabotage
        aboard.discard(card.seat)
    failures = flight.shuffled.count(False)
    return (
        chance * comb(len(aboard), failures) * SABOTAGE**failures * (1 - SABOTAGE) ** (len(aboard) - failures)
    )

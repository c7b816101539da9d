"""Sorts cubes into the handful of colours that a game uses. Needs no OpenCV.

Cubes of one paint are grouped first. Each group then takes the colour that costs least, where a cost is minus
the logarithm of a chance. Two paints pay for sharing a colour, which is how a blue-violet beside a true blue
comes to be the purple.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean
from typing import Literal, TypeAlias

from vision.paints import ONE_PAINT, SHADES, TWO_PAINTS, Paint, gap, gap_from_name, gap_in_hue
from vision.reading import COLOURS, Cube, Reading

Fit: TypeAlias = int | Literal["none", "unsure"]  # the index of a colour in play, if there is one

_FAR = 9.0  # the gap past which light seldom moves a paint
_SHEEN = 0.2  # how much lightness counts in telling two paints, since a window pales only some tops
_MARGIN = 2.6  # by which the best answer must beat every other, which is odds of 13 to 1
# What a paint pays:
_SHARING = 4.5  # for having the colour of another paint
_MISNAMED = 1.2  # for a name that the reader would not give it
_EACH_GAP = 0.55  # and for each step of its gap from that name
_RELIT = 0.4  # for having only its name in common with an example, as when the light has changed
_EACH_FAR = 0.3  # for each step past `_FAR` from that example, if it has just the paint of another
_STRANGER, _EACH_DOUBLING = 7.7, 0.8  # for being no colour in play, and for each doubling of its cubes
_CROWD = 8  # Strangers come in ones and twos. More cubes than this say no more.


@dataclass(frozen=True)
class Colour:
    name: str  # one of `COLOURS`
    paint: Paint | None = None  # of an example that the players gave


def in_play(reading: Reading, colours: Sequence[Colour], strangers: bool = False) -> Reading:
    """With each cube named for its colour in play. One that fits none makes its cell unsure.

    With `strangers`, such a cube keeps the name that the reader gave it, unless that name is in play.
    """
    names = [colour.name for colour in colours]
    unsure = dict.fromkeys(reading.unclear)
    cubes = []
    for cube, fit in zip(reading.cubes, sort(reading.cubes, colours), strict=True):
        if isinstance(fit, int):
            cubes.append(replace(cube, colour=names[fit]))
            continue
        if strangers or cube.colour in names:
            cubes.append(cube)
        if not strangers or fit == "unsure" or cube.colour in names:
            unsure[cube.cell] = None
    return replace(reading, cubes=tuple(cubes), unsure=tuple(unsure), borderline=())


def sort(cubes: Sequence[Cube], colours: Sequence[Colour]) -> list[Fit]:
    groups = _grouped(cubes)
    paints = [_mean([cubes[n] for n in group]) for group in groups]
    unchanged = _in_the_same_light(colours, paints)
    costs = [_costs([cubes[n] for n in group], colours, unchanged) for group in groups]
    fits: list[Fit] = ["unsure"] * len(cubes)
    for group, choice in zip(groups, _Choices(costs, paints).settled(), strict=True):
        for n in group:
            if choice == len(colours):
                fits[n] = "none"
            elif choice is not None and (len(group) == 1 or not _plainly_another(cubes[n], colours, choice)):
                fits[n] = choice
    return fits


def _plainly_another(cube: Cube, colours: Sequence[Colour], choice: int) -> bool:
    costs = _costs([cube], colours)[:-1]
    return costs[choice] > min(costs) + _MARGIN


def example(cubes: Sequence[Cube]) -> Colour:
    """The colour of the most typical of some cubes that the players say are alike."""
    cube = min(cubes, key=lambda one: sum(gap(paint_of(one), paint_of(other)) for other in cubes))
    return Colour(cube.colour, paint_of(cube))


def too_alike(colours: Sequence[Colour]) -> tuple[int, int] | None:
    """The first two examples that the camera would mix up in a game."""
    paints = [(n, colour.paint) for n, colour in enumerate(colours) if colour.paint]
    pairs = ((a, b) for (a, one), (b, other) in combinations(paints, 2) if gap(one, other) < TWO_PAINTS)
    return next(pairs, None)


def paint_of(cube: Cube) -> Paint:
    return cube.paint if any(cube.paint) else SHADES[cube.colour][0]


def _mean(cubes: Sequence[Cube]) -> Paint:
    red, green, blue = (round(fmean(values)) for values in zip(*map(paint_of, cubes), strict=True))
    return red, green, blue


def _grouped(cubes: Sequence[Cube]) -> list[list[int]]:
    groups: list[list[int]] = []
    paints: list[Paint] = []
    for n in sorted(range(len(cubes)), key=lambda n: -max(cubes[n].chances, default=1)):
        away, nearest = min(
            ((gap(paint_of(cubes[n]), p), k) for k, p in enumerate(paints)), default=(math.inf, 0)
        )
        if away < ONE_PAINT:
            groups[nearest].append(n)
            paints[nearest] = _mean([cubes[member] for member in groups[nearest]])
        else:
            groups.append([n])
            paints.append(paint_of(cubes[n]))
    return groups


def _matched(paint: Paint, colours: Sequence[Colour]) -> bool:
    return any(colour.paint and gap(paint, colour.paint) < ONE_PAINT for colour in colours)


def _in_the_same_light(colours: Sequence[Colour], paints: Sequence[Paint]) -> Sequence[Colour]:
    """The examples that are seen again as they were, or all of them if most of the paints are."""
    if 2 * sum(_matched(paint, colours) for paint in paints) >= len(paints):
        return colours
    return [colour for colour in colours if any(_matched(paint, [colour]) for paint in paints)]


def _costs(cubes: Sequence[Cube], colours: Sequence[Colour], unchanged: Sequence[Colour] = ()) -> list[float]:
    """What each colour costs for these cubes of one paint, and last, what none does.

    Where an example's light is `unchanged`, a shade or a sheen may still fall on a cube, but its hue holds.
    """
    paint, names, costs = _mean(cubes), [colour.name for colour in colours], []
    black = all(cube.colour == "black" for cube in cubes)  # Black is near to every dark paint, and is none.
    matched = _matched(paint, colours)
    for colour in colours:
        index = COLOURS.index(colour.name)
        chance = fmean(cube.chances[index] if cube.chances else cube.colour == colour.name for cube in cubes)
        by_name = -math.log(chance + 1e-9)
        if colour.paint is None:
            misnamed = _MISNAMED + _EACH_GAP * gap_from_name(paint, colour.name)
            costs.append(by_name if black else min(by_name, misnamed))
            continue
        away = gap(paint, colour.paint)
        by_example = 4.5 * math.log1p((away / ONE_PAINT) ** 2)
        relit = _RELIT + by_name + matched * _EACH_FAR * max(0, away - _FAR)
        other_hue = colour in unchanged and gap_in_hue(paint, colour.paint) > TWO_PAINTS
        costs.append(by_example if other_hue or names.count(colour.name) > 1 else min(by_example, relit))
    return [*costs, _STRANGER + _EACH_DOUBLING * math.log2(min(len(cubes), _CROWD))]


class _Choices:
    """Finds each group's colour. The last of a group's costs is that of being a stranger."""

    def __init__(self, costs: list[list[float]], paints: Sequence[Paint]) -> None:
        self._costs, self._paints = costs, paints
        self._options = [[n for n, cost in enumerate(row) if cost <= row[-1] + _MARGIN] for row in costs]
        gaps = [[gap(one, other, _SHEEN) for other in paints] for one in paints]
        self._sharing = [[_SHARING * min(1, max(0, each - ONE_PAINT)) for each in row] for row in gaps]

    def settled(self) -> list[int | None]:
        """Each group's choice, or None if another would do nearly as well."""
        start = [
            min(options, key=row.__getitem__) for row, options in zip(self._costs, self._options, strict=True)
        ]
        best = self._improved(start, None)
        tried = [(self._total(best), best)]
        for group, options in enumerate(self._options):
            for option in set(options) - {best[group]}:
                choices = self._improved(
                    [*best[:group], option, *best[group + 1 :]], group, {option, best[group]}
                )
                tried.append((self._total(choices), choices))
        least, best = min(tried)
        doubted = {
            group
            for total, rival in tried
            for group, choice in enumerate(best)
            if rival[group] != choice and total < least + _MARGIN
        }
        return [
            None if group in doubted or self._between(best, group) else choice
            for group, choice in enumerate(best)
        ]

    def _between(self, choices: Sequence[int], group: int) -> bool:
        """Whether its hue lies between a truer paint of its colour and a colour that it would take if free.

        There are then more paints than colours, as with a blue-violet between a blue and a plum.
        """
        if (mine := choices[group]) == len(self._costs[group]) - 1:
            return False
        hues = (gap_in_hue(self._paints[group], paint) for paint in self._paints)
        others = [n for n, hue in enumerate(hues) if choices[n] == mine and hue > ONE_PAINT]
        for rival in set(self._options[group][:-1]) - {mine}:
            leads = [costs[rival] - costs[mine] for costs in self._costs]
            if leads[group] < _SHARING and any(leads[n] > leads[group] for n in others):
                return True
        return False

    def _improved(self, choices: list[int], fixed: int | None, touched: set[int] | None = None) -> list[int]:
        for group, options in enumerate(self._options):
            if group != fixed and (touched is None or touched.intersection(options[:-1])):
                choices = min(
                    ([*choices[:group], option, *choices[group + 1 :]] for option in options), key=self._total
                )
        return choices

    def _total(self, choices: Sequence[int]) -> float:
        """A colour belongs to the group that pays least for it. Each other pays to share with the likest."""
        total = 0.0
        owners: dict[int, list[int]] = {}
        for cost, group in sorted(
            (self._costs[group][choice], group) for group, choice in enumerate(choices)
        ):
            total += cost
            if choices[group] < len(self._costs[group]) - 1:
                earlier = owners.setdefault(choices[group], [])
                total += min((self._sharing[group][other] for other in earlier), default=0)
                earlier.append(group)
        return total

"""From the camera's reading to each seat's cubes in each region, with a question wherever there is doubt."""

from collections.abc import Sequence

from companion.api.colours import COLOUR_NAMES
from companion.api.pictures import UNITS, PicturedSighting
from companion.api.printing import depth_in
from companion.api.watching import Reading, Sighting, sort
from companion.api.words import Text, _
from companion.games.own_board.boardmap import BoardMap
from companion.games.own_board.seen import Mark, Question, Seen

_UNCLEAR = _("The camera is not sure: a piece that is no cube, a cube on the border, or poor light.")
_ON_A_BORDER = _("A cube stands on the border. Decide on which side it is.")
_STACKED = _("A cube seems to stand on another.")
_OTHER_SIZE = _("A piece here is not the size of your cubes.")
_WHOSE = _("The camera cannot tell whose cube this is.")
_CROPPED = _("Part of it is outside the picture.")
_DISTANT = _("It is too far from the camera.")
_BLURRED = _("The picture is blurred.")
_SIZE_SLACK = 1.12  # twice the most by which the reader mismeasured a cube in real photographs
_NEAR_A_BORDER = 2.1  # mm; the reader doubts a foot within 2


def count(board: BoardMap, sighting: Sighting, reading: Reading, seat_colours: Sequence[int]) -> Seen:
    """`seat_colours` are places in the board's colours."""
    # A paint that was shown and that nobody plays is known for what it is. A mere name would only add doubt.
    known = [n for n, colour in enumerate(board.colours) if colour.paint or n in seat_colours]
    colours, seats = board.cube_colours, {colour: seat for seat, colour in enumerate(seat_colours)}
    counts = {region.name: [0] * len(seat_colours) for region in board.regions}
    doubts = dict.fromkeys(reading.unclear, _UNCLEAR)
    unclear = {region.name: board.in_mm(region.outline) for region in board.regions if region.name in doubts}
    sides = [colour.side for colour in board.colours if colour.side]
    marks, scale = [], UNITS / board.length
    for cube, fit in zip(reading.cubes, sort(reading.cubes, [colours[n] for n in known]), strict=True):
        seat, doubted = seats.get(known[fit]) if isinstance(fit, int) else None, not cube.sure
        if cube.cell in unclear and cube.sure and depth_in(unclear[cube.cell], cube.at) < _NEAR_A_BORDER:
            near = (name for name, outline in unclear.items() if depth_in(outline, cube.at) > -_NEAR_A_BORDER)
            doubts.update(dict.fromkeys(near, _ON_A_BORDER))
            doubted = True
        why = None
        if sides and cube.side and not any(1 / _SIZE_SLACK < cube.side / s < _SIZE_SLACK for s in sides):
            seat, why = None, _OTHER_SIZE
        elif seat is not None:
            counts[cube.cell][seat] += 1
        elif fit == "unsure":
            why = _WHOSE
        else:
            colour = COLOUR_NAMES[colours[known[fit]].name if isinstance(fit, int) else cube.colour]
            why = _("A piece here is in nobody's colour ({colour}).", colour=colour)
        if why:
            doubts.setdefault(cube.cell, why)
        marks.append(Mark((round(cube.at[0] * scale), round(cube.at[1] * scale)), seat, doubted or bool(why)))
    doubts.update(dict.fromkeys(reading.stacks, _STACKED))
    if isinstance(sighting, PicturedSighting):
        doubts.update(_faults_of_the_picture(sighting, list(counts)))
    questions = {name: Question(doubts[name]) for name in counts if name in doubts}
    return Seen({name: tuple(each) for name, each in counts.items()}, questions, tuple(marks))


def _faults_of_the_picture(sighting: PicturedSighting, regions: Sequence[str]) -> dict[str, Text]:
    return {
        **dict.fromkeys(regions if sighting.blurred else (), _BLURRED),
        **dict.fromkeys(sighting.distant, _DISTANT),
        **dict.fromkeys(sighting.cropped, _CROPPED),
    }

"""The cubes that the players show at set-up, which give a board its colours and its scale."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from companion.api.colours import clashes
from companion.api.pictures import (
    CUBE_SIDE,
    SHORTEST,
    UNITS,
    ShownCube,
    longest_for,
    most_cubes_along,
    scale_for,
)
from companion.api.watching import too_alike
from companion.api.words import Text, _
from companion.games.own_board.boardmap import MAX_COLOURS, BoardMap, MapColour, one_colour
from companion.games.own_board.outlines import width_of

_MOST_PLAYERS = 7
_SIZES = 1.7  # the largest cube's side over the smallest's; the reader takes 7 to 12 mm
_NAMED = 4


def first_pick(cubes: Sequence[ShownCube]) -> tuple[int, ...]:
    """Every cube, if they can be one for each player. From a game in full swing, one of each colour."""
    if len(cubes) <= _MOST_PLAYERS:
        return tuple(range(len(cubes)))
    picked: list[int] = []
    for n, cube in enumerate(cubes):
        others = [cubes[other].colour for other in picked]
        if not any(other.name == cube.colour.name or too_alike([other, cube.colour]) for other in others):
            picked.append(n)
    return tuple(picked[:MAX_COLOURS])


def with_cubes(board: BoardMap, cubes: Sequence[ShownCube]) -> BoardMap:
    if not cubes or len(cubes) > MAX_COLOURS:
        return replace(board, length=0, colours=())
    length = round(min(max(_length(cubes), SHORTEST), longest_for(board.shape)), 1)
    colours = (MapColour(c.colour.name, c.colour.paint, round(c.side * length / UNITS, 1)) for c in cubes)
    return replace(board, length=length, colours=tuple(colours))


def faults(board: BoardMap, shown: Sequence[ShownCube], picked: Sequence[int]) -> list[Text]:
    """Cubes are numbered as the page shows them."""
    cubes = [shown[n] for n in picked]
    if len(cubes) > MAX_COLOURS:
        return [_("A board has at most {limit} colours of cube.", limit=MAX_COLOURS)]
    alike = (pair for pair in combinations(picked, 2) if too_alike([shown[n].colour for n in pair]))
    found = [one_colour(one, other, shown[one].colour.name) for one, other in alike][:_NAMED]
    if cubes and max(cube.side for cube in cubes) > _SIZES * min(cube.side for cube in cubes):
        found.append(_("These cubes differ too much in size for the camera. Use cubes of about one size."))
    least, most = SHORTEST // CUBE_SIDE, most_cubes_along(board.shape)
    if cubes and not 0.8 * least <= _length(cubes) / CUBE_SIDE <= most:
        found.append(
            _(
                "The camera reads a board of this shape that is {least} to {most} cubes long. "
                "On a larger one, put the corners round just the part that scores.",
                least=least,
                most=most,
            )
        )
    return found


def advice(board: BoardMap, shown: Sequence[ShownCube], picked: Sequence[int]) -> list[Text]:
    names = [_("Cube {n}", n=n + 1) for n in picked[:MAX_COLOURS]]
    pairs = clashes([shown[n].colour for n in picked[:MAX_COLOURS]])
    found = [pair.words(names[pair.one], names[pair.other]) for pair in pairs if not pair.camera][:_NAMED]
    small = [r.name for r in board.regions if 0 < width_of(r.outline) * board.length / UNITS < CUBE_SIDE]
    if small:
        listed: list[str | Text] = [*small[:_NAMED], *[_("others")] * (len(small) > _NAMED)]
        found.append(
            _("A cube hardly fits in {regions}, so the camera will often ask there.", regions=listed)
        )
    return found


def _length(cubes: Sequence[ShownCube]) -> float:
    return UNITS * scale_for([cube.side for cube in cubes])

"""What units can do, on the packed integers that `Board` describes. Shared by rules, referee and bot."""

from collections.abc import Iterator

from companion.games.protocol_sit.rules.board import EARTH, MATRIX, Board, count, each, one

CUBES = 10
MOVE_STEPS = 2


def occupied(board: Board, units: int) -> int:
    return (units | units >> 1) & board.everywhere


def total(board: Board, units: int, where: int) -> int:
    """How many units stand on a set of cells."""
    return (units & where).bit_count() + 2 * (units >> 1 & where).bit_count()


def with_room(board: Board, own: int, enemy: int) -> int:
    both = own + enemy
    return board.everywhere & ~(both >> 1 | both & board.fields[EARTH])


def overfull(board: Board, own: int, enemy: int) -> int | None:
    """A cell with more units than it has room for, as a camera may see but no move can leave."""
    for cell in each(own | enemy):
        if count(own, cell) + count(enemy, cell) > (1 if board.field_of[cell] == EARTH else 2):
            return cell
    return None


def controlled(board: Board, own: int, enemy: int) -> int:
    return (own | own >> 1) & ~(enemy | enemy >> 1) & board.everywhere


def around(board: Board, cells: int) -> int:
    found = 0
    for cell in each(cells):
        found |= board.next_to[cell]
    return found


def adjacent(board: Board, cell: int) -> int:
    """Units in one cell are adjacent too."""
    return board.next_to[cell] | one(cell)


def steps(board: Board, own: int, enemy: int) -> Iterator[tuple[int, int]]:
    room = with_room(board, own, enemy)
    for origin in each(own):
        for destination in each(board.next_to[origin] & room):
            yield origin, destination


def can_attack(board: Board, own: int, target: int) -> bool:
    return total(board, own, adjacent(board, target)) >= 2


def charges(board: Board, own: int, enemy: int, target: int) -> dict[int, tuple[int, ...]]:
    """Each cell from which a unit can charge the target, with its shortest path."""
    near = adjacent(board, target)
    paths: dict[int, tuple[int, ...]] = {cell: (cell,) for cell in each(near & occupied(board, own))}
    room = with_room(board, own, enemy)
    frontier = [(cell,) for cell in each(near & room)]
    longer: list[tuple[int, ...]] = []
    for path in frontier:
        for cell in each(board.next_to[path[0]] & occupied(board, own)):
            paths.setdefault(cell, (cell, *path))
        longer += [(cell, *path) for cell in each(board.next_to[path[0]] & room)]
    for way in longer:
        for cell in each(board.next_to[way[0]] & occupied(board, own)):
            paths.setdefault(cell, (cell, *way))
    return paths


def icon_cells(board: Board, side: int, own: int, enemy: int, placed: int, verb: str, field: int) -> int:
    """Where an event's icon can fall: nowhere for a sabotage or an impossible icon."""
    here = board.fields[field]
    if verb == "eliminate":
        return occupied(board, enemy) & here
    if verb != "gain" or placed >= CUBES:
        return 0
    mine, theirs = occupied(board, own) & here, occupied(board, enemy)
    empty = here & ~mine & ~theirs
    if not mine:
        return board.starts[side] & empty or empty
    lone = own & mine & ~theirs if field == MATRIX else 0
    return around(board, mine) & empty | lone


def points_of(board: Board, cells: int) -> int:
    found = 0
    for points, worth in board.worth:
        found += points * (cells & worth).bit_count()
    return found


def best_cell(board: Board, cells: int) -> int:
    """The one that scores most, as a set: empty if none scores."""
    for _points, worth in board.worth:
        if found := cells & worth:
            return found & -found
    return 0


def income(board: Board, own: int, enemy: int, sabotages: tuple[int, ...] = ()) -> int:
    """A round's victory points, given the field of each sabotage suffered."""
    cells = controlled(board, own, enemy)
    for field in sabotages:
        cells ^= best_cell(board, cells & board.fields[field])
    return points_of(board, cells)

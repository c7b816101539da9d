"""The moves that only a score pad has."""

from dataclasses import replace

from companion.api.rules import BadInput, Chance, Refusal
from companion.api.words import _
from companion.games.own_board.rules.board import name_key
from companion.games.own_board.rules.pad import MAX_ROUNDS, Pad, Points, Row, checked
from companion.games.own_board.rules.state import State
from companion.games.own_board.rules.words import number, row_name, side_name, with_points

_NO_PAD = _("This game is scored on its board. Adjust a score by hand instead.")


def blank(pad: Pad, players: int) -> tuple[Row, ...]:
    return ((None,) * len(pad.sides(players)),) * len(pad.categories)


def write(state: State, chance: Chance, *, row: int, points: tuple[Points | None, ...]) -> State:
    """`points` go by side, and None leaves a box as it is. A new round begins when it is written in."""
    if state.board:
        raise Refusal(_NO_PAD)
    rows, sides = list(state.rows), state.sides
    if row == len(rows) and not state.pad.categories:
        if row == MAX_ROUNDS:
            raise Refusal(_("A pad has at most {limit} rounds.", limit=MAX_ROUNDS))
        rows.append((None,) * len(sides))
    if not 0 <= row < len(rows):
        raise Refusal(_("The pad has no such row."))
    if len(points) != len(sides):
        raise Refusal(_("A row needs one entry for each player or team."))
    given = {column: each for column, each in enumerate(points) if each is not None}
    if not given:
        raise Refusal(_("Type a number first."))
    rows[row] = tuple(given.get(*box) for box in enumerate(rows[row]))
    written = tuple(with_points(side_name(sides[column]), number(each)) for column, each in given.items())
    line = _("{row}: {points}.", row=row_name(state.pad, row), points=written)
    return replace(state, rows=tuple(rows), log=state.log.plus(line))


def set_pad(state: State, chance: Chance, *, pad: Pad, lowest_wins: bool = False) -> State:
    if state.board:
        raise Refusal(_NO_PAD)
    try:
        pad = checked(pad, state.players)
    except BadInput as error:
        raise Refusal(error.reason) from None
    same = pad.sides(state.players) == state.sides and pad.categories == state.pad.categories
    name = pad.name or _("a game with no name")
    if lowest_wins:
        line = _("The pad is set for {name}. The lowest score wins.", name=name)
    else:
        line = _("The pad is set for {name}.", name=name)
    return replace(
        state,
        pad=pad,
        lowest_wins=lowest_wins,
        rows=_carried_over(state, pad) if state.written else blank(pad, state.players),
        layout=state.layout + (not same),
        log=state.log.plus(line),
    )


def _carried_over(state: State, pad: Pad) -> tuple[Row, ...]:
    """Points follow their category's name. One with a new name, where an old one has gone, was renamed."""
    if pad.sides(state.players) != state.sides:
        raise Refusal(_("Points have been written, so the teams cannot change. Undo them first."))
    if bool(pad.categories) != bool(state.pad.categories):
        raise Refusal(_("Points have been written, so rounds and categories cannot be swapped."))
    if not pad.categories:
        return state.rows
    old, new = (list(map(name_key, each.categories)) for each in (state.pad, pad))
    if len(old) == len(new):
        old = [now if was not in new and now not in old else was for was, now in zip(old, new, strict=True)]
    kept = dict(zip(old, state.rows, strict=True))
    for name, key in zip(state.pad.categories, old, strict=True):
        if key not in new and any(kept[key]):
            raise Refusal(_("“{name}” has points. Set them to 0 before you take it away.", name=name))
    return tuple(kept.get(*each) for each in zip(new, blank(pad, state.players), strict=True))

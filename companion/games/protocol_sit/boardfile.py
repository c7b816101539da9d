"""Boards in TOML: ours, and the one that an owner of the original writes."""

from functools import cache, lru_cache
from pathlib import Path

from companion.api.files import about_file, parse_toml, read_text
from companion.api.rules import BadInput, Json, check_format, respell
from companion.api.words import Text, _
from companion.games.protocol_sit.geometry import check_printable
from companion.games.protocol_sit.rules.board import (
    SIDES,
    Action,
    Board,
    Cell,
    Ring,
    in_cell,
    in_pair,
    label_of,
    to_board,
)

FORMAT = 1
MAX_BYTES = 200_000
# Records without `setup.board` and released prints depend on this file: a new map needs a new file.
STANDARD = Path(__file__).parent / "boards" / "standard.toml"


@cache
def standard_board() -> Board:
    return to_board(parse_toml(read_text(STANDARD)))


def read_board(path: Path) -> Board:
    with about_file(path):
        return parse_board(read_text(path, MAX_BYTES))


@lru_cache(maxsize=4)
def parse_board(text: str) -> Board:
    """A record ignores keys that it does not know, but in a file somebody typed they are mistakes."""
    document = parse_toml(text)
    top = _keyed(document, ("format", "cells", "actions"))
    check_format(document, FORMAT)
    if problem := _unknown_key(document, ("format", "cells", "actions")):
        raise BadInput(problem)
    for number, cell in enumerate(_listed(top.get("cells")), 1):
        ring = _keyed(cell, ("ring",)).get("ring")
        if problem := _unknown_key(cell, Cell.__struct_fields__) or _unknown_key(
            ring, Ring.__struct_fields__
        ):
            raise in_cell(label_of(number, cell), problem)
    for number, pair in enumerate(_listed(top.get("actions")), 1):
        actions = [_unknown_key(action, Action.__struct_fields__) for action in _keyed(pair, SIDES).values()]
        if problem := next(filter(None, [_unknown_key(pair, SIDES), *actions]), None):
            raise in_pair(number, problem)
    board = to_board(document)
    if any(cell.box or cell.ring or cell.outline for cell in board.cells):
        check_printable(board)
    return board


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def _keyed(table: object, known: tuple[str, ...]) -> Json:
    return {respell(key, known): value for key, value in table.items()} if isinstance(table, dict) else {}


def _unknown_key(table: object, known: tuple[str, ...]) -> Text | None:
    for key in _keyed(table, known):
        if key not in known:
            return _("“{key}” is not a known key. The keys are {keys}.", key=key[:40], keys=known)
    return None

"""A page's part as changes to the one that a phone already has: most of a board never changes."""

from functools import lru_cache
from typing import TypeAlias

Edit: TypeAlias = str | list[int]  # a new line, or the old lines from one index up to another


@lru_cache(24)  # Each seat's new page is its old one at the next move.
def _lines(part: str) -> list[str]:
    return part.split("\n")


def edits(old: str, new: str) -> list[Edit]:
    lines = _lines(old)
    places = dict(zip(reversed(lines), reversed(range(len(lines))), strict=True))
    made: list[Edit] = []
    run, end = [0, 0], len(lines)
    following = end  # the old line that would carry the run on
    for line in _lines(new):
        if following < end and lines[following] == line:
            following = run[1] = following + 1
        elif (place := places.get(line)) is not None:
            following = place + 1
            made.append(run := [place, following])
        else:
            following = end
            made.append(line)
    return made

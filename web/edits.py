"""A page's part as changes to the one that a phone already has: most of a board never changes."""

from functools import lru_cache
from typing import TypeAlias

Edit: TypeAlias = str | list[int]  # a new line, or the old lines from one index up to another


@lru_cache(maxsize=8)  # Most phones have the same two.
def edits(old: str, new: str) -> list[Edit]:
    lines = str(old).split("\n")
    places = {line: place for place, line in reversed(list(enumerate(lines)))}
    made: list[Edit] = []
    for line in str(new).split("\n"):
        last = made[-1] if made else ""
        if isinstance(last, list) and lines[last[1] : last[1] + 1] == [line]:
            last[1] += 1
        else:
            made.append([places[line], places[line] + 1] if line in places else line)
    return made

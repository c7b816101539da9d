"""Words whose letters join, carry marks or run from right to left, as outlines."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

_FONT = Path(__file__).parent / "fonts" / "DejaVuSans.ttf"
# Unicode has an invisible copy of ASCII, called tags, which go the way of the letter before them.
_TO_TAGS = {ord(each): 0xE0000 + ord(each) for each in "<0123456789>"}
_FROM_TAGS = {tag: chr(each) for each, tag in _TO_TAGS.items()}
_MARKS = ("NSM", "BN")  # the kinds of character that have no direction of their own


class Shaped(NamedTuple):
    """Lengths are in ems, with y upwards."""

    width: float
    strokes: tuple[tuple[str, tuple[float, ...]], ...]  # a path's methods, with their arguments
    complete: bool  # whether the font has every letter


def needs_shaping(text: str) -> bool:
    return not text.isascii() and any(
        unicodedata.bidirectional(letter) in ("R", "AL", "AN")
        or unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
        or ord(letter) > 0xFFFF
        for letter in text
    )


@lru_cache(maxsize=256)
def shaped(text: str) -> Shaped:
    import uharfbuzz

    font, pen, complete = _font(), _Pen(_font().face.upem), True
    advance = 0
    for run, direction in _runs(text):
        buffer = uharfbuzz.Buffer()
        buffer.add_str(run)
        buffer.direction = direction
        buffer.guess_segment_properties()
        uharfbuzz.shape(font, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            complete &= glyph.codepoint != 0
            pen.origin = (advance + place.x_offset, place.y_offset)
            font.draw_glyph_with_pen(glyph.codepoint, pen)
            advance += place.x_advance
    return Shaped(advance / font.face.upem, tuple(pen.strokes), complete)


@cache
def _font() -> Any:
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(_FONT.read_bytes()))


def _runs(text: str) -> Iterator[tuple[str, str]]:
    """From left to right on the page, each in the order in which it is read."""
    from bidi import get_display

    starts = [n for n, each in enumerate(text) if not n or unicodedata.bidirectional(each) not in _MARKS]
    letters = [text[start:end] for start, end in pairwise([*starts, len(text)])]  # each with its marks
    # The library gives only the ordered text, so each letter takes its number along, which may come back
    # reversed. A last mark keeps the last number from being taken for a trailing space.
    tagged = "".join(
        each[0] * (ord(each[0]) not in _FROM_TAGS) + f"<{n}>".translate(_TO_TAGS)
        for n, each in enumerate(letters)
    )
    seen = "".join(_FROM_TAGS.get(ord(each), "") for each in str(get_display(tagged + "\ufe00")))
    for backwards, tags in groupby(re.findall("<[0-9]+>|>[0-9]+<", seen), lambda tag: tag[0] == ">"):
        numbers = re.findall("[0-9]+", "".join(tags)[:: -1 if backwards else 1])
        yield "".join(letters[int(n)] for n in numbers), "rtl" if backwards else "ltr"


class _Pen:
    """HarfBuzz calls these methods by name."""

    def __init__(self, units: int) -> None:
        self._units = units
        self._last: tuple[float, float] = (0, 0)
        self.origin = (0, 0)
        self.strokes: list[tuple[str, tuple[float, ...]]] = []

    def _add(self, method: str, *points: tuple[float, float]) -> None:
        numbers = ((point[axis] + self.origin[axis]) / self._units for point in points for axis in (0, 1))
        self.strokes.append((method, tuple(numbers)))
        self._last = points[-1] if points else self._last

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("moveTo", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("lineTo", point)

    def qCurveTo(self, pull: tuple[float, float], end: tuple[float, float]) -> None:
        first, second = (((x + 2 * pull[0]) / 3, (y + 2 * pull[1]) / 3) for x, y in (self._last, end))
        self.curveTo(first, second, end)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("curveTo", *points)

    def closePath(self) -> None:
        self._add("close")

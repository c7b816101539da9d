"""A file of many JSON documents, read one at a time, so that its size costs no memory."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any, TextIO

from companion.errors import BadInput
from companion.files import MAX_VALUES, MB, TOO_MANY_VALUES, count_values, invalid_json, parse_json, too_large
from companion.text import _

MAX_DOCUMENT = 10 * MB
_FIRST_TRY = 16_000
_LONGEST_WORD = 12  # An escape or a word such as `false` that is cut short is reported from its start.


def read_documents(file: IO[bytes]) -> Iterator[Any]:
    """One document, the items of a list, or JSON Lines. A `BadInput` stands in for each that is faulty."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    try:
        encoding = json.detect_encoding(buffered.peek(4)[:4])
        with io.TextIOWrapper(buffered, encoding, errors="surrogateescape") as text:
            yield from _documents(text)
    except BadInput as error:
        yield error
    except UnicodeError:
        yield BadInput(_("It is not UTF-8 or UTF-16 text. Save it as UTF-8."))


def _documents(text: TextIO) -> Iterator[Any]:
    lines = _lines(text)
    first = next(lines, None)
    if first is None:
        raise BadInput(_("It is empty."))
    number, opening = first
    if opening.lstrip().startswith("["):
        yield from _List(text, opening, number).items()
        return
    second = [*islice(lines, 1)]
    if _is_whole(opening) or (second and _is_whole(second[0][1]) and opening.rstrip()[-1] not in "{[,"):
        for number, line in chain([first], second, lines):
            try:
                yield _parsed(line.rstrip(), number)
            except BadInput as error:
                if len(line) > MAX_DOCUMENT:
                    raise
                yield error
    else:
        gap = "".join("\n" * (later - number - 1) + line for later, line in second)
        yield _parsed(opening + gap + text.read(MAX_DOCUMENT), number)


def _lines(text: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(MAX_DOCUMENT + 1), ""), 1):
        if len(line) > MAX_DOCUMENT or not line.lstrip("\ufeff").isspace():
            yield number, line.lstrip("\ufeff") or " "  # Files that were joined together have a mark each.


def _is_whole(line: str) -> bool:
    return line.lstrip().startswith("{") and line.rstrip().endswith("}")


def _parsed(document: str, line: int) -> Any:
    if len(document) > MAX_DOCUMENT:
        raise _too_long(line)
    return parse_json(document, line)


def _too_long(line: int) -> BadInput:
    return BadInput(_("The record at line {line}: {problem}", line=line, problem=too_large(MAX_DOCUMENT)))


class _List:
    """The json module cannot read part of a file, but it can say where a value ends."""

    def __init__(self, text: TextIO, start: str, line: int) -> None:
        self._text, self._held, self._at, self._line = text, start, start.index("[") + 1, line

    def items(self) -> Iterator[Any]:
        more = self._next_sign() != "]"
        while more:
            item = self._item()
            yield item
            if not isinstance(item, dict):
                return  # It is a list of something else, and one complaint is enough.
            if more := self._next_sign() == ",":
                self._pass(",")
                self._next_sign()
        if self._next_sign() != "]":
            raise BadInput(invalid_json(self._line, "Expecting ',' or ']'"))
        self._pass("]")
        if self._next_sign():
            raise BadInput(invalid_json(self._line, "Extra data"))

    def _item(self) -> Any:
        size, line = _FIRST_TRY, self._line
        while True:
            piece = self._ahead(size)
            ended, crowded = len(piece) < size, count_values(piece) > MAX_VALUES
            if crowded:
                piece = piece[: next(islice(re.finditer(r"[\[{,]", piece), MAX_VALUES, None)).start()]
            if end := _end_of_value(piece, ended and not crowded):
                self._pass(piece[:end])
                return parse_json(piece[:end], line)
            if crowded:
                raise BadInput(TOO_MANY_VALUES)
            if ended or size == MAX_DOCUMENT:
                raise BadInput(invalid_json(line, "Expecting value")) if ended else _too_long(line)
            size = min(4 * size, MAX_DOCUMENT)

    def _next_sign(self) -> str:
        while (piece := self._ahead(100)).isspace():
            self._pass(piece)
        self._pass(piece[: len(piece) - len(piece.lstrip())])
        return piece.lstrip()[:1]

    def _ahead(self, size: int) -> str:
        if len(self._held) - self._at < size:
            self._held, self._at = self._held[self._at :] + self._text.read(max(size, _FIRST_TRY)), 0
        return self._held[self._at : self._at + size]

    def _pass(self, piece: str) -> None:
        self._at, self._line = self._at + len(piece), self._line + piece.count("\n")


def _end_of_value(piece: str, ended: bool) -> int:
    """0 if more text is needed. A faulty value takes the whole piece, for `parse_json` to name the fault."""
    try:
        return json.JSONDecoder().raw_decode(piece)[1]
    except json.JSONDecodeError as error:
        cut_short = error.msg.startswith("Unterminated") or error.pos > len(piece) - _LONGEST_WORD
        return 0 if cut_short and not ended else len(piece)
    except (RecursionError, ValueError):
        return len(piece)

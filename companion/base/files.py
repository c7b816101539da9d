"""Reading people's text files."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.base.causes import system_cause
from companion.base.errors import BadInput
from companion.base.text import Text, _

MB = 1_000_000
UNREADABLE = _("It cannot be read ({cause}).")


def in_file(name: object, error: BadInput) -> BadInput:
    """The same error, naming the file that it is about."""
    return BadInput(_("{file}: {problem}", file=str(name), problem=error.reason))


@contextmanager
def about_file(name: object) -> Iterator[None]:
    """A `BadInput` that is raised in here names this file."""
    try:
        yield
    except BadInput as error:
        raise in_file(name, error) from None


@contextmanager
def on_disk(failure: Text) -> Iterator[None]:
    """An `OSError` that is raised in here becomes a `BadInput` with this sentence, which has a `{cause}`."""
    try:
        yield
    except OSError as error:
        raise BadInput(failure.given(cause=system_cause(error))) from None


def too_large(limit: int) -> Text:
    return _("It is larger than the limit of {limit} MB.", limit=limit // MB or limit / MB)


def read_text(path: Path, limit: int = MB, errors: str = "strict") -> str:
    return decode(read_start(path, limit + 1), limit, errors)


def read_start(path: Path, size: int) -> bytes:
    """At most `size` bytes, so that a huge file costs no memory."""
    with on_disk(UNREADABLE), path.open("rb") as file:
        return file.read(size)


def decode(data: bytes, limit: int = MB, errors: str = "strict") -> str:
    """Text from UTF-8 or UTF-16, with or without a byte-order mark, with any line endings."""
    if len(data) > limit:
        raise BadInput(too_large(limit))
    try:
        text = data.decode(json.detect_encoding(data), errors)
    except UnicodeError as error:
        raise not_text(data.count(b"\n", 0, getattr(error, "start", 0)) + 1) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def not_text(line: int) -> BadInput:
    return BadInput(_("Line {line} is not UTF-8 or UTF-16 text. Save it as UTF-8.", line=line))

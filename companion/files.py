"""The one place where people's text files are decoded, parsed and saved."""

import json
import os
import re
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from companion.errors import BadInput
from companion.shape import Json
from companion.text import Text, _

MB = 1_000_000
MAX_NESTING = 20
MAX_VALUES = 500_000  # Parsed, each takes about 100 bytes, however few it took in the file.
TOO_MANY_VALUES = _("It holds more than half a million values in one record.")
_TOO_DEEP = _("It is nested more than {limit} levels deep.", limit=MAX_NESTING)
_TOO_LONG = _("It holds a number with too many digits.")
# tomllib takes quadratic time over a key with thousands of dots.
_DEEP_KEY = re.compile(rf"""^[ \t\[]*(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+') *+\. *+){{{MAX_NESTING}}}""", re.M)


def in_file(name: object, error: BadInput) -> BadInput:
    """The same error, naming the file that it is about."""
    return BadInput(_("{file}: {problem}", file=str(name), problem=error.reason))


def too_large(limit: int) -> Text:
    return _("It is larger than the limit of {limit} MB.", limit=limit // MB or limit / MB)


def read_text(path: Path, limit: int = MB) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limit + 1), limit)
    except OSError as error:
        raise unreadable(error) from None


def unreadable(error: OSError) -> BadInput:
    return BadInput(_("It cannot be read ({cause}).", cause=error.strerror or str(error)))


def decode(data: bytes, limit: int = MB) -> str:
    """Text from UTF-8 or UTF-16, with or without a byte-order mark, with any line endings."""
    if len(data) > limit:
        raise BadInput(too_large(limit))
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise _not_text(data.count(b"\n", 0, getattr(error, "start", 0)) + 1) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(line: int) -> BadInput:
    return BadInput(_("Line {line} is not UTF-8 or UTF-16 text. Save it as UTF-8.", line=line))


def invalid_json(line: int, cause: str) -> Text:
    return _("Line {line} is not valid JSON ({cause}).", line=line, cause=cause)


def count_values(text: str) -> int:
    """About how many values JSON text holds, without parsing it."""
    return sum(map(text.count, "[{,"))


def parse_json(text: str, first_line: int = 1) -> Any:
    """`text` may come from a stream that escapes the bytes that it cannot decode."""
    if escaped := not text.isascii() and re.search("[\udc80-\udcff]", text):
        raise _not_text(first_line + text.count("\n", 0, escaped.start()))
    if count_values(text) > MAX_VALUES:
        raise BadInput(TOO_MANY_VALUES)
    try:
        return _checked(json.loads(text, parse_constant=float))
    except json.JSONDecodeError as error:
        raise BadInput(invalid_json(error.lineno + first_line - 1, error.msg)) from None
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError:
        raise BadInput(_TOO_LONG) from None


def parse_toml(text: str) -> Json:
    if _DEEP_KEY.search(text):
        raise BadInput(_TOO_DEEP)
    try:
        document: Json = _checked(tomllib.loads(text))
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(_("It is not valid TOML: {cause}.", cause=str(error)[:200])) from None
    return document


def _checked(document: Any) -> Any:
    """Refuse what would only fail later, on its way to the disk or a page."""
    level = [document]
    for _depth in range(MAX_NESTING + 1):
        deeper: list[Any] = []
        for value in level:
            if isinstance(value, dict):
                deeper += [*value, *value.values()]
            elif isinstance(value, list):
                deeper += value
            elif isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
                raise BadInput(_("It holds half of a Unicode character."))
            elif isinstance(value, int) and value.bit_length() > 1000:
                raise BadInput(_TOO_LONG)
            elif isinstance(value, float) and value - value != 0:
                raise BadInput(_("It holds a number that is not finite."))
        if not (level := deeper):
            return document
    raise BadInput(_TOO_DEEP)


def save(path: Path, data: bytes) -> None:
    with saving(path) as file:
        file.write(data)


@contextmanager
def saving(path: Path) -> Iterator[IO[bytes]]:
    """Replace a file so that a power cut leaves the old one or the new one, whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".saving-")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).chmod(0o644)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync(path.parent)


def sync(path: Path) -> None:
    """Wait until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and os.name == "nt":
        return  # Windows cannot open a folder, and journals its names itself.
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)

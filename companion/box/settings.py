"""`settings.toml`, which says how this box differs from the usual one."""

import re
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.files import in_file, parse_toml, read_text
from companion.shape import Json, spelled
from companion.text import Text, _
from hardware.cameras import Source
from hardware.pins import Pins

FILE_NAME = "settings.toml"
_FORMAT = 1
_MAX_BYTES = 100_000
_MAX_NAMES = 20
_SETTINGS = ("format", "buzzer", "camera", "mains", "names", "pins")
_PARTS = ("table", "bank", "undo", "buzzer", "led")
_GPIOS = range(2, 28)  # 0 and 1 belong to a HAT's memory.
_HOST_NAME = re.compile(r"(?!-)[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){0,8}")


@dataclass(frozen=True)
class Settings:
    pins: Pins = field(default_factory=Pins)
    camera: Source = field(default_factory=Source)
    names: tuple[str, ...] = ()  # more host names that the server answers to, in lower case


# For when the file has a mistake. The usual pins might drive one that the owner has wired to a button.
UNWIRED = Settings(Pins(None, None, None, None, None))


def load_settings(path: Path) -> Settings:
    """The usual settings if there is no such file. Raises `BadInput`, naming the file and the fault."""
    try:
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return Settings()
        except OSError:
            pass  # Reading it says why.
        return _settings(parse_toml(read_text(path, _MAX_BYTES)), path.absolute().parent)
    except BadInput as error:
        raise in_file(path, error) from None


def _settings(document: Json, folder: Path) -> Settings:
    given = _known(document, _SETTINGS)
    if type(version := given.get("format", _FORMAT)) is int and version > _FORMAT:
        raise BadInput(_("These settings are for a newer version of the companion."))
    _choice("format", version, [_FORMAT])
    passive = _choice("buzzer", given.get("buzzer", "active"), ["active", "passive"]) == "passive"
    mains = _choice("mains", given.get("mains", 50), [50, 60])
    return Settings(
        _pins(given.get("pins", {}), passive),
        _camera(given.get("camera", "auto"), mains, folder),
        _names(given.get("names", [])),
    )


def _known(table: Json, names: tuple[str, ...], prefix: str = "") -> Json:
    known: Json = {}
    for key, value in table.items():
        name = spelled(key, names)
        if name not in names:
            raise BadInput(_unknown(prefix + key[:40], key[:40].strip().casefold(), names))
        if name in known:
            raise BadInput(_("The setting “{name}” is given twice.", name=prefix + name))
        known[name] = value
    return known


def _unknown(name: str, key: str, names: tuple[str, ...]) -> Text:
    if key in _PARTS:
        return _("There is no setting “{name}”. Put it below the line [pins].", name=name)
    if key in _SETTINGS:
        return _("There is no setting “{name}”. Put it above the line [pins].", name=name)
    if near := get_close_matches(key, names, 1):
        return _("There is no setting “{name}”. Did you mean “{near}”?", name=name, near=near[0])
    return _("There is no setting “{name}”. The settings here are {names}.", name=name, names=names)


def _wrong(name: str, value: object, wanted: Text | str) -> BadInput:
    shown = str(value).lower() if isinstance(value, bool) else str(value)[:40]
    return BadInput(_("“{name}” cannot be “{value}”. Use {wanted}.", name=name, value=shown, wanted=wanted))


def _choice(name: str, value: Any, choices: list[Any]) -> Any:
    value = spelled(value, choices)
    if type(value) is not type(choices[0]) or value not in choices:
        written = [f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in choices]
        wanted = _("{one} or {other}", one=written[0], other=written[1]) if written[1:] else written[0]
        raise _wrong(name, value, wanted)
    return value


def _pins(table: object, passive: bool) -> Pins:
    if not isinstance(table, dict):
        raise _wrong("pins", table, _("a line [pins], then a line for each part"))
    given = {part: _pin(part, value) for part, value in _known(table, _PARTS, "pins.").items()}
    numbers = {part: given.get(part, getattr(Pins(), part)) for part in _PARTS}
    for number in numbers.values():
        users = [part for part in _PARTS if numbers[part] == number]
        if number is not None and users[1:]:
            named = [part if part in given else _("{part} (its usual pin)", part=part) for part in users]
            raise BadInput(_("GPIO{pin} is used twice: for {parts}.", pin=number, parts=named))
    return Pins(**numbers, passive=passive)


def _pin(part: str, value: Any) -> int | None:
    if value is False or spelled(value, ["none"]) == "none":
        return None
    named = isinstance(value, str) and re.fullmatch(r"(?:gpio|bcm) ?([0-9]{1,2})", value.strip(), re.I)
    number = int(named[1]) if named else value
    if type(number) is not int or number not in _GPIOS:
        raise _wrong(f"pins.{part}", value, _('a GPIO (BCM) number from 2 to 27, or "none"'))
    return number


def _camera(value: object, mains: int, folder: Path) -> Source:
    kind: Any
    kind, _colon, rest = (part.strip() for part in str(value).partition(":"))
    kind = kind.casefold() if isinstance(value, str) else ""
    if kind in ("auto", "none", "pi", "usb") and not rest:
        return Source(kind, mains=mains)
    if kind in ("pi", "usb") and re.fullmatch("[0-9]{1,2}", rest):
        return Source(kind, int(rest), mains=mains)
    if kind == "video" and rest and rest.isprintable():
        return Source(kind, path=str(folder / rest), mains=mains)
    raise _wrong("camera", value, _('"auto", "pi", "pi:1", "usb", "usb:2", "video:FILE" or "none"'))


def _names(value: object) -> tuple[str, ...]:
    names = value if isinstance(value, list) else [value]
    if len(names) > _MAX_NAMES:
        raise BadInput(_("“names” can hold at most {limit} names.", limit=_MAX_NAMES))
    tidy = [name.strip().lower().removesuffix(".") if isinstance(name, str) else "" for name in names]
    for name, written in zip(tidy, names, strict=True):
        if not _HOST_NAME.fullmatch(name):
            raise _wrong("names", written, _('host names such as "games.example.org", with no port'))
    return tuple(dict.fromkeys(tidy))

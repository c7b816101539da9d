"""Translation. Each language is a folder of gettext catalogues, one for each part of the product."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

from companion.text import Player, Text, Value, _

LANGUAGES = {"en": "English", "fr": "Français"}
_LOCALES = {"en": Locale("en", "GB"), "fr": Locale("fr")}
FOLDER = Path(__file__).parent


@cache
def catalogue(path: Path) -> dict[str, tuple[str, ...]]:
    """Each English sentence's translation: one form, or the singular and the plural."""
    with path.open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    return {_forms(message.id)[0]: _forms(message.string or "") for message in messages}


def _forms(words: str | Sequence[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words[:2])  # Babel allows French a third.


@cache
def translations(language: str, game: str = "") -> dict[str, tuple[str, ...]]:
    """All of a language's catalogues. Where two differ, the game's own words win, then the table's."""
    order = {"table": 1, game.replace("-", "_"): 2}
    paths = sorted((FOLDER / language).glob("*.po"), key=lambda path: (order.get(path.stem, 0), path))
    return {english: forms for path in paths for english, forms in catalogue(path).items() if all(forms)}


def load_languages() -> None:
    """Do now what would hold up the first phone in each language, or the last move of a game."""
    for language in LANGUAGES:
        Speaker(language)([Player(0), 0.5])


@dataclass(frozen=True)
class Speaker:
    """Says a `Text` in one language. The result is plain text, never markup."""

    language: str = "en"
    names: Sequence[str] = ()
    game: str = ""

    def __call__(self, value: Value) -> str:
        if isinstance(value, Text):
            return self._template(value).format_map({k: self(v) for k, v in value.values.items()})
        if isinstance(value, Player):
            known = 0 <= value.seat < len(self.names)
            return self.names[value.seat] if known else self(_("seat {seat}", seat=value.seat))
        if isinstance(value, float):
            return format_decimal(value, locale=_LOCALES[self.language])
        if isinstance(value, str | int):
            return str(value)
        return format_list([self(item) for item in value], locale=_LOCALES[self.language])

    def _template(self, text: Text) -> str:
        forms = translations(self.language, self.game).get(text.english)
        if text.plural is None:
            return forms[0] if forms else text.english
        if forms:
            return forms[0] if text.values["n"] in (0, 1) else forms[-1]  # French: zero is singular.
        return text.english if text.values["n"] == 1 else text.plural

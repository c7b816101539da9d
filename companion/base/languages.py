"""Translation. A game's sentences are looked up in its own catalogues first, and then in the table's."""

import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.support import Translations

from companion.base.text import Player, Text, Value, _

LANGUAGES = {"en": "English", "fr": "Français"}
_LOCALES = {"en": Locale("en", "GB"), "fr": Locale("fr")}
_ELIDES = re.compile(r"\b(d|qu|lorsqu|puisqu|jusqu)e \{(\w+)\}", re.IGNORECASE)
# An H may or may not be mute, and a Y before a vowel is a consonant. A cell such as a1 is no word.
_VOWEL_FIRST = re.compile(r"(?![^\W\d]\d)([aeiouàâäáéèêëîïíôöóùûüúœæ]|y[^\Waeiouéè])", re.IGNORECASE)
TABLES = Path(__file__).parents[1] / "locales"


@cache
def locales_of(source: str) -> Path:
    """The folder of catalogues that is nearest to a source file."""
    folders = (parent / "locales" for parent in Path(source).absolute().parents)
    return next((folder for folder in folders if source and (folder / "fr").is_dir()), TABLES)


@cache
def translations(locales: Path, language: str) -> Translations:
    found = Translations()
    for path in sorted((locales / language).glob("*.po")):
        with path.open("rb") as file:
            write_mo(compiled := io.BytesIO(), read_po(file))
        found = Translations(io.BytesIO(compiled.getvalue())).merge(found)
    if locales != TABLES:
        found.add_fallback(translations(TABLES, language))
    return found


def load_languages(texts: Sequence[Text]) -> None:
    """Load the catalogues of these sentences now, or the first phone in each language would wait for them."""
    for language in LANGUAGES:
        Speaker(language)([*texts, Player(0), 0.5])


@dataclass(frozen=True)
class Speaker:
    """Says a `Text` in one language. The result is plain text, never markup."""

    language: str = "en"
    names: Sequence[str] = ()

    def __call__(self, value: Value) -> str:
        if isinstance(value, (str, int)):
            return str(value)
        if isinstance(value, Text):
            if value.in_english is not None and self.language == "en":
                return value.in_english
            count = value.plural and value.values["n"]
            template, elides = _translated(value.source, self.language, value.english, value.plural, count)
            said = {name: self(each) for name, each in value.values.items()}
            return (_elided(template, said) if elides else template).format_map(said)
        if isinstance(value, Player):
            known = 0 <= value.seat < len(self.names)
            return self.names[value.seat] if known else self(_("seat {seat}", seat=value.seat))
        return _formatted(value if isinstance(value, float) else tuple(map(self, value)), self.language)


@lru_cache(1024)
def _formatted(value: float | tuple[str, ...], language: str) -> str:
    locale = _LOCALES[language]
    return (
        format_list(value, locale=locale)
        if isinstance(value, tuple)
        else format_decimal(value, locale=locale)
    )


@lru_cache(4096)
def _translated(source: str, language: str, english: str, plural: str | None, count: int) -> tuple[str, bool]:
    """The sentence with its placeholders, and whether it has a word that may lose its vowel before one."""
    catalogue = translations(locales_of(source), language)
    template = catalogue.gettext(english) if plural is None else catalogue.ngettext(english, plural, count)
    return template, language == "fr" and bool(_ELIDES.search(template))


def _elided(template: str, said: Mapping[str, str]) -> str:
    """French writes “d’Ana” and “qu’Ed”, which a translator cannot know in advance."""
    return _ELIDES.sub(
        lambda word: f"{word[1]}’{{{word[2]}}}" if _VOWEL_FIRST.match(said[word[2]]) else word[0], template
    )

"""Words for players, kept untranslated until a reader's language is known."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias


@dataclass(frozen=True)
class Player:
    """Stands for whoever has this seat, so that a renamed player is renamed everywhere."""

    seat: int


@dataclass(frozen=True)
class Text:
    """An English sentence with `{placeholders}`, and what goes in them."""

    english: str
    values: Mapping[str, "Value"] = field(default_factory=dict)
    plural: str | None = None
    source: str = field(default="", compare=False, repr=False)  # The nearest `locales` to it translates it.
    in_english: str | None = None  # a library's own words, which say more than we can translate
    rule: str = field(default="", compare=False, repr=False)  # the key of the game's topic that says why

    def given(self, **values: "Value") -> "Text":
        """With those of these values that it has a place for. It completes a sentence from a table."""
        used = {name: value for name, value in values.items() if f"{{{name}}}" in self.english}
        return replace(self, values={**self.values, **used})

    def __hash__(self) -> int:
        return hash(self.english)

    def __str__(self) -> str:
        if self.in_english is not None:
            return self.in_english
        many = self.plural is not None and self.values["n"] != 1
        template = self.plural if many and self.plural else self.english
        return template.format_map({name: _in_english(value) for name, value in self.values.items()})


# A sequence is read out as a list: "a, b and c".
Value: TypeAlias = str | int | float | Player | Text | Sequence["Value"]
Say: TypeAlias = Callable[[Value], str]


def _(english: str, /, **values: Value) -> Text:
    """Mark a sentence for translation: `_("{who} passes.", who=Player(2))`."""
    return Text(english, values, None, sys._getframe(1).f_code.co_filename)


def ngettext(singular: str, plural: str, n: int, /, **values: Value) -> Text:
    """Mark a sentence that depends on a count, which it may show as `{n}`."""
    return Text(singular, {**values, "n": n}, plural, sys._getframe(1).f_code.co_filename)


def _in_english(value: Value) -> str:
    if isinstance(value, Player):
        return f"seat {value.seat}"
    if isinstance(value, str) or not isinstance(value, Sequence):
        return str(value)
    return ", ".join(map(_in_english, value))

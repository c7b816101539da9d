"""The announcements that one page is sent, for its live region and perhaps to say aloud."""

import math
from functools import lru_cache
from typing import NamedTuple

from companion.base.languages import Speaker
from companion.base.validation import Json
from companion.table.announcer import Line
from companion.table.snapshot import Snapshot
from hardware.espeak import plain_words


class Heard(NamedTuple):
    """Equal for pages that are sent the same, which then share the work."""

    lines: tuple[Line, ...] = ()
    names: tuple[str, ...] = ()
    language: str = "en"
    aloud: str | None = None  # the language, if the host chose this device
    screen: str | None = None  # which shared screen speaks, if this is one

    def as_json(self) -> Json:
        lines = [_worded(line, self.names, self.language, self.aloud) for line in self.lines]
        return {"lines": lines, "aloud": self.aloud, "screen": self.screen}


@lru_cache(512)  # A line is sent again with each one that follows it, for as long as it may be said.
def _worded(line: Line, names: tuple[str, ...], language: str, aloud: str | None) -> Json:
    sent: Json = {"id": line.id, "at": round(line.at, 3), "urgent": line.urgent}
    if math.isfinite(line.until):
        sent["until"] = round(line.until, 3)
    if not line.only_aloud:
        sent["text"] = Speaker(language, names)(line.text)
    if aloud:
        sent["say"] = plain_words(Speaker(aloud, names)(line.text))
    return sent


def heard_on(phone: str | None, language: str, seen: Snapshot) -> Heard:
    """`phone` is None for a shared screen. One that has not joined follows nothing."""
    evening, people = seen.evening, seen.evening.on(phone) if phone else ()
    if phone and not people:
        return Heard()
    names = tuple(seat.name for seat in seen.match.seats) if seen.match else ()
    chosen = any(person.id == evening.speaks for person in people) if phone else evening.speaks == "screen"
    if not (chosen and evening.sound):
        return Heard(seen.speech.lines, names, language)
    return Heard(seen.speech.lines, names, language, evening.speaks_in, None if phone else seen.speech.screen)

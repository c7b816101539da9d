"""What a phone is sent to bring its page up to date."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

import msgspec

from companion.table.announcer import Cue
from web.edits import edits
from web.hearing import Heard

_SHORT = 20_000  # characters: a longer part is sent as edits


class Drawn(NamedTuple):
    parts: Mapping[str, str]
    cues: tuple[Cue, ...] | None = None  # None until any have been sent
    heard: Heard | None = None


class Updates:
    """For one moment. Phones that need the same update share it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._made: dict[Hashable, bytes] = {}

    def between(self, old: Drawn, new: Drawn) -> bytes:
        """Only the parts that changed, and nothing when none did: silence keeps other seats' secrets."""
        changes = tuple(
            (name, was, part) for name, part in new.parts.items() if (was := old.parts.get(name)) != part
        )
        cues = None if old.cues == new.cues else new.cues
        heard = None if old.heard == new.heard else new.heard
        if not changes and cues is None and heard is None:
            return b""
        key = (changes, id(cues), heard)  # Each page keeps its cues, so no two have one id.
        if key not in self._made:
            parts = {
                name: edits(was, part) if was is not None and len(part) > _SHORT else part
                for name, was, part in changes
            }
            sounds: dict[str, object] = {} if cues is None else {"cues": [*map(_cue, cues)]}
            if heard is not None:
                sounds["speech"] = heard.as_json()
            self._made[key] = event("update", {"now": round(self._now(), 3), "parts": parts, **sounds})
        return self._made[key]


def _cue(cue: Cue) -> dict[str, object]:
    return {"id": cue.id, "at": round(cue.at, 3), "notes": [[note.hertz, note.seconds] for note in cue.notes]}


def event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))

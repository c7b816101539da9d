"""How the table speaks up: sounds on the box and the phones, and notices."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from companion.api.sounds import Sound
from companion.base.text import Text
from companion.table.loop import Loop
from hardware.signals import Box, Pending

_NOTICES_SHOWN = 4


@dataclass(frozen=True)
class Cue:
    """A sound, for the phones that stand in for the buzzer."""

    id: int
    at: float
    notes: Sound


@dataclass(frozen=True)
class Notice:
    id: int
    text: Text
    important: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    """A sentence to say once, between `at` and `until` on the table's clock."""

    id: int
    text: Text
    at: float
    until: float  # It may be infinite.
    urgent: bool = False
    only_aloud: bool = False  # A screen reader finds it on the page anyway.


@dataclass(frozen=True)
class Speech:
    """What there is to say. A line that leaves before its turn has come is never said."""

    lines: tuple[Line, ...] = ()
    screen: str = ""  # which of several shared screens speaks


@dataclass(frozen=True)
class _Handle:
    cancel: Callable[[], None]


class Announcer:
    def __init__(self, loop: Loop, box: Box) -> None:
        self._loop, self._box = loop, box
        self._ids = count(1)
        self._playing: dict[Cue, Pending] = {}
        self._audible = True
        self.notices: tuple[Notice, ...] = ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(self._playing) if self._audible else ()

    def sound(self, sound: Sound, at: float | None = None) -> Pending:
        playing = self._box.play(sound, at, self._audible)
        now = self._loop.now()
        # Old cues go only when a new one comes, so that their going never marks the moment of a secret move.
        self._playing = {cue: each for cue, each in self._playing.items() if cue.at > now - 5}
        cue = Cue(next(self._ids), now if at is None else at, sound)
        self._playing[cue] = playing

        def cancel() -> None:
            self._playing.pop(cue, playing).cancel()

        return _Handle(cancel)

    def set_audible(self, audible: bool) -> None:
        if audible == self._audible:
            return
        self._audible = audible
        for cue, playing in self._playing.items():
            if cue.at > self._loop.now():
                playing.cancel()
                self._playing[cue] = self._box.play(cue.notes, cue.at, audible)

    def announce(self, news: Text, seconds: float = 10, important: bool = False) -> None:
        """An important notice stays long enough for a locked phone to see, and is not crowded out."""
        notice = Notice(next(self._ids), news, important)
        others = [each for each in self.notices if each.text != news]
        passing = [each for each in others if not each.important][1 - _NOTICES_SHOWN :]
        self.notices = (*(each for each in others if each.important or each in passing), notice)

        def expire() -> None:
            self.notices = tuple(each for each in self.notices if each is not notice)

        self._loop.later(max(seconds, 60) if important else seconds, expire)

    def withdraw(self, news: Text) -> None:
        self.notices = tuple(each for each in self.notices if each.text != news)

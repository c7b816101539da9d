"""What the referee says aloud, and what a screen reader hears.

A game's `announcements.py` may define `news`, `situation` and `result`; those here stand in for any that it
lacks. They are pure functions of what the shared screen is given, so they have no secret to tell.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from companion.api.context import Moment
from companion.base.text import Player, Text, _, ngettext

__all__ = [
    "Announcement",
    "Moment",
    "Said",
    "last_seconds",
    "new_lines",
    "news",
    "reminder",
    "result",
    "situation",
]

_MOST_LINES = 3


@dataclass(frozen=True)
class Announcement:
    """A sentence with its timing. A plain `Text` does for one that needs none."""

    text: Text
    after: float = 0  # seconds from now
    at: float | None = None  # instead of `after`: a time on the table's clock
    within: float | None = None  # It is dropped unless it can begin this many seconds after it is due.
    urgent: bool = False  # It goes first, and cuts short a sentence that is not urgent.
    occasion: Hashable = None  # In a situation, the same words are said again when this changes.


Said: TypeAlias = Text | Announcement


def new_lines(before: Moment[object, object], now: Moment[object, object]) -> Sequence[Text]:
    """What the log has gained."""
    return now.log[len(before.log) :]


def last_seconds(ends: float, *seconds: int) -> Iterator[Announcement]:
    """For a situation: `last_seconds(ends, 10, 3, 2, 1)` counts down to a time on the table's clock."""
    for left in seconds:
        words = ngettext("{n} second.", "{n} seconds.", left) if left > 3 else _("{number}", number=left)
        yield Announcement(words, at=ends - left, within=0.5, urgent=True)


def reminder(now: Moment[object, object], after: float) -> Iterator[Announcement]:
    """For a situation in which several answer at once: names the last of them, if they take this long."""
    if len(now.awaited) == 1 and now.awaited[0] not in now.bots:
        yield Announcement(_("We are waiting for {who}.", who=Player(now.awaited[0])), after=after)


def news(before: Moment[object, object], now: Moment[object, object]) -> Iterator[Said]:
    """What has just happened. It is not asked at the start of a game, nor after an undo."""
    yield from new_lines(before, now)[-_MOST_LINES:]
    if len(now.awaited) > 1 and not set(now.awaited) <= set(before.awaited):
        yield _("Over to {names}.", names=[Player(seat) for seat in now.awaited])


def situation(now: Moment[object, object]) -> Iterator[Said]:
    """What holds now. Each sentence is said once, when it appears, and is dropped if it goes before that."""
    if len(now.awaited) == 1 and now.awaited[0] not in now.bots:
        yield Announcement(_("Your turn, {who}.", who=Player(now.awaited[0])), occasion=len(now.log))


def result(now: Moment[object, object]) -> Iterator[Said]:
    """Asked once, after the last news, when the screens show the `outcome`."""
    if now.outcome and (winners := [Player(seat) for seat in now.outcome.winners]):
        yield ngettext("{names} wins!", "{names} win!", len(winners), names=winners)
    else:
        yield _("The game is over, and nobody wins.")

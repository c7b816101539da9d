"""The table: its parts put together, and the snapshots that the pages are drawn from.

Its parts run on the loop's thread: from another, wrap them in `table.call`. Only `snapshot`, `presence`,
`wait` and `call` itself are for any thread.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from msgspec.structs import replace

from companion.base.errors import PlayerError, Refusal
from companion.base.text import Text, _
from companion.table import resuming
from companion.table.aside import Aside
from companion.table.buttons import Buttons
from companion.table.commentary import Commentary
from companion.table.evening import Evening
from companion.table.idleness import Idleness
from companion.table.lobby import Lobby
from companion.table.match import Match
from companion.table.parts import TableParts
from companion.table.people import People
from companion.table.playing import Playing
from companion.table.seating import Seating
from companion.table.snapshot import Snapshot
from companion.table.tonight import Tonight
from vision.reading import Sighting

T = TypeVar("T")
_log = logging.getLogger(__name__)
_NOT_YET_SHOWN = object()
_CAMERA_LOST = _("The camera has stopped. Carry on by tapping: it will come back by itself.")


class Table:
    def __init__(self, parts: TableParts) -> None:
        self.parts = parts
        self.tonight = tonight = Tonight(parts)
        self.announcer, self.presence = tonight.announcer, tonight.presence
        self.snapshot = Snapshot(tonight.evening)
        self.people, self.idleness = People(tonight), Idleness(tonight)
        self.seating = Seating(tonight, aside := Aside(tonight))
        self.lobby = Lobby(tonight, aside, self.seating)
        self.playing = Playing(tonight, self.lobby, lambda: self.snapshot)
        self.buttons = Buttons(tonight, self.seating, self.playing, self.idleness)
        self.commentary = Commentary(parts.loop.now)
        self._camera_worked: bool | None = parts.camera.working or None  # None until it first has
        self._refusals: dict[Text, object] = {}  # each with what everybody could see when it was first shown
        self._published = threading.Condition()
        self._watchers: list[Callable[[Snapshot], None]] = []
        tonight.on_begin, tonight.on_change = self.idleness.stir, self.lobby.shelf_changed
        self.seating.on_handed_over = self.lobby.resume
        parts.loop.after_each = self._publish
        parts.loop.on_refusal = self._refused
        parts.database.on_damage = lambda: parts.loop.post(self._recover)
        parts.box.listen(lambda press: parts.loop.post(lambda: self.buttons.pressed(press)))
        parts.camera.listen(self._sighted)
        self.call(self._open)

    @property
    def evening(self) -> Evening:
        return self.tonight.evening

    @property
    def match(self) -> Match | None:
        return self.tonight.match

    def call(self, action: Callable[[], T]) -> T:
        return self.parts.loop.call(action)

    def wait(self, seen: Snapshot | None, seconds: float) -> Snapshot:
        """The next snapshot after `seen`, or `seen` again if there is none in time."""
        with self._published:
            self._published.wait_for(lambda: self.snapshot is not seen, seconds)
        return self.snapshot

    def watch(self, watcher: Callable[[Snapshot], None]) -> None:
        """Hear of every snapshot, on the loop's thread."""
        self._watchers.append(watcher)

    def _refused(self, refusal: PlayerError) -> None:
        self.announcer.announce(refusal.reason)
        self._refusals[refusal.reason] = _NOT_YET_SHOWN

    def _drop_old_refusals(self, public: object) -> None:
        """Once the game has visibly changed, a refusal may no longer be true."""
        for reason, then in list(self._refusals.items()):
            if then is _NOT_YET_SHOWN:
                self._refusals[reason] = public
            elif then != public:
                del self._refusals[reason]
                self.announcer.withdraw(reason)

    def _sighted(self, sighting: Sighting) -> None:
        working = self.parts.camera.working
        if self._camera_worked and not working:
            self.announcer.announce(_CAMERA_LOST, important=True)
        elif working and self._camera_worked is False:
            self.announcer.withdraw(_CAMERA_LOST)
            self.announcer.announce(_("The camera is back."))
        if working or self._camera_worked:
            self._camera_worked = working
        if self.tonight.game:
            self.tonight.game.referee.sighted(sighting)

    def _open(self) -> None:
        self.parts.box.light("on")
        if self.evening.people and not self.evening.phones_noted:
            with suppress(Refusal):  # The next save that the disk takes does it instead.
                self.tonight.save(self.evening)
        try:
            if self.evening.playing:
                self.tonight.lay(
                    *resuming.stored_game(self.parts.database, self.evening.playing), resumed=True
                )
                self._publish()
        except Exception as error:  # One bad game must not keep the table from ever starting again.
            _log.warning("The last game cannot be resumed.", exc_info=not isinstance(error, PlayerError))
            self.announcer.announce(
                _("The last game could not be resumed. It has been put aside."), important=True
            )
            self.tonight.clear()
            self.tonight.adopt(replace(self.evening, playing=None))

    def _recover(self) -> None:
        if self.parts.database.is_damaged():
            self.parts.database.recover(self.match.summary.id if self.match else None)
            self.tonight.save(self.evening, lambda db: resuming.rewrite(db, self.match))

    def _publish(self) -> None:
        game = self.tonight.game
        if game:
            if game.coach:
                game.coach.follow()
            game.bot_seats.wake()
        else:
            self.lobby.read_shelf()
        warnings: list[Text | None] = [self.parts.database.notice, *self.buttons.warnings]
        view = game.view() if game else None
        self._drop_old_refusals(view and view.views[None])
        poll = game.consent.poll if game else None
        self.snapshot = Snapshot(
            evening=self.evening,
            number=self.snapshot.number + 1,
            match=view,
            choices=self.lobby.choices,
            aside=self.lobby.put_aside,
            poll=poll,
            claims=self.seating.claims,
            showing=self.tonight.covers.follow(game.match, view) if game and view else {},
            notices=self.announcer.notices,
            warnings=tuple(filter(None, warnings)),
            damage=self.parts.database.notice,
            cues=self.announcer.cues,
            speech=self.commentary.follow(view, self.announcer.notices, poll),
            regulars=self.idleness.regulars,
            ending=self.idleness.ending,
            camera=self.parts.camera.working,
            box_parts=self.parts.box.parts,
            private=self.parts.private,
        )
        with self._published:
            self._published.notify_all()
        for watcher in self._watchers:
            watcher(self.snapshot)

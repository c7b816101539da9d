"""The table's camera: keeps a child process reading frames, and replaces it when it fails."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from companion.base.child import Child
from companion.base.errors import Refusal
from companion.base.text import _
from companion.base.validation import Json
from companion.camera.corrections import Corrections
from companion.camera.messages import (
    Alive,
    BoardWork,
    Crop,
    Keep,
    Kept,
    Look,
    Photograph,
    Preview,
    Reply,
    Seen,
    StandIn,
    Steer,
    Still,
    Watch,
)
from companion.camera.photographs import Photographs
from companion.printing.sheet import Sheet
from hardware.cameras import CameraError, Source
from vision.advice_kinds import Aim
from vision.reading import Sighting

_NO_CAMERA = Sighting(trouble="no camera")
_BUSY = 45.0  # seconds for opening the camera or focusing it
_SEARCHING = 4  # times the usual silence, since a large board takes seconds to find by its artwork
_FIRST_RETRY, _LAST_RETRY = 0.5, 20.0
_PREVIEW_LIFE = 0.25  # Phones that ask within this time share a picture.
_log = logging.getLogger(__name__)


class CameraProcess:
    """A `Camera` that any thread may call. `post` puts work on the table's thread."""

    def __init__(
        self,
        source: Source | StandIn,
        post: Callable[[Callable[[], None]], object],
        data_dir: Path,
        known_sheets: Callable[[], Sequence[Sheet]],
    ) -> None:
        self.corrections = Corrections(data_dir / "corrections")
        self.name = ""
        self.frames = 0
        self.silence = 6.0  # seconds without a frame, after which the child is killed
        self.fault: CameraError | None = None
        self._source, self._post, self._known_sheets = source, post, known_sheets
        self._lock = threading.RLock()
        self._child: Child | None = None
        self._working = False
        self._watch = Watch()
        self._listeners: list[Callable[[Sighting], None]] = []
        self._tickets = count()
        self._looks: dict[int, Callable[[Sighting], None]] = {}
        self._replies: dict[int, Future[Any]] = {}
        self._photographs = Photographs()
        self._photographed: Crop | None = None  # if a phone gave the last reading
        self._previewing = threading.Lock()
        self._preview: tuple[Aim, bytes] | None = None
        self._preview_of, self._preview_at = (False, -1), 0.0
        self._steered = 0
        self._known: tuple[Sheet, ...] | None = None  # as the child has them
        self._tried, self._retry, self._closed = threading.Event(), threading.Event(), threading.Event()
        self._supervisor = threading.Thread(target=self._supervise, name="camera", daemon=True)
        self._supervisor.start()

    @property
    def working(self) -> bool:
        return self._working

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @property
    def wants_picture(self) -> bool:
        return bool(self._watch.sheets or self._watch.cards)

    @property
    def wants_cards(self) -> bool:
        return self._watch.cards

    def started(self, timeout: float = _BUSY) -> bool:
        """Wait until the first try has given either frames or a `fault`; say whether the camera works."""
        self._tried.wait(timeout)
        return self._working

    def listen(self, on_sighting: Callable[[Sighting], None]) -> None:
        self._listeners.append(on_sighting)

    def watch(self, sheets: Sequence[Sheet] = (), cards: bool = False) -> None:
        with self._lock:
            self._watch = Watch(self._watch.number + 1, tuple(sheets), cards)
            self._send(self._watch)
            if not self._working and self._tried.is_set():
                self._announce(_NO_CAMERA)
            if self._watch.pictured and not self._working and self._tried.is_set():
                self._photographs.prepare(self._watch)  # Learning a board takes longer than reading it.
            elif self._working and self.wants_picture:
                self._photographs.dismiss()

    def look(self, on_sighting: Callable[[Sighting], None]) -> None:
        self._look(on_sighting, patient=True)

    def keep(self, correction: Json) -> None:
        if self._photographed:
            self._store(Kept(self._photographed, correction))
        else:
            self._send(Keep(correction))

    def catch_up(self, timeout: float = 60) -> None:
        """Wait until the listeners have heard how the table looks now. Not for the table's thread."""
        heard = threading.Event()
        self._look(lambda _sighting: heard.set(), patient=False)
        if heard.wait(timeout):
            with self._lock:  # Whatever came with the answer has been posted by the time that this is free.
                heard.clear()
                self._post(heard.set)
            heard.wait(timeout)

    def steer(self, order: Any) -> None:
        """Tell a simulated camera what it sees."""
        assert not isinstance(self._source, Source)
        with self._lock:
            self._source.steer(order)
            self._send(Steer(order))
            self._steered += 1
        self._retry.set()

    def preview(self, frosted: bool = False) -> tuple[Aim, bytes] | None:
        """Advice and a JPEG for the latest frame, or None without a camera. Not for the table's thread."""
        with self._previewing:
            if not self._working:
                return None
            wanted = (frosted, self._steered)
            if self._preview_of == wanted and time.monotonic() - self._preview_at < _PREVIEW_LIFE:
                return self._preview
            known = None if self.wants_picture else tuple(self._known_sheets())
            with self._lock:
                reply = self._replies[ticket := next(self._tickets)] = Future()
                self._send(Preview(ticket, None if known == self._known else known, frosted))
                self._known = known or self._known
            with contextlib.suppress(TimeoutError):  # The camera may be focusing.
                self._preview, self._preview_of, self._preview_at = reply.result(5), wanted, time.monotonic()
            self._replies.pop(ticket, None)
            return self._preview if self._preview_of == wanted else None

    def photograph(self, data: bytes) -> None:
        """Referee a player's photograph, or raise `BadInput` or `Refusal`. Not for the table's thread."""
        watch = self._watch
        if not self.wants_picture:
            raise Refusal(_("The game does not need a photograph now."))
        sighting, crop = self._photographs.ask(Photograph(watch, data), stay=not self._working)
        with self._lock:
            if (self._watch.sheets, self._watch.cards) != (watch.sheets, watch.cards):
                raise Refusal(_("The game has moved on since that photograph."))
            self._photographed = crop
            self._announce(sighting)

    def still(self) -> bytes | None:
        """The next frame as a JPEG, or None without a camera. Not for the table's thread."""
        with self._lock:
            if not self._working:
                return None
            reply = self._replies[ticket := next(self._tickets)] = Future()
            self._send(Still(ticket))
        try:
            jpeg: bytes | None = reply.result(_BUSY)
        except TimeoutError:
            self._replies.pop(ticket, None)
            return None
        return jpeg

    def work(self, job: BoardWork) -> Any:
        """Raises `BadInput` or `Refusal`. Not for the table's thread."""
        return self._photographs.ask(job, stay=not self._working)

    def close(self) -> None:
        with self._lock:
            self._closed.set()
            self._retry.set()
            if self._child:
                self._child.kill()
        self._photographs.close()
        self._supervisor.join(5)

    def _look(self, on_sighting: Callable[[Sighting], None], patient: bool) -> None:
        with self._lock:
            if self._working:
                self._looks[ticket := next(self._tickets)] = on_sighting
                self._send(Look(ticket, patient))
            else:
                self._post(partial(on_sighting, _NO_CAMERA))

    def _send(self, order: object) -> None:
        if child := self._child:
            child.send(order)

    def _announce(self, sighting: Sighting) -> None:
        watch = self._watch

        def tell(listener: Callable[[Sighting], None]) -> None:
            if self._watch is watch or sighting.from_phone:  # A new watch brings a sighting of its own.
                listener(sighting)

        for listener in self._listeners:
            self._post(partial(tell, listener))

    def _store(self, kept: Kept) -> None:
        threading.Thread(target=self.corrections.add, args=[kept.crop, kept.correction], name="keep").start()

    def _supervise(self) -> None:
        pause = _FIRST_RETRY
        while not self._closed.is_set():
            self._retry.clear()
            began = time.monotonic()
            if isinstance(self._source, Source) and self._source.kind == "none":
                self._lost(CameraError("off", "The camera is switched off in the settings."))
                return
            try:
                fault = self._follow()
            except OSError as error:
                fault = CameraError("software", f"The camera's process cannot be started: {error}.")
            steady = self._working and time.monotonic() - began > _LAST_RETRY
            self._lost(fault)
            pause = _FIRST_RETRY if steady else min(2 * pause, _LAST_RETRY)
            self._retry.wait(pause)

    def _follow(self) -> CameraError:
        """Run one child until it fails."""
        child = Child("companion.camera.live")
        try:
            with self._lock:
                if self._closed.is_set():
                    child.kill()
                child.send(self._source)
                child.send(self._watch)
                self._child, self._known = child, None
            patience = _BUSY
            while (message := child.receive(patience)) is not None:
                if isinstance(message, CameraError):
                    return message
                if isinstance(message, Alive):
                    silence = self.silence * (_SEARCHING if self._watch.pictured else 1)
                    self.name, patience = message.name, _BUSY if message.busy else silence
                    self.frames += not message.busy
                else:
                    self._hear(message)
            return CameraError("silent", "The camera's process has stopped answering.")
        finally:
            self._child = None
            child.close()

    def _hear(self, message: Seen | Reply | Kept) -> None:
        with self._lock:
            match message:
                case Reply() if reply := self._replies.pop(message.ticket, None):
                    reply.set_result(message.value)
                case Kept():
                    self._store(message)
                case Seen() if message.watch != self._watch.number:
                    for ticket in message.tickets:
                        self._send(Look(ticket, patient=True))
                case Seen():
                    if self.fault:
                        _log.warning("The camera is working: %s.", self.name)
                    if not self._working:  # A box has too little memory to keep both processes.
                        self._photographs.dismiss()
                    self._working, self.fault = True, None
                    self._tried.set()
                    self._photographed = None
                    for ticket in message.tickets:
                        self._post(partial(self._looks.pop(ticket), message.sighting))
                    if message.changed:
                        self._announce(message.sighting)

    def _lost(self, fault: CameraError) -> None:
        with self._lock:
            news = self._working or not self._tried.is_set()
            if self._working and not self._closed.is_set():
                _log.warning("%s", fault)
            self._working, self.fault = False, fault
            self._tried.set()
            while self._replies:
                self._replies.popitem()[1].set_result(None)
            if self._closed.is_set():
                return
            looks, self._looks = self._looks, {}
            for on_sighting in looks.values():
                self._post(partial(on_sighting, _NO_CAMERA))
            if news:
                self._announce(_NO_CAMERA)
                if self._watch.pictured:
                    self._photographs.prepare(self._watch)

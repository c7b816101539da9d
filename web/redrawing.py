"""Draws and sends the page of every open stream, all on one thread.

Sixty threads that each saw to their own would spend longer taking turns than working.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from flask import Flask

from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.hearing import Heard
from web.updates import Drawn, Updates


@dataclass(eq=False)
class OpenPage:
    """One stream's page."""

    draw: Callable[[Snapshot], Mapping[str, str]]
    hear: Callable[[Snapshot], Heard]
    sees: Callable[[Snapshot], Snapshot]  # During a lesson taken alone, that is another table's.
    write: Callable[[bytes], bool]
    ended: threading.Event = field(default_factory=threading.Event)
    sent: Drawn = field(default_factory=lambda: Drawn({}))
    number: int = -1  # of the snapshot that it shows


class Redrawer:
    """Its thread runs only while a stream is open."""

    def __init__(self, table: Table, app: Flask) -> None:
        self._table, self._app = table, app
        self._pages: list[OpenPage] = []
        self._lock = threading.Lock()
        self._changed = threading.Event()
        self._working = False
        table.watch(lambda _snapshot: self._changed.set())

    def add(self, page: OpenPage) -> None:
        with self._lock:
            self._pages.append(page)
            self._changed.set()
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="redrawing", daemon=True).start()

    def remove(self, page: OpenPage) -> None:
        with self._lock:
            page.ended.set()
            self._pages.remove(page)
            self._changed.set()

    def send(self, page: OpenPage, message: bytes) -> None:
        """A phone that misses a message connects again, and is then sent the whole page."""
        with self._lock:  # Once a stream has ended, its connection may be carrying another response.
            if not (page.ended.is_set() or page.write(message)):
                page.ended.set()

    def end_all(self) -> None:
        with self._lock:
            for page in self._pages:
                page.ended.set()

    def _work(self) -> None:
        with self._app.app_context():
            while pages := self._next_round():
                self._redraw(pages)

    def _next_round(self) -> list[OpenPage]:
        self._changed.wait()
        with self._lock:
            self._changed.clear()
            self._working = bool(self._pages)
            return list(self._pages)

    def _redraw(self, pages: list[OpenPage]) -> None:
        updates, post = Updates(self._table.parts.loop.now), list[tuple[OpenPage, bytes]]()
        for page in pages:
            seen = page.sees(self._table.snapshot)  # Nothing that is out of date is worth drawing.
            if page.number == seen.number:
                continue
            try:
                drawn = Drawn(page.draw(seen), seen.cues, page.hear(seen))
                if update := updates.between(page.sent, drawn):
                    post.append((page, update))
                page.sent, page.number = drawn, seen.number
            except Exception:  # It ends this phone's stream, and nobody else's.
                self._app.logger.exception("A page cannot be drawn.")
                page.ended.set()
        for page, message in post:
            self.send(page, message)

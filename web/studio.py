"""Draws the page of every open stream, all on one thread.

Sixty threads that each drew their own would spend longer taking turns than drawing.
"""

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from queue import SimpleQueue

from flask import Flask
from markupsafe import Markup

from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.updates import Page, Updates


@dataclass(eq=False)
class Easel:
    """One stream's page. None in the `outbox` ends the stream."""

    paint: Callable[[Snapshot], Mapping[str, Markup]]
    outbox: SimpleQueue[bytes | None] = field(default_factory=SimpleQueue)
    sent: Page = field(default_factory=lambda: Page({}))
    number: int = -1  # of the snapshot that it shows


class Studio:
    """Its thread runs only while a stream is open."""

    def __init__(self, table: Table, app: Flask) -> None:
        self._table, self._app = table, app
        self._easels: list[Easel] = []
        self._lock = threading.Lock()
        self._stirred = threading.Event()
        self._working = False
        table.watch(lambda _snapshot: self._stirred.set())

    def add(self, easel: Easel) -> None:
        with self._lock:
            self._easels.append(easel)
            self._stirred.set()
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="studio", daemon=True).start()

    def remove(self, easel: Easel) -> None:
        with self._lock:
            self._easels.remove(easel)
            self._stirred.set()

    def end_all(self) -> None:
        with self._lock:
            for easel in self._easels:
                easel.outbox.put(None)

    def _work(self) -> None:
        with self._app.app_context():
            while easels := self._next_round():
                self._repaint(easels)

    def _next_round(self) -> list[Easel]:
        self._stirred.wait()
        with self._lock:
            self._stirred.clear()
            self._working = bool(self._easels)
            return list(self._easels)

    def _repaint(self, easels: list[Easel]) -> None:
        updates, post = Updates(self._table.gear.loop.now), list[tuple[Easel, bytes | None]]()
        for easel in easels:
            seen = self._table.snapshot  # Nothing that is out of date is worth drawing.
            if easel.number == seen.number:
                continue
            try:
                page = Page(easel.paint(seen), seen.cues)
                if update := updates.between(easel.sent, page):
                    post.append((easel, update))
                easel.sent, easel.number = page, seen.number
            except Exception:  # It ends this phone's stream, and nobody else's.
                self._app.logger.exception("A page cannot be drawn.")
                post.append((easel, None))
        for easel, letter in post:
            easel.outbox.put(letter)

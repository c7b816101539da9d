"""A second table for one phone, with no disk, box or camera. It works on the real table's thread."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar

from companion.store.database import Database
from companion.store.plays import Plays
from companion.store.schema import migrate
from companion.table.loop import Loop, Timer
from companion.table.parts import NoCamera, TableParts
from companion.table.table import Table
from hardware.signals import Light, Note, Pending, Press

T = TypeVar("T")
_IDS = range(10**9, 2 * 10**9)


def private_table(real: TableParts) -> Table:
    """Close its loop and its database when it is no longer wanted."""
    loop = _SharedLoop(real.loop)
    database = _MemoryDatabase(real.rng.choice(_IDS))
    box, camera = _NoBox(), NoCamera(loop.post)
    return Table(
        TableParts(loop, database, real.shelf, box, camera, real.bots, real.rng, real.pace, private=True)
    )


class _SharedLoop(Loop):
    """Each of its jobs is one of the real loop's, so the pages are redrawn after it."""

    def __init__(self, real: Loop) -> None:
        super().__init__(real.now)
        self._real = real

    def post(self, action: Callable[[], Any]) -> None:
        self._real.post(lambda: self._run_if_open(action))

    def later(self, seconds: float, action: Callable[[], None]) -> Timer:
        return self._real.later(seconds, lambda: self._run_if_open(action))

    def call(self, action: Callable[[], T]) -> T:
        future: Future[T] = Future()
        self._real.call(lambda: self._enqueue(action, future) if self._closed else self._run(action, future))
        return future.result()

    def _run_if_open(self, action: Callable[[], Any]) -> None:
        if not self._closed:
            self._run(action, None)


class _MemoryDatabase(Database):
    def __init__(self, first_id: int) -> None:
        """Its game's id is like no real one, so that a late tap cannot answer the real game's prompt."""
        self.notice, self.commits = None, 0
        self._in_turn = threading.RLock()
        self._memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        migrate(self._memory)
        self._memory.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (first_id,))

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        with self._in_turn, self._memory:
            self._memory.execute("BEGIN")
            yield self._memory

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        with self._in_turn:
            yield self._memory

    def plays(self) -> Plays:
        return Plays()

    def close(self) -> None:
        with self._in_turn:
            self._memory.close()


class _NoBox:
    parts: frozenset[str] = frozenset()

    def listen(self, on_press: Callable[[Press], None]) -> None:
        pass

    def play(self, notes: Sequence[Note], at: float | None = None, audible: bool = True) -> Pending:
        return Timer(0, 0, None)

    def light(self, pattern: Light) -> None:
        pass

    def close(self) -> None:
        pass

"""After start-up: ranks and sides for the games that were stored without them, and then the ratings."""

import logging
import threading
import time
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from companion.api.registry import installed_game
from companion.base.errors import PlayerError
from companion.store import games, history
from companion.store.details import Details
from companion.store.games import Summary
from companion.store.play import Play
from companion.table.ending import late_details
from companion.table.table import Table

_BATCH = 20  # games in a transaction
_IDLE = 0.0001  # seconds of work by other threads that count as none


class CatchingUp:
    """Each such game is replayed once, which for a long history would hold up the start."""

    def __init__(self, table: Table) -> None:
        self._table, self._database = table, table.parts.database
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self.run, name="catching up", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        if self._thread.is_alive():
            self._thread.join()

    def run(self) -> None:
        try:
            untold = [play.summary for play in self._database.plays().all if play.result.details is None]
            waiting = [game.id for game in untold if installed_game(game.game)]
            while waiting and not self._closing.is_set():
                batch, waiting = waiting[:_BATCH], waiting[_BATCH:]
                self._table.call(partial(self._store, list(filter(None, map(self._replay, batch)))))
            self._database.plays().work_out(self._giving_way)
        except PlayerError as error:  # As on a full disk. The next start tries again.
            logging.getLogger(__name__).warning("The history cannot be brought up to date: %s", error.reason)

    def _giving_way(self, plays: list[Play]) -> Iterator[Play]:
        """Python runs one thread at a time, so this one rests for ten times as long as the others work."""
        others = time.process_time() - time.thread_time()
        for play in plays:
            before, others = others, time.process_time() - time.thread_time()
            if others > before + _IDLE:
                self._closing.wait(min(10 * (others - before), 1))
            yield play

    def _replay(self, game: int) -> tuple[Summary, Details | None] | None:
        while self._table.call(lambda: self._table.tonight.busy) and not self._closing.wait(1):
            pass  # A busy thread would delay the timers of somebody who is racing the clock.
        stored = None if self._closing.is_set() else history.finished(self._database, game)
        return (stored.summary, late_details(stored.record)) if stored else None

    def _store(self, replayed: list[tuple[Summary, Details | None]]) -> None:
        with self._database.write() as db:
            for game, details in replayed:
                now = games.summary(db, game.id)
                if now and now.result and now.undos == game.undos:
                    games.update(db, replace(now, result=replace(now.result, details=details)))

"""Where bots think: in a child process, so that they never delay a timer."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from random import Random
from typing import Any

from companion.games import find_game
from companion.shape import Json

Chosen = Callable[[Json | None], None]


class Bots:
    """Thinks on the caller's thread, which suits tests."""

    def think(self, game: str, view: Any, seed: str, chosen: Chosen) -> None:
        """Any thread may call `chosen`. None means that the bot has no move."""
        chosen(_choose(game, view, seed))

    def close(self) -> None:
        pass


class BotProcess(Bots):
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def think(self, game: str, view: Any, seed: str, chosen: Chosen) -> None:
        def done(future: Future[Json | None]) -> None:
            if future.cancelled():
                return
            if error := future.exception():
                logging.getLogger(__name__).error("A bot failed, and will try again.", exc_info=error)
            chosen(None if error else future.result())

        try:
            future = self._started().submit(_choose, game, view, seed)
        except BrokenExecutor:
            self.close()
            future = self._started().submit(_choose, game, view, seed)
        future.add_done_callback(done)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare)
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _choose(game: str, view: Any, seed: str) -> Json | None:
    return find_game(game).rules.bot(view, Random(seed))


def _prepare() -> None:
    def leave_with_the_table() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; the table closes this one.
    threading.Thread(target=leave_with_the_table, daemon=True).start()

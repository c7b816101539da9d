"""Where bots think: in a child process, so that they never delay a timer and a hung one can be killed."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from companion.api.registry import find_game
from companion.base.child import Child, Link
from companion.base.validation import Json

Chosen = Callable[[Json | None], None]
PATIENCE = 5  # seconds for one move
_MOST_PATIENCE = 40
_log = logging.getLogger(__name__)


class Bots:
    """Thinks on the caller's thread, which suits tests."""

    def think(self, game: str, view: Any, seed: str, chosen: Chosen) -> None:
        """Any thread may call `chosen`. None means that the bot has no move."""
        chosen(_choose(game, view, seed))

    def close(self) -> None:
        pass


class BotProcess(Bots):
    """One move at a time. A process that dies or overruns is replaced, and the table then asks again."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self._usual_patience = self._patience = patience
        self._queue = ThreadPoolExecutor(1, "bots")
        self._child: Child | None = None
        self._loaded: set[str] = set()  # the games that this child has played
        self._lock = threading.Lock()
        self._closed = False

    def think(self, game: str, view: Any, seed: str, chosen: Chosen) -> None:
        self._queue.submit(lambda: chosen(self._ask(game, view, seed)))

    def _ask(self, game: str, view: Any, seed: str) -> Json | None:
        try:
            with self._lock:
                if self._closed:
                    return None
                child = self._child = self._child or Child(__name__)
            child.send((game, view, seed))
            # A game's first question waits for its code to load.
            answer: list[Json | None] | None = child.receive(
                self._patience * (1 if game in self._loaded else 2)
            )
            if answer is None:
                raise TimeoutError
        except OSError:
            if not self._closed:
                _log.exception("The bots' process died or hung, and will be replaced.")
            # A box that is merely slow must get there in the end.
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
            self._dismiss()
            return None
        self._loaded.add(game)
        self._patience = self._usual_patience
        return answer[0]

    def _dismiss(self) -> None:
        with self._lock:
            if self._child:
                self._child.close()
            self._child, self._loaded = None, set()

    def close(self) -> None:
        self._closed = True
        self._dismiss()
        self._queue.shutdown(cancel_futures=True)


def _choose(game: str, view: Any, seed: str) -> Json | None:
    return find_game(game).bot(view, Random(seed))


def as_child(table: Link) -> None:
    def answer(game: str, view: Any, seed: str) -> None:
        try:
            table.send([_choose(game, view, seed)])  # In a list, since a bare None means silence.
        except Exception:
            _log.exception("A bot of %s failed.", game)
            table.send([None])

    if hasattr(os, "nice"):
        os.nice(5)
    while True:  # This thread only listens, so that even a hung bot leaves when the table does.
        threading.Thread(target=answer, args=table.recv()).start()

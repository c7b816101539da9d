"""Automatic backups, on a thread of their own."""

import logging
import sqlite3
import threading

from companion.errors import Refusal
from companion.store.database import Database

_INTERVAL = 120  # seconds: the most play that a damaged file can cost


class Keeper:
    """Backs up at the start, every two minutes while things change, and on request."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._wanted = threading.Event()
        self._closing = False
        self._saved = -1
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def soon(self) -> None:
        self._wanted.set()

    def close(self) -> None:
        self._closing = True
        self._wanted.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._closing:
            self._back_up()
            self._wanted.wait(_INTERVAL)
            self._wanted.clear()
        self._back_up()

    def _back_up(self) -> None:
        commits = self._database.commits
        try:
            if commits != self._saved:
                self._database.back_up()
                self._saved = commits
        except (OSError, sqlite3.Error, Refusal) as error:
            logging.getLogger(__name__).warning("The automatic backup failed: %s", error)

"""Tells systemd that the table is ready, and that it is still getting on with its work."""

import contextlib
import os
import socket
import threading
from collections.abc import Callable


class Watchdog:
    """Does nothing outside systemd.

    `probe(done)` must have the table's own thread call `done`. A table that is stuck therefore
    falls silent, and systemd restarts it.
    """

    def __init__(self, probe: Callable[[Callable[[], None]], object]) -> None:
        self._probe = probe
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._stopped = threading.Event()
        self._answered = threading.Event()

    def ready(self) -> None:
        self._send("READY=1")
        limit = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        if self._address and ours and limit.isdecimal() and int(limit):
            threading.Thread(
                target=self._watch, args=(int(limit) / 6e6,), name="watchdog", daemon=True
            ).start()

    def stop(self) -> None:
        self._stopped.set()
        self._answered.set()
        self._send("STOPPING=1")

    def _watch(self, interval: float) -> None:
        while True:
            self._answered.clear()
            if self._stopped.wait(interval):
                return
            try:
                self._probe(self._answered.set)
            except Exception:  # No answer, so no ping.
                continue
            self._answered.wait()
            if not self._stopped.is_set():
                self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if self._address:
            address = "\0" + self._address[1:] if self._address.startswith("@") else self._address
            with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.settimeout(1)
                sender.sendto(message.encode(), address)

"""A child process that can hang, die or be killed at any moment without holding up its parent."""

import contextlib
import ctypes
import os
import queue
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NoReturn

_QUIET_AND_SMALL = {
    "LIBCAMERA_LOG_LEVELS": "*:ERROR",
    "OPENCV_LOG_LEVEL": "ERROR",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",  # The other cores are for the phones, the buzzer and the bots.
}


class Child:
    """Runs `python -m module`, which calls `run`. multiprocessing would add a tracker process to this."""

    def __init__(self, module: str) -> None:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**_QUIET_AND_SMALL, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is for the parent.
            )
            self._incoming = Connection(os.dup(ours.fileno()))
            outgoing = Connection(ours.detach())
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=[outgoing], name="camera orders", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        """Never blocks."""
        self._outbox.put(message)

    def receive(self, patience: float) -> Any:
        """The next message, or None if the child has died or has said nothing for so many seconds."""
        try:
            return self._incoming.recv() if self._incoming.poll(patience) else None
        except (EOFError, OSError):
            return None

    def kill(self) -> None:
        """Any thread may call this."""
        self._process.kill()

    def close(self) -> None:
        """For the thread that receives."""
        self.kill()
        self._outbox.put(None)
        self._incoming.close()
        with contextlib.suppress(subprocess.TimeoutExpired):  # It can be stuck in a driver.
            self._process.wait(2)

    def _write(self, outgoing: Connection) -> None:
        with outgoing, contextlib.suppress(OSError):
            for message in iter(self._outbox.get, None):
                outgoing.send(message)


def give_back_memory() -> None:
    """glibc keeps the space of every freed picture, which adds up to several of them."""
    with contextlib.suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def run(work: Callable[[Connection], None]) -> NoReturn:
    """The child's side. It leaves without clearing up, because a broken driver can hang there too."""
    with contextlib.suppress(EOFError, ConnectionError):
        work(Connection(int(sys.argv[1])))
    os._exit(0)

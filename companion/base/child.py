"""A child process that can hang, die or be killed at any moment without holding up its parent."""

import contextlib
import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from importlib import import_module
from typing import IO, Any, NoReturn

_QUIET_AND_SMALL = {
    "LIBCAMERA_LOG_LEVELS": "*:ERROR",
    "OPENCV_LOG_LEVEL": "ERROR",
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",  # The other cores are for the phones, the buzzer and the bots.
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # With them, Windows can take a minute to open a webcam.
}


class Link:
    """One end of a pair of pipes. One thread may send while another receives."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.incoming, self.outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        self.outgoing.write(pickle.dumps(message))
        self.outgoing.flush()

    def recv(self) -> Any:
        """Raises `EOFError` once the other end has gone."""
        try:
            return pickle.load(self.incoming)
        except pickle.UnpicklingError:  # It was killed in mid-message.
            raise EOFError from None


class Child:
    """Runs a module's `as_child(link)`. They talk over the standard streams, which every system passes on."""

    def __init__(self, module: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import _start; _start({module!r})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**_QUIET_AND_SMALL, **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )
        assert self._process.stdin and self._process.stdout
        self._link = Link(self._process.stdout, self._process.stdin)
        self._outbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._write, name="to a child", daemon=True).start()
        threading.Thread(target=self._read, name="from a child", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def send(self, message: object) -> None:
        """Never blocks."""
        self._outbox.put(message)

    def receive(self, patience: float) -> Any:
        """The next message, or None if the child has died or has said nothing for so many seconds."""
        try:
            message = self._inbox.get(timeout=patience)
        except queue.Empty:
            return None
        if message is None:
            self._inbox.put(None)
        return message

    def kill(self) -> None:
        """Any thread may call this."""
        self._process.kill()
        self._inbox.put(None)

    def close(self) -> None:
        self.kill()
        self._outbox.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):  # It can be stuck in a driver.
            self._process.wait(2)

    def _write(self) -> None:
        with contextlib.suppress(OSError), self._link.outgoing:
            for message in iter(self._outbox.get, None):
                self._link.send(message)
                del message  # It may be a whole photograph.

    def _read(self) -> None:
        try:
            with contextlib.suppress(EOFError, OSError), self._link.incoming:
                while True:
                    self._inbox.put(self._link.recv())
        finally:
            self._inbox.put(None)


def give_back_memory() -> None:
    """glibc keeps the space of every freed picture, which adds up to several of them."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)


def share_one_heap() -> None:
    """glibc gives each thread a heap, which keeps the space of its largest page: 30 MB in all."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):
            ctypes.CDLL(None).mallopt(-8, 1)  # M_ARENA_MAX


def _start(module: str) -> NoReturn:
    """The child's side. It takes the pipes aside before any library is imported that might print on them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent.
    parent = Link(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nowhere, stream)
    with contextlib.suppress(EOFError, ConnectionError):
        import_module(module).as_child(parent)
    os._exit(0)  # It leaves without clearing up, because a broken driver can hang there too.

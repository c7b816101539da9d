"""One phone's connection: how long it may stay silent, and which uploads are worth receiving."""

import contextlib
import socket
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, request
from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.parser import HTTPRequestParser

from companion.api.routes import Denied
from companion.base.errors import PlayerError
from web.spool import IN_MEMORY, Spool, no_room

PAUSE = 900  # seconds for which a download may wait, as behind a phone's "Download?" prompt
_STREAM_SILENCE = 20  # A phone that has vanished stops acknowledging heartbeats, and so frees its stream.
_REFUSAL = "companion.refusal"
WRITE = "companion.write"  # in a request's environment: adds to its response


def connections(app: Flask, folder: Path) -> type[HTTPChannel]:
    """The class for waitress to make its connections from. Large uploads wait in `folder`."""

    def refuse() -> None:
        if refusal := request.environ.get(_REFUSAL):
            raise refusal

    app.before_request(refuse)
    return type("Connection", (_Connection,), {"app": app, "folder": folder})


class _Request(HTTPRequestParser):
    """waitress takes in a whole body before the app sees the request. This asks the app first."""

    body_rcv: Any
    headers: dict[str, str]
    path: str

    def __init__(self, connection: "_Connection") -> None:
        super().__init__(connection.adj)
        self._connection = connection
        self._refusal: PlayerError | None = None
        self._spool: Spool | None = None

    @property
    def refusal(self) -> PlayerError | None:
        if self._spool is not None and self._spool.failure:
            return Denied(no_room(self._spool.failure), 507)
        return self._refusal

    def received(self, data: bytes) -> int:
        if skipped := min(len(data), self._connection.unwanted):
            self._connection.unwanted -= skipped
            return skipped
        had_headers = self.headers_finished
        used = super().received(data)
        large = self.chunked or self.content_length > IN_MEMORY
        if large and not (had_headers or self.completed):
            self._admit()
        return used

    def _admit(self) -> None:
        app, limit = self._connection.app, 0
        headers = {
            name if name.startswith("CONTENT_") else f"HTTP_{name}": self.headers[name]
            for name in self.headers
        }
        with app.test_request_context(
            environ_overrides={**headers, "PATH_INFO": self.path}, method=self.command
        ):
            try:
                app.preprocess_request()
                limit = request.max_content_length or 0
            except PlayerError as refusal:
                self._refusal = refusal
        if limit:
            self._spool = Spool(self._connection.folder, self.content_length, limit)
        if self.chunked:
            self.body_rcv.buf = (
                self._spool if self._spool is not None else Spool(self._connection.folder, 0, 0)
            )
        elif limit and not self.refusal:
            self.body_rcv.buf = self._spool
        else:
            self._answer_at_once()

    def _answer_at_once(self) -> None:
        """The body is still read, and dropped: a browser that cannot finish sending never sees the answer."""
        self.completed, self.body_rcv = True, None
        if self.expect_continue:  # This client sends nothing until it is told to.
            self.expect_continue, self.headers["CONNECTION"] = False, "close"
        else:
            self._connection.unwanted = self.content_length
            self.headers["CONNECTION"] = "keep-alive"


class _Connection(HTTPChannel):
    app: Flask
    folder: Path
    unwanted = 0  # bytes of a refused body that are still to come

    def parser_class(self, _adjustments: object) -> _Request:  # type: ignore[override]
        return _Request(self)

    def task_class(self, _channel: object, asked: _Request) -> Any:  # type: ignore[override]
        task = HTTPChannel.task_class(self, asked)  # type: ignore[arg-type]
        task.get_environment().update({_REFUSAL: asked.refusal, WRITE: partial(self._write, task)})
        self._allow_silence(_STREAM_SILENCE if asked.path == "/events" else PAUSE)
        return task

    def _write(self, task: Any, data: bytes) -> bool:
        """It never waits, so any thread may call it. False if the phone has gone, or is too far behind."""
        with contextlib.suppress(ClientDisconnected):
            if self.total_outbufs_len <= self.adj.outbuf_high_watermark:
                task.write(data)
                return True
        return False

    def _allow_silence(self, seconds: int) -> None:
        """The kernel also counts a live phone that has stopped reading as silent."""
        if hasattr(socket, "TCP_USER_TIMEOUT") and (line := self.socket):
            with contextlib.suppress(OSError):
                line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, seconds * 1000)

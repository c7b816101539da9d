"""waitress, tuned for many open streams."""

import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.errors import BadInput
from companion.text import _
from web.access import MAX_UPLOAD
from web.address import table_url
from web.stream import MAX_STREAMS, Streams

_SILENT_FOR_MS = 20_000


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise BadInput(
            _("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)
        ) from None
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A phone that has vanished stops acknowledging heartbeats, and so frees its stream.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_FOR_MS)
    return listener


class Server:
    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self._host, self.port = listener.getsockname()[:2]
        app.config.update(LISTENING_ON=self._host, PORT=self.port)
        self._streams: Streams = next(
            each for each in app.extensions["services"] if isinstance(each, Streams)
        )
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=MAX_STREAMS + 28,  # Each stream holds a thread.
            connection_limit=800,
            channel_request_lookahead=1,
            asyncore_use_poll=True,
            max_request_body_size=MAX_UPLOAD,
            max_request_header_size=16_384,
            log_socket_errors=False,  # Phones vanish all evening.
            ident="companion",
        )
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return table_url(self._host, self.port)

    def close(self) -> None:
        self._streams.close()
        self._server.task_dispatcher.shutdown(timeout=3)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join(3)

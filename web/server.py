"""waitress, tuned for many open streams."""

import socket
import sys
import threading
from pathlib import Path
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.base.errors import BadInput
from companion.base.files import MB
from companion.base.text import _
from web.address import table_url
from web.connection import PAUSE, connections
from web.context import service
from web.probes import answering_probes
from web.spool import IN_MEMORY
from web.stream import MAX_STREAMS, Streams


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise BadInput(
            _("Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause)
        ) from None


class Server:
    def __init__(self, app: Flask, listener: socket.socket, data: Path) -> None:
        self._host, self.port = listener.getsockname()[:2]
        app.config.update(LISTENING_ON=self._host, PORT=self.port)
        with app.app_context():
            self._streams = service(Streams)
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            answering_probes(app),
            map=self._channels,
            sockets=[listener],
            threads=MAX_STREAMS + 28,  # Each stream holds a thread.
            connection_limit=500,  # Windows can wait on at most 512 sockets.
            channel_timeout=PAUSE,
            channel_request_lookahead=1,
            asyncore_use_poll=True,
            max_request_body_size=sys.maxsize,  # Each route has its own limit.
            inbuf_overflow=2 * IN_MEMORY,
            # A response waits for a slow phone, and never goes to a disk that may be full.
            outbuf_high_watermark=MB,
            outbuf_overflow=sys.maxsize,
            max_request_header_size=16_384,
            log_socket_errors=False,  # Phones vanish all evening.
            ident="companion",
        )
        self._server.channel_class = connections(app, data)  # type: ignore[union-attr]
        self._thread = threading.Thread(target=self._server.run, name="web", daemon=True)
        self._thread.start()

    @property
    def url(self) -> str:
        return table_url(self._host, self.port)

    def close(self) -> None:
        self._streams.close()
        self._server.task_dispatcher.shutdown(timeout=3)
        pulled = threading.Event()

        def close_all() -> None:
            pulled.wait()  # A loop that is awake already would close the trigger's pipe before it is pulled.
            wasyncore.close_all(self._channels)

        self._server.trigger.pull_trigger(close_all)
        pulled.set()
        self._thread.join(3)

"""Live updates by server-sent events."""

import threading
import time
from collections.abc import Callable, Iterator
from functools import partial

from flask import Blueprint, Flask, Response, current_app, request

from companion.api.routes import Who, allow, language, say
from companion.base.text import _
from companion.table.lessons_alone import LessonsAlone
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from web.address import url_to_share
from web.connection import WRITE
from web.context import phone, service, table
from web.hearing import heard_on
from web.redrawing import OpenPage, Redrawer
from web.screens import Screens
from web.updates import event

MAX_STREAMS = 100
HEARTBEAT = 5  # seconds
_LIFETIME = 300  # The phone connects again at once; a stream that nobody reads ends here at the latest.

blueprint = Blueprint("stream", __name__)


class Streams:
    def __init__(self, table: Table, app: Flask) -> None:
        self.screens = Screens()
        self.redrawer = Redrawer(table, app)
        self.closed = False
        self._open: list[str | None] = []
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._open)

    @property
    def phones(self) -> frozenset[str]:
        """Those that are listening now."""
        with self._lock:
            return frozenset(filter(None, self._open))

    def enter(self, holder: str | None) -> bool:
        with self._lock:
            if room := len(self) < MAX_STREAMS and not self.closed:
                self._open.append(holder)
        return room

    def leave(self, holder: str | None) -> None:
        with self._lock:
            self._open.remove(holder)

    def close(self) -> None:
        self.closed = True
        self.redrawer.end_all()


def shared_url() -> str:
    config = current_app.config
    return url_to_share(request.host, config.get("LISTENING_ON", ""), config.get("PORT", 80))


def page_drawer(screen: bool) -> Callable[[Snapshot], dict[str, str]]:
    """Draws this request's page at any moment. The seat is looked up each time, since it can move."""
    screens, holder, tongue, url = service(Streams).screens, phone(), language(), shared_url()
    return lambda seen: screens.parts(seen, seen.viewer(holder), tongue, screen, url)


@blueprint.get("/events")
@allow(Who.ANYONE)
def events() -> Response:
    streams = service(Streams)
    holder = None if "screen" in request.args else phone()
    disconnected = request.environ.get("waitress.client_disconnected", lambda: False)
    here, own, opened = table(), phone(), time.monotonic()

    def gone() -> bool:
        """A dead phone's stream can look open for minutes. Only a live one connects again."""
        return disconnected() or (time.monotonic() > opened + HEARTBEAT and here.snapshot.questions(own))

    hear, sees = partial(heard_on, holder, language()), partial(service(LessonsAlone).seen_by, holder)
    write = request.environ.get(WRITE, lambda _message: False)
    page = OpenPage(page_drawer(screen=holder is None), hear, sees, write)
    if not streams.enter(holder):
        full = _("The table has as many screens as it can serve. This one will connect when another closes.")
        return Response(say(full), 503, {"Retry-After": "10"}, mimetype="text/plain")
    response = Response(_kept_open(streams, page, gone), mimetype="text/event-stream")
    response.call_on_close(lambda: streams.leave(holder))
    return response


def _kept_open(streams: Streams, page: OpenPage, gone: Callable[[], bool]) -> Iterator[bytes]:
    """The redrawer writes the body itself."""
    yield b""
    beat, end = time.monotonic() + HEARTBEAT, time.monotonic() + _LIFETIME
    streams.redrawer.add(page)
    try:
        while not (page.ended.wait(min(1, HEARTBEAT)) or streams.closed or gone() or time.monotonic() > end):
            if time.monotonic() >= beat:
                beat += HEARTBEAT
                streams.redrawer.send(page, event("beat", {}))
    finally:
        streams.redrawer.remove(page)

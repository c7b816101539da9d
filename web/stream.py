"""Live updates by server-sent events."""

import threading
import time
from collections.abc import Callable, Iterator

import msgspec
from flask import Blueprint, Response, current_app, request, stream_with_context
from markupsafe import Markup

from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.text import _
from web.access import Who, allow
from web.address import url_to_share
from web.context import language, phone, say, service, table
from web.edits import edits
from web.screens import Screens

MAX_STREAMS = 100
HEARTBEAT = 5  # seconds
_SHORT = 20_000  # characters: a longer part is sent as edits
_LIFETIME = 300  # The phone connects again at once; a stream that nobody reads ends here at the latest.

blueprint = Blueprint("stream", __name__)


class Streams:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.screens = Screens()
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
        self._table.call(lambda: None)  # A new snapshot wakes every stream.


def shared_url() -> str:
    config = current_app.config
    return url_to_share(request.host, config.get("LISTENING_ON", ""), config.get("PORT", 80))


def painter(screen: bool) -> Callable[[Snapshot], dict[str, Markup]]:
    """Draws this request's page at any moment. The seat is looked up each time, since it can move."""
    screens, holder, tongue, url = service(Streams).screens, phone(), language(), shared_url()
    return lambda seen: screens.parts(seen, seen.viewer(holder), tongue, screen, url)


@blueprint.get("/events")
@allow(Who.ANYONE)
def events() -> Response:
    streams = service(Streams)
    holder = None if "screen" in request.args else phone()
    updates = _updates(streams, painter(screen=holder is None))
    if not streams.enter(holder):
        full = _("The table has as many screens as it can serve. This one will connect when another closes.")
        return Response(say(full), 503, {"Retry-After": "10"}, mimetype="text/plain")
    response = Response(stream_with_context(updates), mimetype="text/event-stream")
    response.call_on_close(lambda: streams.leave(holder))
    return response


def _updates(streams: Streams, paint: Callable[[Snapshot], dict[str, Markup]]) -> Iterator[bytes]:
    """Sends only the parts that changed, and nothing when none did: silence keeps other seats' secrets."""
    here = table()
    gone = request.environ.get("waitress.client_disconnected", lambda: False)
    sent: dict[str, object] = {}
    seen: Snapshot | None = None
    beat = time.monotonic() + HEARTBEAT
    end = beat + _LIFETIME
    while not (streams.closed or gone() or time.monotonic() > end):
        latest = here.wait(seen, min(1, max(0, beat - time.monotonic())))
        if latest is not seen:
            with streams.screens.lock:  # After waiting its turn, a stream draws nothing that is out of date.
                seen = here.snapshot
                current: dict[str, object] = {**paint(seen), "cues": seen.cues}
            if changed := {name: part for name, part in current.items() if sent.get(name) != part}:
                update, sent = _update(changed, sent, seen, here.gear.loop.now()), current
                yield _event("update", update)
        if time.monotonic() >= beat:
            beat += HEARTBEAT
            yield _event("beat", {})


def _update(
    changed: dict[str, object], sent: dict[str, object], seen: Snapshot, now: float
) -> dict[str, object]:
    parts = {
        name: edits(old, part) if isinstance(old := sent.get(name), str) and len(part) > _SHORT else part
        for name, part in changed.items()
        if isinstance(part, str)
    }
    update: dict[str, object] = {"now": round(now, 3), "parts": parts}
    if "cues" in changed:
        update["cues"] = [
            {
                "id": cue.id,
                "at": round(cue.at, 3),
                "notes": [[note.hertz, note.seconds] for note in cue.notes],
            }
            for cue in seen.cues
        ]
    return update


def _event(name: str, data: object) -> bytes:
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data, enc_hook=str))

"""What a route can reach: the table, who is asking, and their language."""

import hashlib
import secrets
from collections.abc import Callable
from typing import TypeVar

from flask import current_app, g, request

from companion.errors import Refusal
from companion.files import decode, parse_json
from companion.games.game import Shelf
from companion.locales import LANGUAGES, Speaker
from companion.names import isolated
from companion.shape import shaped
from companion.table.snapshot import SeatView, Snapshot, Viewer
from companion.table.table import Table
from companion.text import Value, _

T = TypeVar("T")
PHONE_COOKIE = "phone"
LANGUAGE_COOKIE = "language"
_COOKIE_LENGTH = 43


def service(kind: type[T]) -> T:
    """The object of this class that the app was built with. Not every table has every service."""
    found = optional_service(kind)
    if found is None:
        raise Refusal(_("This table cannot do that."))
    return found


def optional_service(kind: type[T]) -> T | None:
    return next((each for each in current_app.extensions["services"] if isinstance(each, kind)), None)


def table() -> Table:
    return service(Table)


def shelf() -> Shelf:
    return Shelf(table().gear.shelf.data)


def snapshot() -> Snapshot:
    """The table as it was when the request was let in, so that one request sees one moment."""
    if "snapshot" not in g:
        g.snapshot = table().snapshot
    seen: Snapshot = g.snapshot
    return seen


def phone() -> str:
    """The phone's identity. Only this hash of its cookie is ever stored."""
    cookie = request.cookies.get(PHONE_COOKIE, "")
    if len(cookie) != _COOKIE_LENGTH:
        cookie = g.setdefault("new_cookie", secrets.token_urlsafe(32))
    return hashlib.sha256(cookie.encode()).hexdigest()


def viewer() -> Viewer:
    return snapshot().viewer(phone())


def seat_view() -> SeatView | None:
    """What the seat on this phone's screen may know; None between games."""
    match = snapshot().match
    return match.views[viewer().seat] if match else None


def language() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((each for each in (chosen, *asked) if each in LANGUAGES), "en")


def speaker_for(seen: Snapshot, tongue: str) -> Speaker:
    if seen.match is None:
        return Speaker(tongue, game=seen.evening.game)
    return Speaker(tongue, [isolated(seat.name) for seat in seen.match.seats], seen.match.game.id)


def speaker() -> Speaker:
    """Set `g.speaker` to speak of another game than the one on the table."""
    found: Speaker | None = getattr(g, "speaker", None)
    if found is None:
        found = g.speaker = speaker_for(snapshot(), language())
    return found


def say(value: Value) -> str:
    return speaker()(value)


def body(shape: type[T]) -> T:
    """The request's JSON, checked against a msgspec type."""
    data = request.get_data()
    return shaped(parse_json(decode(data, len(data))) if data else {}, shape)


def act(action: Callable[[], T]) -> T:
    """Run a change on the table's thread, on behalf of this phone."""
    here, holder = table(), phone()

    def stirring() -> T:
        result = action()
        if here.evening.on(holder):
            here.stir(holder)
        return result

    return here.call(stirring)

"""What a game's `routes.py` may use beside Flask. It exports a `blueprint`, and each route has an `allow`."""

import gzip
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Protocol, TypeVar

import msgspec
from flask import Blueprint, Response, abort, current_app, g, request

from companion.api.context import SeatView
from companion.api.game import Shelf
from companion.api.record import Record
from companion.base.errors import PlayerError
from companion.base.files import MB, decode
from companion.base.languages import LANGUAGES, Speaker
from companion.base.parsing import parse_json
from companion.base.text import Say, Text, Value
from companion.base.validation import Json, shape_of, validate
from companion.printing.drawing import Drawing, Shape
from companion.printing.sheet import PAPERS, Page
from companion.printing.svg import svg_symbols, to_svg

__all__ = [
    "MAX_UPLOAD",
    "Denied",
    "Routes",
    "Speaker",
    "TableAccess",
    "Who",
    "allow",
    "body",
    "language",
    "packed_svg",
    "pages_response",
    "say",
    "speaker",
    "svg_response",
    "symbols_response",
    "table_access",
]

T = TypeVar("T")
View = TypeVar("View", bound=Callable[..., Any])
MAX_UPLOAD = 200 * MB
LANGUAGE_COOKIE = "language"


class Who(Enum):
    ANYONE = "anyone"
    JOINED = "joined"
    PLAYER = "player"  # has a seat in the game, or has taken one for the next
    HOST = "host"


@dataclass(frozen=True)
class Access:
    who: Who
    max_bytes: int


class Denied(PlayerError):
    def __init__(self, reason: Text, status: int = 403) -> None:
        super().__init__(reason)
        self.status = status


def allow(who: Who, max_bytes: int = 32_000) -> Callable[[View], View]:
    """State who may use a route. One without this is closed to everybody."""

    def mark(view: View) -> View:
        view.__dict__["access"] = Access(who, max_bytes)
        return view

    return mark


class TableAccess(Protocol):
    """The table, as far as the phone that is asking may reach it."""

    def speaker(self) -> Speaker:
        """In that phone's language, with the names of the game on the table."""

    def shelf(self) -> Shelf: ...

    def seat_view(self) -> SeatView | None:
        """Of the seat on that phone's screen, or the public one. None between games."""

    def change_shelf(self, change: Callable[[], T]) -> T:
        """Run on the table's thread, where no other phone or deal comes between. The lobby then follows."""

    def offer(self, game_id: str, chosen: Mapping[str, str | bool], switch: bool = True) -> None:
        """Keep these choices for this game. With `switch`, and between games, the lobby also turns to it."""

    def chosen(self, game_id: str) -> Mapping[str, str | bool]:
        """The choices that the host has changed for this game."""

    def unfinished_setups(self, game_id: str) -> Sequence[Json]:
        """Those of stored games that are not over, to learn which files they need. They hold secrets."""

    def player_names(self) -> tuple[Sequence[str], Sequence[str]]:
        """The people who are seated at the table, and the others whom the box knows."""

    def keep_play(self, record: Record) -> int:
        """Put a finished game from elsewhere in the history, once for each `uid`, and give its number."""


def table_access() -> TableAccess:
    access: TableAccess = current_app.extensions["table_access"]
    return access


def language() -> str:
    chosen = request.cookies.get(LANGUAGE_COOKIE, "")
    asked = (tag[:2].lower() for tag, quality in request.accept_languages if quality)
    return next((each for each in (chosen, *asked) if each in LANGUAGES), "en")


def speaker() -> Speaker:
    """Set `g.speaker` to speak of other players than those at the table."""
    found: Speaker | None = getattr(g._get_current_object(), "speaker", None)  # The proxy is slow.
    if found is None:
        found = g.speaker = table_access().speaker()
    return found


def say(value: Value) -> str:
    return speaker()(value)


def body(shape: type[T]) -> T:
    """The request's JSON, checked against a msgspec type."""
    data = request.get_data()
    return validate(parse_json(decode(data, len(data))) if data else {}, shape)


class Routes(Blueprint):
    def receive(self, path: str, who: Who) -> Callable[[View], View]:
        """A POST whose JSON is checked against the view's keyword-only parameters. None answers `{}`."""

        def add(view: View) -> View:
            shape = shape_of(view)

            @self.post(path, endpoint=view.__name__)
            @allow(who)
            def route() -> Any:
                sent = msgspec.structs.asdict(body(shape)) if shape.__struct_fields__ else {}
                return view(**sent) or {}

            return view

        return add


def symbols_response(pictures: Mapping[str, Iterable[Shape]], view_box: str) -> Response:
    """One file of pictures, which pages show with `<use href="ROUTE#NAME">`."""
    headers = {"Cache-Control": "max-age=3600"}
    return Response(svg_symbols(pictures, view_box), mimetype="image/svg+xml", headers=headers)


def packed_svg(drawing: Drawing) -> bytes:
    """For `svg_response`. It is small enough to keep."""
    return gzip.compress(to_svg(drawing).encode(), 5, mtime=0)


def svg_response(packed: bytes, caching: str = "no-store") -> Response:
    headers = {"Vary": "Accept-Encoding", "Cache-Control": caching}
    if request.accept_encodings["gzip"]:
        return Response(packed, mimetype="image/svg+xml", headers={**headers, "Content-Encoding": "gzip"})
    return Response(gzip.decompress(packed), mimetype="image/svg+xml", headers=headers)


def asked_for() -> tuple[str, str]:
    """The language and the paper of a PDF."""
    tongue, paper = request.args.get("lang", language()).lower(), request.args.get("paper", "a4").lower()
    if paper not in PAPERS or tongue not in LANGUAGES:
        abort(404)
    return tongue, paper


def pdf_response(pdf: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"inline; filename={name}.pdf"}
    return Response(pdf, headers=headers, mimetype="application/pdf")


def pages_response(pages: Callable[[Say], Sequence[Page]], title: str, name: str) -> Response:
    """NAME.pdf, in the language and on the paper that `?lang=` and `?paper=` ask for."""
    from companion.printing.kit import kit_pdf  # reportlab is slow to import.

    tongue, paper = asked_for()
    return pdf_response(kit_pdf(pages(Speaker(tongue)), paper, title), name)

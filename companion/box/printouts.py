"""The phones' PDFs. A child process draws each one once, and the data folder keeps it."""

import contextlib
import hashlib
import threading
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import msgspec

import companion
from companion.api.game import Shelf
from companion.api.registry import installed_games
from companion.base.child import Child, Link
from companion.base.errors import BadInput, PlayerError, Refusal
from companion.base.languages import LANGUAGES
from companion.base.saving import save
from companion.base.text import Text, _
from companion.box.kits import BOX, EVERYTHING, Entry, Order
from companion.printing.sheet import Style

_PATIENCE = 300  # seconds, for the largest on a busy Pi
_USUAL_PAPERS = ("a4", "letter")
_MOST_WAITING = 8  # Each holds one of the server's threads.
MOST_CHOSEN = 12  # PDFs with choices of their own that are kept

# A PDF or the reason why there is none, and the list of its parts if it got that far.
_Answer = tuple[bytes | Text, bytes | None]


class Printouts:
    """Any thread may ask. One PDF is drawn at a time, to spare a Pi's memory."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._waiting = threading.Semaphore(_MOST_WAITING)
        self._unsaved: dict[str, tuple[Path, bytes]] = {}  # the last of each kind that a full disk refused

    def pdf(self, order: Order) -> bytes:
        """Raises `BadInput` if the order, or one of the players' own files, is at fault."""
        return self._fetch(order, _pdf_path(order))

    def contents(self, kit: str, language: str, shelf: Shelf) -> list[Entry]:
        """A kit's parts, even if one of them cannot be printed."""
        order = Order(kit, shelf, language)
        return msgspec.json.decode(self._fetch(order, _contents_path(order)), type=list[Entry])

    def prepare(self, shelf: Shelf) -> None:
        """Draw the usual ones that are missing, so that even the first tap finds its PDF ready."""
        for kits in ([game.id for game in installed_games()], [BOX, EVERYTHING]):
            for paper, language, kit in product(_USUAL_PAPERS, LANGUAGES, kits):
                if self._unsaved:
                    return
                with contextlib.suppress(PlayerError):
                    self.pdf(Order(kit, shelf, language, Style(paper)))

    def _fetch(self, order: Order, path: Path) -> bytes:
        if content := self._kept(path):
            return content
        if not self._waiting.acquire(blocking=False):
            raise Refusal(_("Other PDFs are being made. Try again in a minute."))
        try:
            with self._turn:
                return self._kept(path) or self._draw(order, path)
        finally:
            self._waiting.release()

    def _draw(self, order: Order, wanted: Path) -> bytes:
        paths = _pdf_path(order), _contents_path(order)  # A file that changes meanwhile makes these stale.
        pdf, contents = _draw_in_child(order)
        if contents and _is_usual(order):
            self._keep(paths[1], contents)
        if isinstance(pdf, bytes):
            self._keep(paths[0], pdf)
        answer = contents if contents and wanted.suffix == ".json" else pdf
        if isinstance(answer, Text):
            raise BadInput(answer)
        return answer

    def _kept(self, path: Path) -> bytes | None:
        try:
            return path.read_bytes()
        except OSError:
            unsaved, content = self._unsaved.get(path.suffix, (None, None))
            return content if unsaved == path else None

    def _keep(self, path: Path, content: bytes) -> None:
        try:
            name = path.stem.rpartition(".")[0]
            alike = sorted(
                path.parent.glob(f"{name}.*{path.suffix}"), key=lambda old: -old.stat().st_mtime_ns
            )
            for stale in alike[MOST_CHOSEN - 1 if name == "_chosen" else 0 :]:
                stale.unlink()
            save(path, content)
        except OSError:
            self._unsaved[path.suffix] = path, content


def _is_usual(order: Order) -> bool:
    return any(order == Order(order.kit, order.shelf, order.language, Style(each)) for each in _USUAL_PAPERS)


def _pdf_path(order: Order) -> Path:
    name = f"{order.kit}.{order.language}.{order.style.paper}" if _is_usual(order) else "_chosen"
    return _path(order, name, "pdf")


def _contents_path(order: Order) -> Path:
    return _path(replace(order, style=Style()), f"{order.kit}.{order.language}", "json")


def _path(order: Order, name: str, kind: str) -> Path:
    """It changes with the program and with the players' own files, so nothing stale is found."""
    shelves = [(game.id, order.shelf.only_for(game.id)) for game in order.games]
    own = [path for game, shelf in shelves for path in (*shelf.folder(game).rglob("*"), shelf.board) if path]
    facts = (_program(), _stamps(own), replace(order, shelf=Shelf(Path())))
    return (
        order.shelf.data / "cache" / f"{name}.{hashlib.sha256(repr(facts).encode()).hexdigest()[:16]}.{kind}"
    )


@cache
def _program() -> str:
    folders = {Path(companion.__file__).parent, *(game.folder for game in installed_games())}
    files = {path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc"}
    return hashlib.sha256(repr(_stamps(files)).encode()).hexdigest()


def _stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    stamps = []
    for path in sorted(paths):
        with contextlib.suppress(OSError):
            stamps.append((str(path), (facts := path.stat()).st_mtime_ns, facts.st_size))
    return stamps


def _draw_in_child(order: Order) -> _Answer:
    with contextlib.closing(Child(__name__)) as child:
        child.send(order)
        answer: _Answer | None = child.receive(_PATIENCE)
    if answer is None:
        raise Refusal(_("The PDF could not be made. Try again."))
    return answer


def as_child(table: Link) -> None:
    from companion.box.binding import booklet_of, chosen_pages, contents_of, pdf_for

    order: Order = table.recv()
    contents = None
    try:
        booklet = booklet_of(order)
        contents = msgspec.json.encode(contents_of(booklet, order))
        table.send((pdf_for(chosen_pages(booklet, order), order), contents))
    except PlayerError as error:
        table.send((error.reason, contents))

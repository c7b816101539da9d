"""The boards on the shelf: ours, and the players' own.

A picture is a file named after its content. One that a game was played on is kept for that game's replay.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from companion.api import files
from companion.api.files import in_file, read_text, save, sync
from companion.api.game import Shelf
from companion.api.pictures import PicturedSheet
from companion.api.printing import Picture
from companion.api.rules import BadInput, Json
from companion.api.words import Text, _
from companion.games.own_board import islands
from companion.games.own_board.boardfile import (
    GAME,
    MAX_BYTES,
    no_picture,
    parse_board,
    picture_in,
    picture_path,
    read_board_file,
    write_board,
)
from companion.games.own_board.boardmap import MAX_NAME, BoardMap, check, edition_of
from companion.games.own_board.rules.board import name_key

MAX_BOARDS = 50
on_disk = partial(files.on_disk, _("The boards cannot be changed on disk ({cause})."))


def id_of(board: BoardMap) -> str:
    """For the lobby. It outlasts an edit."""
    return islands.ID if board.picture == islands.ID else f"board:{name_key(board.name)}"


def offered(shelf: Shelf) -> Sequence[tuple[str, Text | str]]:
    own = Library(shelf.folder(GAME)).boards
    return [(islands.ID, _("{name} (ours, to print)", name=islands.NAME)), *((id_of(b), b.name) for b in own)]


def setup_for(board_id: str, players: int, shelf: Shelf) -> Json:
    if board_id == islands.ID:
        return {"board": islands.board().as_json()}
    library = Library(shelf.folder(GAME))
    if not (board := next((board for board in library.boards if id_of(board) == board_id), None)):
        raise BadInput(_("That board is no longer on the shelf."))
    check(board)
    library.keep_picture(board)
    return {"board": board.as_json()}


def sheets(shelf: Shelf) -> Sequence[PicturedSheet]:
    """Only that of a file that was named. A search for every board by its artwork would take seconds."""
    if shelf.board is None:
        return ()
    board, picture = read_board_file(shelf.board)
    if not board.length:
        reason = _("No cube was shown when this board was set up, so the camera cannot read it.")
        raise in_file(shelf.board, BadInput(reason))
    return [pictured(board, picture)]


def fit_in(restored: Path, shelf: Shelf) -> None:
    Library(shelf.folder(GAME)).fit_in(restored)


def pictured(board: BoardMap, picture: bytes) -> PicturedSheet:
    return board.sheet([Picture(0, 0, *board.size, picture)])


def sheet_for(board: BoardMap, folder: Path) -> PicturedSheet | None:
    """None if the camera cannot read it."""
    if not board.length:
        return None
    if board.picture == islands.ID:
        return board.sheet(islands.artwork())
    picture = picture_in(folder, board.picture)
    return pictured(board, picture) if picture else None


@lru_cache(maxsize=2 * MAX_BOARDS)
def _read(path: Path, _changed: int, _size: int) -> BoardMap | Text:
    """The lobby lists the boards at every change."""
    try:
        board, picture = parse_board(read_text(path, MAX_BYTES))
        if picture:  # An exported file was copied here by hand.
            with on_disk():
                save(picture_path(path.parent, board.picture), picture)
    except BadInput as error:
        return in_file(path.name, error).reason
    return board


class Library:
    """A folder's boards as they are now. Change it only on the table's thread."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.paths: dict[Path, BoardMap] = {}
        self.faults: dict[str, Text] = {}  # by file name
        for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]")):
            with suppress(FileNotFoundError):
                about = path.stat()
                if isinstance(board := _read(path, about.st_mtime_ns, about.st_size), Text):
                    self.faults[path.name] = board
                else:
                    self.paths[path] = self._under_a_free_name(board)

    @property
    def boards(self) -> list[BoardMap]:
        return sorted(self.paths.values(), key=id_of)

    def edition(self, edition: str) -> BoardMap | None:
        return next((board for board in self.paths.values() if edition_of(board) == edition), None)

    def picture(self, board: BoardMap) -> bytes:
        return picture_in(self._folder, board.picture) or no_picture()

    def save(self, board: BoardMap, picture: bytes, replacing: str = "") -> None:
        """`replacing` is the edition that was edited. If that has changed meanwhile, it is left alone."""
        old = next((path for path, each in self.paths.items() if edition_of(each) == replacing), None)
        others = [each for path, each in self.paths.items() if path != old]
        if board in others:
            return
        if id_of(board) in map(id_of, others):
            raise BadInput(
                _("There is already a board called “{name}”. Choose another name.", name=board.name)
            )
        if len(others) >= MAX_BOARDS:
            raise BadInput(_("The shelf holds at most {limit} boards. Delete one first.", limit=MAX_BOARDS))
        path = old or self._free_path(board)
        with on_disk():
            save(picture_path(self._folder, board.picture), picture)
            save(path, write_board(board))
        before, self.paths[path] = self.paths.get(path), board
        self._drop_picture(before)

    def add(self, board: BoardMap, picture: bytes) -> BoardMap:
        """Beside any other of its name. One that is here already is not added again."""
        arrived = self._twin_of(board) or self._under_a_free_name(board)
        self.save(arrived, picture, edition_of(arrived))
        return arrived

    def delete(self, edition: str) -> None:
        for path in [path for path, board in self.paths.items() if edition_of(board) == edition]:
            self._remove(path)
            self._drop_picture(self.paths.pop(path))

    def delete_faulty(self, file_name: str) -> None:
        if file_name in self.faults:
            self._remove(self._folder / file_name)

    def keep_picture(self, board: BoardMap) -> None:
        if not (note := self._played(board)).exists():
            with on_disk():
                save(note, b"")

    def fit_in(self, restored: Path) -> None:
        """A backup's boards join those that are here, and replace none."""
        arriving = Library(restored).paths
        for path in arriving:
            path.unlink()
        for board in arriving.values():
            if not self._twin_of(board):
                board = self._under_a_free_name(board)
                self.paths[place := self._free_path(board)] = board
                (restored / place.name).write_bytes(write_board(board))

    def _twin_of(self, board: BoardMap) -> BoardMap | None:
        """The same board, which an earlier import may have numbered."""
        names = {board.name, *(_numbered(board, n).name for n in range(2, MAX_BOARDS + 2))}
        alike = (each for each in self.paths.values() if replace(each, name=board.name) == board)
        return next((each for each in alike if each.name in names), None)

    def _under_a_free_name(self, board: BoardMap) -> BoardMap:
        taken = set(map(id_of, self.paths.values()))
        if id_of(board) not in taken:
            return board
        return next(each for n in count(2) if id_of(each := _numbered(board, n)) not in taken)

    def _free_path(self, board: BoardMap) -> Path:
        paths = (self._folder / f"board-{edition_of(board)[:8]}{'+' * n}.json" for n in count())
        return next(path for path in paths if path not in self.paths and not path.exists())

    def _played(self, board: BoardMap) -> Path:
        return picture_path(self._folder, board.picture).with_suffix(".played")

    def _drop_picture(self, board: BoardMap | None) -> None:
        """A faulty file may yet be mended, and may name it."""
        used = {each.picture for each in self.paths.values()}
        if board and board.picture not in used and not self.faults and not self._played(board).exists():
            with suppress(OSError):
                picture_path(self._folder, board.picture).unlink()

    def _remove(self, path: Path) -> None:
        with on_disk():
            path.unlink(missing_ok=True)
            sync(self._folder)


def _numbered(board: BoardMap, number: int) -> BoardMap:
    return replace(board, name=f"{board.name[: MAX_NAME - len(f' {number}')].rstrip()} {number}")

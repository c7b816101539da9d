"""The table's own pictures on the shelf.

A picture's file is named after its content and never changes. Lists say what each is for: `deck.json` is
the deck in use, `draft.json` the one being put together, and `played/` has every deck that a game was
dealt from. Switching decks replaces one list, and a picture goes only when no list names it.
"""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from companion.errors import BadInput
from companion.files import in_file, parse_json, read_text, save
from companion.games.turing.state import FEWEST_PICTURES, MOST_PICTURES, Upload
from companion.shape import shaped
from companion.text import Text, _, ngettext

_LOCK = threading.RLock()


class _List(msgspec.Struct):
    format: Literal[1]
    pictures: tuple[Upload, ...]


def too_few(count: int) -> Text:
    return ngettext(
        "The new deck has only {n} picture, and needs at least {least}. The deck in use stays as it was.",
        "The new deck has only {n} pictures, and needs at least {least}. The deck in use stays as it was.",
        count,
        least=FEWEST_PICTURES,
    )


class Album:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._deck, self._draft = folder / "deck.json", folder / "draft.json"

    def file(self, picture_id: str) -> Path:
        return self._folder / "pictures" / f"{picture_id}.jpg"

    def deck(self) -> tuple[Upload, ...]:
        """Empty if the table has none. Raises `BadInput` if its list is damaged."""
        return _read(self._deck)

    def draft(self) -> tuple[Upload, ...]:
        try:
            return _read(self._draft)
        except BadInput:
            return ()

    def add(self, data: bytes) -> Upload:
        """Put a photograph in the draft."""
        from companion.games.turing.photos import to_card  # Pillow is slow to import.

        jpeg, traits = to_card(data)
        picture = Upload(hashlib.sha256(jpeg).hexdigest()[:20], traits)
        with _writing():
            draft = self.draft()
            twice = any(each.id == picture.id for each in draft)
            if len(draft) >= MOST_PICTURES and not twice:
                raise BadInput(_("A deck holds at most {most} pictures.", most=MOST_PICTURES))
            if twice and self.file(picture.id).exists():
                raise BadInput(_("The new deck already has this picture."))
            save(self.file(picture.id), jpeg)
            if not twice:
                _write(self._draft, (*draft, picture))
        return picture

    def remove(self, picture_id: str) -> None:
        self._redraft(lambda draft: [each for each in draft if each.id != picture_id])

    def discard_draft(self) -> None:
        self._redraft(lambda _draft: ())

    def copy_deck(self) -> None:
        """Add the deck in use to the draft, so that it can be changed."""
        self._redraft(lambda draft: self._present(tuple({p.id: p for p in (*draft, *self.deck())}.values())))

    def use_draft(self) -> None:
        with _writing():
            draft = self._present(self.draft())
            if len(draft) < FEWEST_PICTURES:
                raise BadInput(too_few(len(draft)))
            _write(self._deck, draft)
            self._draft.unlink()
            self._sweep()

    def discard_deck(self) -> None:
        with _writing():
            self._deck.unlink(missing_ok=True)
            self._sweep()

    def deal(self) -> tuple[Upload, ...]:
        """The deck in use, whose pictures are from now on kept for the game and its replay."""
        with _writing():
            deck = self._present(self.deck())
            name = hashlib.sha256("".join(each.id for each in deck).encode()).hexdigest()[:20]
            if not (path := self._folder / "played" / f"{name}.json").exists():
                _write(path, deck)
        return deck

    def _present(self, pictures: Sequence[Upload]) -> tuple[Upload, ...]:
        return tuple(each for each in pictures if self.file(each.id).is_file())

    def _redraft(self, change: Callable[[Sequence[Upload]], Sequence[Upload]]) -> None:
        with _writing():
            draft = change(self.draft())
            if len(draft) > MOST_PICTURES:
                raise BadInput(_("A deck holds at most {most} pictures.", most=MOST_PICTURES))
            if draft:
                _write(self._draft, draft)
            else:
                self._draft.unlink(missing_ok=True)  # This works on a full disk too.
            self._sweep()

    def _sweep(self) -> None:
        with suppress(BadInput, OSError):  # While a list cannot be read, any picture might be on it.
            wanted = {each.id for path in self._folder.rglob("*.json") for each in _read(path)}
            for file in (self._folder / "pictures").glob("*.jpg"):
                if file.stem not in wanted:
                    file.unlink()


@contextmanager
def _writing() -> Iterator[None]:
    with _LOCK:
        try:
            yield
        except OSError as error:
            cause = error.strerror or str(error)
            raise BadInput(_("The box cannot save pictures ({cause}).", cause=cause)) from None


def _read(path: Path) -> tuple[Upload, ...]:
    try:
        return shaped(parse_json(read_text(path)), _List).pictures if path.exists() else ()
    except BadInput as error:
        raise in_file(path.name, error) from None


def _write(path: Path, pictures: Sequence[Upload]) -> None:
    save(path, msgspec.json.encode(_List(1, tuple(pictures))))

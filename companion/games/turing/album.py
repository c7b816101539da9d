"""The table's own pictures on the shelf.

A picture's file is named after its content and never changes. Lists say what each is for: `deck.json` is
the deck in use, `draft.json` the one being put together, `played/` has every deck that a game was dealt
from, and any other list is a spare deck. A picture goes only when no list names it.
"""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec

from companion.api.files import MB, about_file, on_disk, parse_json, read_text, save
from companion.api.rules import BadInput, validate
from companion.api.words import Text, _, ngettext
from companion.games.turing.state import FEWEST_PICTURES, MOST_PICTURES, Upload

_LOCK = threading.RLock()


class _List(msgspec.Struct):
    format: Literal[1]
    pictures: tuple[Upload, ...]


@dataclass(frozen=True)
class Spare:
    """A deck that is not in use."""

    id: str
    pictures: tuple[Upload, ...] = ()
    damage: Text | None = None

    @property
    def played(self) -> bool:
        """Whether it is kept for the games that were dealt from it."""
        return self.id.startswith("played/")


def too_few(pictures: int) -> Text:
    return ngettext(
        "The new deck has only {n} picture, and needs at least {least}. The deck in use stays as it was.",
        "The new deck has only {n} pictures, and needs at least {least}. The deck in use stays as it was.",
        pictures,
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

    def add_to_draft(self, pictures: Sequence[Upload]) -> None:
        """So that the deck in use can be changed, or a spare one that is too short can be used."""
        self.redraft(lambda draft: self._present(tuple({p.id: p for p in (*draft, *pictures)}.values())))

    def use_draft(self) -> None:
        with _writing():
            draft = self._present(self.draft())
            self._switch_to(draft, keeping=not self._is_edit_of_deck(draft))
            self._draft.unlink()
            self._sweep()

    def _is_edit_of_deck(self, draft: Sequence[Upload]) -> bool:
        with suppress(BadInput):
            deck = self.deck()
            return 2 * len(set(deck) & set(draft)) > len(deck)
        return False

    def _switch_to(self, deck: Sequence[Upload], keeping: bool) -> None:
        if len(deck) < FEWEST_PICTURES:
            raise BadInput(too_few(len(deck)))
        if keeping and self._deck.exists():
            names = (self._folder / f"deck-{number}.json" for number in count(2))
            save(next(path for path in names if not path.exists()), self._deck.read_bytes())
        _write(self._deck, deck)

    def spares(self) -> list[Spare]:
        """With the deck and the draft, these hold every picture. A played deck that adds none is left out."""
        spares = []
        for path in sorted(set(self._folder.rglob("*.json")) - {self._deck, self._draft}):
            name = path.relative_to(self._folder).as_posix()
            try:
                spares.append(Spare(name, _read(path)))
            except BadInput as error:
                spares.append(Spare(name, damage=error.reason))
        shown = [{*spare.pictures} for spare in spares if not spare.played]
        with suppress(BadInput):
            shown.append({*self.deck()})
        return [each for each in spares if not each.played or each.damage or {*each.pictures} not in shown]

    def spare(self, spare_id: str) -> Spare:
        for spare in self.spares():
            if spare.id == spare_id:
                return spare
        raise BadInput(_("That deck is no longer here."))

    def use_spare(self, spare_id: str) -> None:
        """The deck in use becomes a spare one."""
        with _writing():
            spare = self.spare(spare_id)
            self._switch_to(self._present(spare.pictures), keeping=True)
            if not spare.played:
                (self._folder / spare.id).unlink()

    def discard_spare(self, spare_id: str) -> None:
        with _writing():
            (self._folder / self.spare(spare_id).id).unlink()
            self._sweep()

    def fit_in(self, restored: Path) -> None:
        """A sound picture from a backup replaces its damaged namesake, and a deck that is here comes once."""
        with _writing():
            for file in (restored / "pictures").glob("*.jpg"):
                ours = self.file(file.stem)
                if ours.exists() and _id_of(ours) != file.stem == _id_of(file):
                    save(ours, file.read_bytes())
            here = {path.read_bytes() for path in self._folder.glob("*.json")}
            for path in restored.glob("*.json"):
                if path.stat().st_size < MB and path.read_bytes() in here:
                    path.unlink()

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

    def redraft(self, change: Callable[[Sequence[Upload]], Sequence[Upload]]) -> None:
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
    with _LOCK, on_disk(_("The box cannot save pictures ({cause}).")):
        yield


def _id_of(picture: Path) -> str:
    with picture.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:20]


def _read(path: Path) -> tuple[Upload, ...]:
    with about_file(path.name):
        return validate(parse_json(read_text(path)), _List).pictures if path.exists() else ()


def _write(path: Path, pictures: Sequence[Upload]) -> None:
    save(path, msgspec.json.encode(_List(1, tuple(pictures))))

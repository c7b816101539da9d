"""A game as it sits on the shelf: its rules, its choices, its printed pages and its referee."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.errors import BadInput
from companion.games.rules import Rules
from companion.printing.sheet import Page, Sheet
from companion.shape import Json
from companion.table.referee import Referee, Tableside
from companion.text import Say, Text, _


@dataclass(frozen=True)
class Shelf:
    """Where the players' own boards, floors and pictures are kept."""

    data: Path
    board: Path | None = None  # given with --board
    board_for: str | None = None  # the game that it belongs to, on a shelf that serves several

    def only_for(self, game_id: str) -> "Shelf":
        return self if self.board_for in (None, game_id) else Shelf(self.data)

    def folder(self, game_id: str) -> Path:
        """One game's folder, which may not exist yet. Backups include it."""
        return self.data / "shelf" / game_id


@dataclass(frozen=True)
class Choice:
    """Something that the host sets before a game: a switch, or one of `values` with its label."""

    key: str
    label: Text
    default: str | bool = False
    values: tuple[tuple[str, Text | str], ...] = ()
    hint: Text | None = None


@dataclass(frozen=True)
class Ruling:
    """A point that the rulebook leaves open and that we settled."""

    text: Text


@dataclass(frozen=True)
class Section:
    heading: Text
    paragraphs: tuple[Text | Ruling, ...]


class Game(ABC):
    id: str
    title: str
    blurb: Text
    credit: Text
    players: range
    rules: Rules[Any]
    has_secrets = True  # in any of its modes

    @property
    def package(self) -> str:
        """The name of this game's package, templates, static files and catalogue."""
        return self.id.replace("-", "_")

    def check_players(self, count: int) -> None:
        if count not in self.players:
            least, most = self.players[0], self.players[-1]
            needed = least if least == most else _("{least} to {most}", least=least, most=most)
            raise BadInput(
                _("{game} needs {needed} players, not {n}.", game=self.title, needed=needed, n=count)
            )

    @abstractmethod
    def rulebook(self) -> Sequence[Section]:
        """The rules in our own words."""

    def referee(self, table: Tableside[Any]) -> Referee[Any]:
        return Referee(table)

    def hides(self, options: Json) -> bool:
        """Whether a phone that holds several seats must be passed round behind a cover."""
        return self.has_secrets

    def seat_label(self, seat: int) -> Text | None:
        """The side or colour that comes with a seat."""
        return None

    def choices(self, shelf: Shelf) -> Sequence[Choice]:
        """Read whenever the lobby changes, so keep it cheap."""
        return ()

    def prepare(self, chosen: Mapping[str, str | bool], players: int, shelf: Shelf) -> tuple[Json, Json]:
        """A record's `options` and `setup` for these choices, or `BadInput`.

        The set-up holds every board in use, whole, so that the record outlives the board's file.
        """
        return dict(chosen), {}

    def fit_in(self, restored: Path, shelf: Shelf) -> None:  # noqa: B027
        """Adjust a backup's files for this game, unpacked in `restored`, before they join the shelf."""

    @abstractmethod
    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        """What `companion print` writes: at least the `rulebook_pages`."""

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        """Every sheet of this game that the camera should know, released layouts included."""
        return ()

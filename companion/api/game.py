"""A game as it sits on the shelf: its rules, its choices, its printed pages and its referee."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from companion.api.context import PlayContext
from companion.api.referee import Referee, Tableside
from companion.api.rules import Rules
from companion.base.errors import BadInput
from companion.base.text import Say, Text, _
from companion.base.validation import Json
from companion.printing.rulebook import Section, rulebook_pages
from companion.printing.sheet import Page, Sheet

__all__ = ["Choice", "Game", "Shelf"]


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
    applies: Callable[[Mapping[str, str | bool]], bool] | None = None  # given the values of all the choices


class Game(ABC):
    """Its class is defined in the game's folder, beside `templates`, `static`, `locales` and `routes.py`."""

    id: str
    title: str
    blurb: Text
    credit: Text
    players: range
    rules: Rules[Any]
    rulebook: Sequence[Section]  # the rules in our own words
    has_secrets = True  # in any of its modes
    minutes: tuple[int, int] | None = None  # the shortest and the longest that a game usually takes
    colour = "#1b5c88"  # of its tile in the lobby
    order = 100  # Lower numbers come first in the lobby.
    cube_colours: Sequence[str] = ()  # those that the players may choose, the safest first
    takes_board = False  # whether `companion serve --board` is for it

    @property
    def package(self) -> str:
        """Its templates are `games/PACKAGE/…`, and its static files `/static/games/PACKAGE/…`."""
        return self.id.replace("-", "_")

    @property
    def folder(self) -> Path:
        return Path(inspect.getfile(type(self))).parent

    def check_players(self, count: int) -> None:
        if count not in self.players:
            least, most = self.players[0], self.players[-1]
            needed = least if least == most else _("{least} to {most}", least=least, most=most)
            raise BadInput(
                _("{game} needs {needed} players, not {n}.", game=self.title, needed=needed, n=count)
            )

    @abstractmethod
    def bot(self, view: Any, rng: Random) -> Json | None:
        """An awaited seat's move, from its own view alone. The table runs this in a child process."""

    def referee(self, table: Tableside[Any]) -> Referee[Any]:
        return Referee(table)

    def hides(self, options: Json) -> bool:
        """Whether a phone that holds several seats must be passed round behind a cover."""
        return self.has_secrets

    def heading(self, public: Any) -> str:
        """What the screens call a game in play, from the view of somebody without a seat."""
        return self.title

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

    def pages(self, say: Say, shelf: Shelf) -> Sequence[Page]:
        """What `companion print` writes, which always includes the `rulebook_pages`."""
        return self.rulebook_pages(say)

    def rulebook_pages(self, say: Say, sections: Sequence[Section] | None = None) -> list[Page]:
        return rulebook_pages(self.title, self.credit, sections or self.rulebook, say)

    def template_values(self, context: PlayContext) -> Mapping[str, object]:
        """More values for `play.html`, worked out from what it is given anyway."""
        return {}

    def sheets(self, shelf: Shelf) -> Sequence[Sheet]:
        """Every sheet of this game that the camera should know, released layouts included."""
        return ()

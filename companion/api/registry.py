"""Finds the games, ours too, by their entry points. One that cannot be loaded costs only itself."""

import inspect
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module, metadata
from typing import Any

from companion.api.game import Game, Shelf
from companion.base.errors import BadInput, PlayerError
from companion.base.text import Text, _
from companion.base.validation import respell
from companion.printing.sheet import Sheet

GROUP = "companion.games"
GAME_ID = re.compile("[a-z0-9][a-z0-9-]{0,39}")
faults: dict[str, str] = {}  # by game: why it could not be loaded


@cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    """Of two with one name, ours is kept."""
    found = sorted(metadata.entry_points(group=GROUP), key=lambda each: each.module.startswith(f"{GROUP}."))
    return {each.name: each for each in found}


@contextmanager
def loading(game_id: str) -> Iterator[None]:
    """Whatever goes wrong in here takes that game off the shelf, for `companion doctor` to report."""
    try:
        yield
    except (Exception, SystemExit) as error:
        faults[game_id] = f"{type(error).__name__}: {error}"[:300]


@cache
def _loaded(game_id: str) -> Game | None:
    with loading(game_id):
        game = _entry_points()[game_id].load()
        if not (isinstance(game, Game) and game.id == game_id and GAME_ID.fullmatch(game_id)):
            raise TypeError("an entry point must give a Game whose id is its own name, in lower case")
        for name in inspect.get_annotations(Game):  # A game that lacks one would break the lobby for all.
            getattr(game, name)
        return game
    return None


def installed_game(game_id: str) -> Game | None:
    return _loaded(game_id) if game_id in _entry_points() and game_id not in faults else None


def installed_games() -> list[Game]:
    """Those that can be played, in the lobby's order."""
    return sorted(filter(None, map(installed_game, _entry_points())), key=lambda game: (game.order, game.id))


def find_game(typed: str) -> Game:
    game_id = respell(typed, _entry_points())
    if game := installed_game(game_id):
        return game
    if game_id in faults:
        raise BadInput(cannot_load(game_id))
    games = [game.id for game in installed_games()]
    raise BadInput(
        _("There is no game called “{name}”. The games are {games}.", name=typed[:40], games=games)
    )


def cannot_load(game_id: str) -> Text:
    return _("The game “{name}” cannot be loaded ({cause}).", name=game_id, cause=faults[game_id])


def title_of(game_id: str) -> str:
    """A stored game stays in the history when its package has gone."""
    game = installed_game(game_id)
    return game.title if game else game_id


def has_file(game: Game, name: str) -> bool:
    """Whether it has `NAME.py`, or a package in its place."""
    return (game.folder / f"{name}.py").exists() or (game.folder / name / "__init__.py").exists()


def optional_file(game: Game, name: str) -> Any:
    """A game's `NAME.py`, or None. It is imported when needed, so that only the server pays for Flask."""
    with loading(game.id):
        if has_file(game, name):
            return import_module(f"..{name}", type(game).__module__)
    return None


def known_sheets(shelf: Shelf) -> list[Sheet]:
    sheets: list[Sheet] = []
    for game in installed_games():
        try:
            with suppress(PlayerError):  # The game's own pages say what is wrong with a player's file.
                sheets += game.sheets(shelf.only_for(game.id))
        except Exception:
            logging.getLogger(__name__).exception("The sheets of %s cannot be drawn.", game.id)
    return sheets

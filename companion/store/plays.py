"""The finished games, kept in memory with what is derived from them. Only what has changed is read again."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from companion.api.registry import title_of
from companion.store import games
from companion.store.bests import Feat, Feats
from companion.store.play import Play
from companion.store.ratings import Ratings

_READ_ONE_BY_ONE = 200


class Regular(NamedTuple):
    id: str
    name: str  # as in their latest game
    played: int
    last_played: str


class Plays:
    """The history at one moment. It never changes, so any thread may use it."""

    def __init__(
        self, sealed: Mapping[tuple[int, int], Play] | None = None, rated: dict[str, Ratings] | None = None
    ) -> None:
        self._sealed = sealed or {}  # by id and seal, which changes with every change to a game
        self._last_rated = {} if rated is None else rated  # All moments share it, to go on from.
        self.all = tuple(self._sealed.values())  # in the order of play

    def refreshed(self, db: sqlite3.Connection) -> "Plays":
        # As one row, since Python may hand over to another thread at each row.
        [listed] = db.execute(
            "SELECT json_group_array(json_array(id, CAST(summary_seal AS INTEGER))) FROM ("
            "SELECT id, summary_seal FROM games INDEXED BY games_by_status JOIN ledger USING (id) "
            "WHERE status = 'finished' ORDER BY place, id)"
        ).fetchone()
        now = list(map(tuple, json.loads(listed)))
        if now == list(self._sealed):
            return self
        changed = [key[0] for key in now if key not in self._sealed]
        few = f"id IN ({', '.join(map(str, changed))})"
        where = few if len(changed) <= _READ_ONE_BY_ONE else "status = 'finished'"
        read = {game.id: game for game in games.summaries(db, where)}
        return Plays({key: self._sealed.get(key) or Play(read[key[0]]) for key in now}, self._last_rated)

    def work_out(self, paced: Callable[[list[Play]], Iterable[Play]] = iter) -> None:
        """So that no page has to. A page that comes first does not wait for this, however it is `paced`."""
        for key, plays in self.by_game.items():
            self._last_rated[key] = Ratings(paced(plays), self._last_rated.get(key))
        _ready = self.ratings, self.regulars

    @cached_property
    def by_player(self) -> dict[str, list[tuple[Play, int]]]:
        """Each person's plays, oldest first, with their seat in each."""
        found: dict[str, list[tuple[Play, int]]] = {}
        for play in self.all:
            for seat, player in enumerate(play.players):
                if player is not None:
                    found.setdefault(player, []).append((play, seat))
        return found

    @cached_property
    def by_game(self) -> dict[str, list[Play]]:
        found: dict[str, list[Play]] = {}
        for play in self.all:
            found.setdefault(play.key, []).append(play)
        return found

    @cached_property
    def by_evening(self) -> dict[int, list[Play]]:
        found: dict[int, list[Play]] = {}
        for play in self.all:
            if play.summary.evening:
                found.setdefault(play.summary.evening, []).append(play)
        return found

    @cached_property
    def regulars(self) -> dict[str, Regular]:
        """Everybody who has finished a game, those who played last first."""
        latest = dict.fromkeys(player for play in reversed(self.all) for player in play.players)
        return {player: self._regular(player) for player in latest if player is not None}

    def _regular(self, player: str) -> Regular:
        play, seat = self.by_player[player][-1]
        name = play.summary.seats[seat].identity.name
        return Regular(player, name, len(self.by_player[player]), play.summary.date)

    @cached_property
    def ratings(self) -> dict[str, Ratings]:
        rated = {key: Ratings(plays, self._last_rated.get(key)) for key, plays in self.by_game.items()}
        self._last_rated.update(rated)
        return rated

    @cached_property
    def feats(self) -> dict[int, list[Feat]]:
        return Feats(self.all).by_game

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """The commonest of each name that was typed."""
        return {
            key: Counter(play.details.name for play in plays).most_common(1)[0][0]
            for key, plays in self.by_game.items()
            if plays[0].named
        }

    def title(self, play: Play) -> str:
        return self._spellings.get(play.key, play.details.name) if play.named else title_of(play.key)

    def has_played(self, player: str, game_id: str) -> bool:
        """Whether the person with this identity has finished a game of it, or a lesson."""
        return any(play.summary.game == game_id for play, _seat in self.by_player.get(player, ()))

"""One regular's games, counted for their page."""

from dataclasses import dataclass, field

from companion.store.bests import personal_bests
from companion.store.details import Words, said
from companion.store.play import Play
from companion.store.plays import Plays, Regular


@dataclass
class Tally:
    played: int = 0
    won: int = 0

    def add(self, won: bool) -> None:
        self.played += 1
        self.won += won


@dataclass
class AtGame:
    key: str
    title: str
    ratings: list[int]  # after each rated play
    place: int  # among those who have a rating, or 0
    rivals: int
    total: Tally = field(default_factory=Tally)
    sides: dict[str, tuple[Words, Tally]] = field(default_factory=dict)


@dataclass
class HeadToHead:
    other: Regular
    ahead: int = 0
    level: int = 0
    behind: int = 0
    together: int = 0

    @property
    def met(self) -> int:
        return self.ahead + self.level + self.behind + self.together


class Career:
    def __init__(self, plays: Plays, regular: Regular) -> None:
        self._plays, self.regular, self.total = plays, regular, Tally()
        self.seats = plays.by_player[regular.id]
        self._games: dict[str, AtGame] = {}
        self._others: dict[str, HeadToHead] = {}
        for play, seat in self.seats:
            self._count(play, seat)
            self._compare(play, seat)
        self.games = sorted(self._games.values(), key=lambda game: -game.total.played)
        self.head_to_head = sorted(self._others.values(), key=lambda each: -each.met)
        self.bests = personal_bests(self.seats)

    def _count(self, play: Play, seat: int) -> None:
        if play.key not in self._games:
            rated, player = self._plays.ratings[play.key], self.regular.id
            place = rated.place(player) if player in rated.now else 0
            title = self._plays.title(play)
            self._games[play.key] = AtGame(play.key, title, rated.history(player), place, len(rated.now))
        game, won = self._games[play.key], play.won(seat)
        self.total.add(won)
        game.total.add(won)
        if name := said(side := play.side(seat)).casefold():
            if name not in game.sides:
                game.sides[name] = side, Tally()
            game.sides[name][1].add(won)

    def _compare(self, play: Play, seat: int) -> None:
        rank, team = play.ranks[seat], play.teams[seat]
        for other, their_rank, their_team in zip(play.players, play.ranks, play.teams, strict=True):
            if other is None or other == self.regular.id:
                continue
            if other not in self._others:
                self._others[other] = HeadToHead(self._plays.regulars[other])
            line = self._others[other]
            if team == their_team:
                line.together += 1
            elif rank < their_rank:
                line.ahead += 1
            elif rank > their_rank:
                line.behind += 1
            else:
                line.level += 1

"""Ratings, worked out from the stored games by openskill. None is ever stored, so none can go stale."""

from collections.abc import Iterable, Mapping
from statistics import fmean

from openskill.models import PlackettLuce
from openskill.models import PlackettLuceRating as Skill

from companion.store.play import Play

_MODEL = PlackettLuce()
START = 1000
SETTLED_AFTER = 5  # rated games


def _figure(skill: Skill) -> int:
    return round(skill.mu * START / _MODEL.mu)


class Ratings:
    """One game's ratings after each of its rated plays. Those that open `earlier` are not rated again."""

    def __init__(self, plays: Iterable[Play], earlier: "Ratings | None" = None) -> None:
        self.now: dict[str, Skill] = {}
        self._steps: list[tuple[Play, dict[str, Skill]]] = []
        known, unchanged = earlier._steps if earlier else [], True
        for number, play in enumerate(play for play in plays if play.rated):
            unchanged = unchanged and number < len(known) and known[number][0] is play
            self._steps.append(known[number] if unchanged else (play, _after(play, self.now)))
            self.now.update(self._steps[-1][1])

    def history(self, player: str) -> list[int]:
        """Their rating after each of their rated plays."""
        return [_figure(after[player]) for _play, after in self._steps if player in after]

    def place(self, player: str) -> int:
        own = _figure(self.now[player])
        return 1 + sum(_figure(other) > own for other in self.now.values())


def _after(play: Play, before: Mapping[str, Skill]) -> dict[str, Skill]:
    members: dict[int, list[str]] = {}
    rank_of: dict[int, float] = {}
    for seat in play.in_order:
        members.setdefault(play.teams[seat], []).append(play.players[seat] or "")
        rank_of.setdefault(play.teams[seat], play.ranks[seat])
    teams = [[before.get(player) or _MODEL.rating() for player in team] for team in members.values()]
    ranks = list(rank_of.values())
    if play.details.cooperative:  # The game itself is the other team, and is as strong as newcomers.
        teams, ranks = [*teams, [_MODEL.rating()]], [1, 2] if play.result.winners else [2, 1]
    size = max(map(len, teams))
    rated = _MODEL.rate([_filled(team, size) for team in teams], ranks)  # It works on copies.
    return {
        player: skill
        for team, skills in zip(members.values(), rated, strict=False)
        for player, skill in zip(team, skills, strict=False)
    }


def _filled(team: list[Skill], size: int) -> list[Skill]:
    """openskill adds up a team's skills, but a game's rules make up for a smaller side.

    So that side is filled with players of its own average.
    """
    return team + [
        _MODEL.rating(fmean(each.mu for each in team), fmean(each.sigma for each in team))
        for _missing in range(size - len(team))
    ]

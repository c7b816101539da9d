"""A bot's move that waits for somebody to move its cubes."""

from dataclasses import dataclass
from functools import cached_property

from companion.games.protocol_sit.catching_up import could_be_playing
from companion.games.protocol_sit.rules.moves import Event, Move, Operate
from companion.games.protocol_sit.rules.play import play
from companion.games.protocol_sit.rules.state import Played, State
from companion.games.protocol_sit.scene import Scene


@dataclass(frozen=True)
class BotPlan:
    before: State
    move: Move

    @cached_property
    def after(self) -> State:
        return play(self.before, self.move)

    @property
    def cube(self) -> Played | None:
        if not isinstance(self.move, Operate | Event):
            return None
        return Played(
            self.before.side, self.move.action, "event" if isinstance(self.move, Event) else "points"
        )

    @property
    def scene(self) -> Scene:
        """The table once the move has been made."""
        return Scene(self.after.units, (*self.before.played, *filter(None, [self.cube])))

    def made(self, scene: Scene) -> bool:
        return self._later_cubes(scene) == [] and scene.agrees(self.after.units)

    def followed(self, scene: Scene) -> bool:
        """Whether it has been made, and the other side has gone on to lay the next action cube."""
        after = self.after
        match self._later_cubes(scene):
            case [Played(side, pair) as cube] if side == after.side and pair in after.open_pairs:
                begun = could_be_playing(after, cube, scene.units)
                return side != self.before.side and (begun or scene.agrees(after.units))
        return False

    def _later_cubes(self, scene: Scene) -> list[Played] | None:
        """None while the bot's own cube is missing."""
        fresh = scene.fresh(self.before)
        if self.cube in fresh:
            fresh.remove(self.cube)
        elif self.cube and self.cube not in scene.unsure_slots:
            return None
        return fresh

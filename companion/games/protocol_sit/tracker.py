"""Whether the cubes on the table can be trusted to stand for the game."""

from typing import Literal

from companion.games.protocol_sit.catching_up import could_be_playing
from companion.games.protocol_sit.inference import find_move, surplus
from companion.games.protocol_sit.judge import Glimpse, cubes_laid, own_cube
from companion.games.protocol_sit.rules.state import SERIES, State
from companion.games.protocol_sit.scene import Scene


def nothing_illegal(state: State, scene: Scene) -> bool:
    """Whether the table shows the position, or a legal move under way."""
    if cubes_laid(state, scene) > 1:
        return False
    if not state.round:
        return scene.units == state.units or find_move(state, None, scene.units) is not None
    cube = own_cube(state, scene)
    return could_be_playing(state, cube, scene.units) if cube else scene.matches(state)


class Tracker:
    """The referee takes a move from the cubes, or buzzes at one, only while the table is `in step`.

    The table is `behind` the game at set-up and after a move was tapped on a phone. Players may then catch
    up and make their next move in one go. After an undo, a restart or a tie there are cubes to `put back`,
    and the table must match the game exactly before any move counts.
    """

    def __init__(self, state: State) -> None:
        self.step: Literal["in step", "behind", "put back"] = "behind"
        self.supposed: Scene | None = None  # With no camera, this is what we assume is still lying there.
        self.glimpse: Glimpse | None = None
        self.blocked = False  # whether the camera has lost sight of the move being made
        self._matched = self._latest = state

    @property
    def in_step(self) -> bool:
        return self.step == "in step"

    def now_in_step(self, state: State) -> None:
        self.step, self.supposed, self._matched = "in step", None, state

    def moved(self, before: State, state: State, by_bot: bool, on_table: bool) -> None:
        self.glimpse, self._latest = None, state
        self.supposed = (self.supposed or Scene.of(before)) if by_bot else None
        self.step = "behind"
        if on_table:
            self.now_in_step(state)
        if before.round == SERIES < state.round:
            self.step, self.supposed = "put back", self.supposed or Scene(state.units, before.played)

    def undone(self, state: State) -> None:
        self.step, self.supposed = "put back", self.supposed or Scene.of(self._latest)
        self.glimpse, self._latest = None, state

    def compare(self, state: State, scene: Scene, colours_learnt: bool) -> None:
        """Notice when the table has come into step, and how far the move being made has got."""
        if not self.in_step and (scene.matches(state) or self._going_on(state, scene, colours_learnt)):
            self.now_in_step(state)
        if cubes_laid(state, scene) < 2:
            self.blocked = False
            if self.in_step and not scene.unsure:
                cube = own_cube(state, scene)
                self.glimpse = Glimpse(cube, scene.units) if cube or not state.round else None

    def _going_on(self, state: State, scene: Scene, colours_learnt: bool) -> bool:
        if self.step != "behind":
            return False
        if not state.round:
            missing = any(surplus(state.board, *pair) for pair in zip(state.units, scene.units, strict=True))
            return colours_learnt and not missing
        # If the cubes never caught up with a tapped move, their old places must not count as a new move.
        unmoved = not surplus(state.board, state.units[state.side], self._matched.units[state.side])
        return unmoved and nothing_illegal(state, scene)

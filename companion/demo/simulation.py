"""The simulated table: its things, its box, and the hand that moves the bots' cubes."""

import threading
import time
from collections.abc import Callable
from functools import partial

from companion.api.watching import Arrangement
from companion.camera.process import CameraProcess
from companion.demo.tabletop import Tabletop
from companion.table.table import Table
from hardware.mock import MockBox
from vision.reading import Sighting

_TRY_AGAIN = 15  # seconds, if the referee did not take a bot's move


class Simulation:
    """`camera` must have a `SimulatedSource`, which shows `tabletop`. Not for the table's thread."""

    def __init__(
        self, table: Table, camera: CameraProcess, box: MockBox, tabletop: Tabletop | None = None
    ) -> None:
        self.table, self.camera, self.box = table, camera, box
        self.tabletop = tabletop or Tabletop()
        self.version = 0
        self._lock = threading.Lock()
        self._stirred = threading.Event()
        self.sighting = Sighting()
        camera.listen(self._sighted)

    @property
    def wanted(self) -> Arrangement | None:
        match = self.table.snapshot.match
        return match.arrangement if match else None

    def change(self, how: Callable[[Tabletop], Tabletop]) -> None:
        with self._lock:
            if (changed := how(self.tabletop)) != self.tabletop:
                self.tabletop = changed
                self.version += 1
                self.camera.steer(changed)
                self._stirred.set()

    def arrange(self) -> None:
        if wanted := self.wanted:
            self.change(lambda tabletop: tabletop.arranged(wanted))

    def help_out(self) -> None:
        """From now on, set each new game up, and move the cubes for the bots."""
        self.table.call(lambda: self.table.watch(lambda _snapshot: self._stirred.set()))
        threading.Thread(target=self._help, name="demo", daemon=True).start()

    def _sighted(self, sighting: Sighting) -> None:
        self.sighting = sighting

    def _help(self) -> None:
        game = tried = None
        set_up = False
        while not self.camera.closed:
            self._stirred.clear()
            match = self.table.snapshot.match
            if match and match.id != game:
                game, set_up = match.id, False
                self.change(lambda tabletop: Tabletop(made=tabletop.made))
            if match and (wanted := match.arrangement):
                if wanted.for_bot and tried != self._situation():
                    tried = self._play_for_bot(wanted)
                elif wanted.sheet and not set_up:
                    self.arrange()
                elif wanted.bots_colours and not wanted.for_bot:
                    self.change(partial(Tabletop.arranged_for_bots, wanted=wanted))
                set_up = set_up or wanted.sheet is not None
            if not self._stirred.wait(_TRY_AGAIN):
                tried = None

    def _situation(self) -> object:
        match = self.table.snapshot.match
        return match and (match.id, match.undos, len(match.log), match.arrangement, self.version)

    def _play_for_bot(self, wanted: Arrangement) -> object:
        self.change(lambda tabletop: tabletop.arranged(wanted))
        situation = self._situation()
        self.camera.started()
        self.camera.catch_up()
        time.sleep(0.5 * self.table.parts.pace)
        if self.wanted == wanted and self._situation() == situation and not self.camera.closed:
            self.box.tap("table")
        return situation

"""Puts a table together from its parts, real or simulated."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

from companion.api.game import Shelf
from companion.api.registry import installed_games, known_sheets
from companion.base.child import share_one_heap
from companion.base.errors import BadInput
from companion.base.languages import load_languages
from companion.base.text import _
from companion.box import commands, power
from companion.box.address import local_name
from companion.box.dates import Dates
from companion.box.printouts import Printouts
from companion.box.speech import BoxSpeech
from companion.box.station import Station
from companion.camera.messages import StandIn
from companion.camera.process import CameraProcess
from companion.store.backups import Backups
from companion.store.database import Database
from companion.table.bots import BotProcess, Bots
from companion.table.catching_up import CatchingUp
from companion.table.loop import Loop
from companion.table.parts import NoCamera, TableParts
from companion.table.table import Table
from hardware.box import GpioBox
from hardware.cameras import Source
from web.app import create_app
from web.server import Server, listen


class RunningTable(ExitStack):
    """A running table. It closes `box` when it is closed itself.

    With no `source` there is no camera process at all, and so no photographs from phones either.
    """

    def __init__(
        self,
        data: Path,
        box: GpioBox,
        source: Source | StandIn | None,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        board: Path | None = None,
        clock: Callable[[], float] = time.monotonic,
        rng: Random | None = None,
        pace: float = 1,
        bots: Bots | None = None,
    ) -> None:
        super().__init__()
        share_one_heap()
        self.box = box
        board_game = next((game for game in installed_games() if game.takes_board), None)
        self.shelf = Shelf(data, board, board_game.id if board_game else "")
        self.printouts, self._dates = Printouts(), Dates(clock)
        with ExitStack() as opened:
            opened.callback(box.close)
            if not installed_games():
                raise BadInput(_("No game is installed. Install the companion again, with pip."))
            if board and board_game:
                board_game.sheets(self.shelf)  # A faulty file is refused now, not in front of guests.
            self._listener = opened.enter_context(listen(host, port))
            database = opened.enter_context(closing(Database(data)))
            self._backups = opened.enter_context(closing(Backups(database)))
            bots = opened.enter_context(closing(bots or BotProcess()))
            self.loop, sheets = Loop(clock), partial(known_sheets, self.shelf)
            self.camera = CameraProcess(source, self.loop.post, data, sheets) if source else None
            if self.camera:
                opened.callback(self.camera.close)
            camera = self.camera or NoCamera(self.loop.post)
            port = self._listener.getsockname()[1]
            self.station = opened.enter_context(closing(Station(data, box, self.camera, port)))
            self.loop.start()
            opened.callback(self.loop.close)
            self.table = Table(
                TableParts(
                    loop=self.loop,
                    database=database,
                    shelf=self.shelf,
                    box=box,
                    camera=camera,
                    bots=bots,
                    rng=rng or SystemRandom(),
                    pace=pace,
                    boot=_boot_id(),
                    wall=self._dates.now,
                    back_up=self._backups.soon,
                    power_off=power.power_off if commands.installed() else None,
                )
            )
            opened.callback(BoxSpeech(self.table, self.station.espeak).close)
            self.push(opened.pop_all())

    def serve(self, services: Sequence[object] = (), names: Collection[str] = ()) -> Server:
        """Start answering phones. `services` are for routes to find with `web.context.service`."""
        load_languages([game.blurb for game in installed_games()])
        ours = [self.station, self.camera, self.printouts, self._dates]
        self.app = create_app(self.table, [*services, *ours], [*names, local_name()])
        server = self.enter_context(closing(Server(self.app, self._listener, self.shelf.data)))
        self._backups.start()
        self.enter_context(closing(CatchingUp(self.table))).start()
        return server


def _boot_id() -> str:
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip()
    return ""

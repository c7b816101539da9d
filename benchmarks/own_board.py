"""From the tap to a count on the phone's page, on a board of 200 regions and 150 cubes, for five players.

The board is set up through the routes from simulated photographs. Each count is of a new position: by the
box's camera after Score, or with --phone from a 12-megapixel photograph, whose upload is over the loopback.
With --largest, the board has 400 regions and 300 cubes, and the greatest area that is allowed.
Memory is all the processes' proportional set size, so run it where no other Python shares the libraries.
"""

import argparse
import http.client
import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from benchmarks.live_table import report
from benchmarks.own_board_camera import Overhead
from companion.cli.serving import SWITCH_INTERVAL
from companion.cli.wiring import RunningTable
from companion.testing.bench import NAMES, cookie_of, seat_people
from hardware.cameras import Source
from hardware.mock import MockBox

DRAFT = "/own-board/set-up/" + "0" * 20


class Evening:
    def __init__(self, rig: RunningTable, folder: Path) -> None:
        self.rig, self.folder, self.port = rig, folder, rig.serve().port
        rig.table.call(lambda: seat_people(rig.table, NAMES[:5]))
        self.asked = self.wrong = self.regions = 0

    def send(self, path: str, body: Any = None) -> Any:
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        data = json.dumps(body) if isinstance(body, dict) else body
        connection.request(
            "GET" if body is None else "POST", path, data, {"Cookie": f"phone={cookie_of('Ana')}"}
        )
        response = connection.getresponse()
        text = response.read().decode()
        assert response.status == 200, text
        return text if body is None else json.loads(text)

    def upload(self, seed: int, path: str = "/photo") -> Any:
        return self.send(path, (self.folder / f"{seed}.jpg").read_bytes())

    def set_up(self, columns: int, rows: int) -> None:
        self.upload(0, f"{DRAFT}/photo")
        self.send(f"{DRAFT}/flatten", {})
        draft = self.upload(1, f"{DRAFT}/cubes")
        width, height = draft["board"]["shape"]
        regions = [
            {
                "name": f"r{n}",
                "rule": "majority",
                "points": [5, 3, 1],
                "outline": [
                    [int((n % columns + x) * width / columns), int((n // columns + y) * height / rows)]
                    for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))
                ],
            }
            for n in range(columns * rows)
        ]
        self.send(f"{DRAFT}/edit", {**draft, "editor": "", "name": "Map", "regions": regions})
        self.send(f"{DRAFT}/keep", {})

    def start(self) -> None:
        table = self.rig.table
        table.call(lambda: table.lobby.choose("own-board", {"mode": "board:map"}))
        table.call(table.lobby.start)
        self.send("/")

    @property
    def live(self) -> Any:
        return self.rig.table.snapshot.match.views[0].live

    def ask(self, name: str, **data: int) -> None:
        prompt = self.rig.table.snapshot.match.views[0].prompt
        self.send("/ask", {"seat": 0, "prompt": prompt, "name": name, "data": data})

    def timed(self, seed: int, tap: Callable[[], object]) -> float:
        began = time.monotonic()
        tap()
        while not self.live.count:
            assert time.monotonic() < began + 60, self.live.complaint
            time.sleep(0.01)
        assert 'id="checking"' in self.send("/")
        taken, count = time.monotonic() - began, self.live.count
        assert count.source != "taps", self.rig.camera.fault
        laid = Counter(map(tuple, json.loads((self.folder / str(seed)).read_text())))
        colours = [swatch.name.english for swatch in self.live.board.swatches]
        true = {name: tuple(laid[name, colour] for colour in colours) for name in count.cubes}
        self.wrong += sum(true[name] != count.cubes[name] for name in true.keys() - count.questions)
        self.asked, self.regions = self.asked + len(count.questions), self.regions + len(true)
        self.ask("cancel")
        return 1000 * taken


class Memory:
    """The most that this process and its children take together."""

    def __init__(self) -> None:
        self.most = 0.0
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while us := psutil.Process():
            with suppress(psutil.Error):
                self.most = max(self.most, sum(p.memory_full_info().pss for p in (us, *us.children())) / 1e6)
            time.sleep(0.1)

    def within_limit(self, when: str) -> bool:
        most, self.most = self.most, 0
        return report(f"memory {when}", most, 300, " MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--counts", type=int, default=10)
    parser.add_argument("--largest", action="store_true")
    parser.add_argument("--phone", action="store_true")
    arguments = parser.parse_args()
    board = (25, 16, 30, 300) if arguments.largest else (20, 10, 32, 150)
    seeds, scratch, waits = range(2, arguments.counts + 2), tempfile.TemporaryDirectory(), []
    folder, numbers = Path(scratch.name), map(str, (*board, seeds.stop))
    subprocess.run([sys.executable, "-m", "benchmarks.own_board_scenes", folder, *numbers], check=True)
    sys.setswitchinterval(SWITCH_INTERVAL)
    with RunningTable(folder, MockBox(), Source("none") if arguments.phone else Overhead(folder)) as rig:
        rig.camera.started()
        evening, memory = Evening(rig, folder), Memory()
        evening.set_up(*board[:2])
        met = memory.within_limit("during the set-up")
        evening.start()
        time.sleep(5)  # Players take longer than this to put a cube down.
        for seed in seeds:
            if not arguments.phone:
                rig.camera.steer(seed)
                rig.camera.catch_up()
            tap = partial(evening.upload, seed) if arguments.phone else partial(evening.ask, "score")
            waits.append(evening.timed(seed, tap))
        met &= memory.within_limit("during the game")
    print(f"Median {statistics.median(waits):.0f} ms; {evening.asked} of {evening.regions} regions asked")
    met &= report("the longest", max(waits), 1000, " ms") & report("wrong counts", evening.wrong, 0)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())

"""How long a board with no markers takes to find, beside the usual recipe on a marked sheet.

    python -m benchmarks.finding --baseline baseline.py

The pictures are rendered at the camera's size. The times are of the processor, on one thread.
"""

import argparse
import runpy
import statistics
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import cv2

from companion.printing.kit import sheets_file
from companion.printing.sheet import Page
from tests.vision import boards, tables
from vision.locate import NotLocated, locate, track
from vision.pyramid import Pyramid
from vision.unmarked import prepare

PIXELS = (1640, 1232)
PICTURES = 5
TARGET = 10  # times the baseline's


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--baseline", required=True, help="the script with the usual recipe")
    recipe = runpy.run_path(parser.parse_args().baseline)["read"]
    cv2.setNumThreads(1)
    sheet = tables.sheet("dr2d")
    sheets = sheets_file([Page(sheet=sheet)], "")["sheets"]
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000))
    marked = tables.shoot(tables.paper(sheet), *tables.scatter("dr2d", 0)[0], pixels=PIXELS)
    absent = boards.shoot(boards.map_of(99), pixels=PIXELS)

    times: dict[str, list[float]] = {}
    for seed in range(PICTURES):
        reference = boards.reference(artwork := boards.map_of(seed))
        shoot = partial(boards.shoot, artwork, *boards.BLOCKS, pixels=PIXELS, roll=70 * seed, tilt=6 * seed)
        image, nudged, turned = shoot(), shoot(at=(2, 1)), shoot(at=(15, 5), turn=30)
        times.setdefault("preparing the board, once", []).append(_ms(partial(prepare, reference)))
        pose = locate(image, [reference])
        assert track(Pyramid(nudged), pose) and track(Pyramid(turned), pose)
        work: dict[str, Callable[[], object]] = {
            "baseline": partial(recipe, marked, sheets, detector),
            "finding": partial(locate, image, [reference]),
            "tracking, unmoved": partial(track, Pyramid(image), pose),
            "tracking a nudge": partial(track, Pyramid(nudged), pose),
            "tracking a turn": partial(track, Pyramid(turned), pose),
            "refusing another board": partial(locate, absent, [reference]),
        }
        for name, job in work.items():
            times.setdefault(name, []).append(_ms(job))
    medians = {name: statistics.median(each) for name, each in times.items()}
    for name, ms in medians.items():
        print(f"{name:26} {ms:6.1f} ms, {ms / medians['baseline']:5.2f} of the baseline")
    print(f"target for finding: {TARGET}")
    return 0 if medians["finding"] <= TARGET * medians["baseline"] else 1


def _ms(job: Callable[[], object]) -> float:
    start = time.process_time()
    with suppress(NotLocated):
        job()
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    sys.exit(main())

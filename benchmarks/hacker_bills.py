"""Counting bills: python -m benchmarks.hacker_bills [--pictures 100] [--seed 1000]

Half of the pictures hold 20 bills, and a quarter were printed in grey. The seeds below 1000 served to
build the reader.
"""

import argparse
import statistics
import sys
import time

import cv2

from benchmarks.live_table import report
from tests.games.hacker.pictures import seeded
from vision.cards import read_cards


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=int, default=100, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000)
    options, times, met = parser.parse_args(), [], []
    cv2.setNumThreads(1)
    for covered in (False, True):
        wrong = asked = 0
        for seed in range(options.seed, options.seed + options.pictures):
            picture, markers = seeded(seed, covered)
            start = time.process_time()
            cards = read_cards(picture)
            times.append(1000 * (time.process_time() - start))
            silent = not cards.unreadable and (covered or cards.ids != markers)
            wrong += silent or bool(set(cards.ids) - set(markers))
            asked += bool(cards.unreadable)
        kind = "with one bill covered" if covered else "with every marker clear"
        print(f"{options.pictures} pictures {kind}: {asked} bring a question")
        met.append(report("  wrong counts with no question", wrong, 0))
        if not covered:
            met.append(report("  needless questions", 100 * asked / options.pictures, 5, "%"))
    print(f"a 1640 x 1232 picture takes {statistics.median(times):.0f} ms of one core (median)")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())

"""With SLOW_PHONE=SEED, Chromium's processes stand still now and then, so that frames and taps come late.

A test that looks at a page before it is drawn then fails at will, and not once in a hundred runs.
"""

import os
import threading
from contextlib import contextmanager, suppress
from random import Random

import psutil

SEED = os.environ.get("SLOW_PHONE")
_PAUSES = (0.02, 0.05, 0.1, 0.3)  # seconds


def _pause_until(over):
    rng = Random(SEED)
    while not over.wait(rng.random() / 10):
        with suppress(psutil.NoSuchProcess):
            ours = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
            working = [each for each in ours if "--type=zygote" not in " ".join(each.cmdline())]
            paused = rng.choice(working)
            paused.suspend()
            over.wait(rng.choice(_PAUSES))
            paused.resume()


@contextmanager
def slowed():
    over = threading.Event()
    pausing = threading.Thread(target=_pause_until, args=[over])
    pausing.start()
    try:
        yield
    finally:
        over.set()
        pausing.join()

import time


class Clock:
    """Runs like the real one, and can be pushed forward."""

    def __init__(self):
        self.ahead = 1000.0

    def __call__(self):
        return time.monotonic() + self.ahead


def until(condition, timeout=20):
    """The condition's first true value."""
    end = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.002)
    return value

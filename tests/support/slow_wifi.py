"""With SLOW_WIFI=SEED, requests, answers and live updates are held up, so that they overtake each other.

A page or a test that counts on their usual order then fails at will, and not once in a hundred runs.
"""

import os
import time
from random import Random

from web.connection import WRITE

SEED = os.environ.get("SLOW_WIFI")
_DELAYS = (0, 0, 0, 0.05, 0.15, 0.4)  # seconds


def slowed(wsgi_app):
    rng = Random(SEED)

    def hold_up():
        time.sleep(rng.choice(_DELAYS))

    def answer(environ, start_response):
        if not (write := environ.get(WRITE)):  # Flask's test client needs no Wi-Fi.
            return wsgi_app(environ, start_response)
        environ[WRITE] = lambda update: hold_up() or write(update)
        hold_up()
        body = wsgi_app(environ, start_response)
        hold_up()
        return body

    return answer

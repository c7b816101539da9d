"""Answers Android's test for the internet, which the hotspot's name server sends here.

While mobile data works, Android sends nothing over a Wi-Fi that fails the test, and asks about it only if it
was joined by hand. One that passes over http alone has "limited connectivity": Android then always asks, and
uses it after one tap. An iPhone needs none of this, so Apple's test is left unanswered.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_PATHS = ("/generate_204", "/gen_204")


def answering_probes(app: WSGIApplication) -> WSGIApplication:
    """In front of the app, which refuses every host name but its own."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("PATH_INFO") not in _PATHS:
            return app(environ, start_response)
        start_response("204 No Content", [])
        return []

    return answer

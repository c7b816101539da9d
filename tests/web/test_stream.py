import threading
import time
from contextlib import ExitStack

from waitress.trigger import trigger

from companion.testing.bench import phone_of
from tests.support.browser import PATIENCE
from tests.support.resistance import YES, voting
from tests.support.wire import next_update, post, send
from web.screens import Screens
from web.stream import MAX_STREAMS, Streams


def test_a_stream_begins_with_everything_then_sends_only_what_changed(serve):
    served = serve()
    served.begin(voting())
    with send(served.port, "Bo", "/events") as stream:
        assert set(next_update(stream)["parts"]) == {"files", "news", "lesson", "stage", "log", "people"}
        served.table.call(lambda: None)
        post(
            served.port, "Ana", "/move", seat=0, prompt=served.table.snapshot.match.views[0].prompt, move=YES
        )
        assert set(next_update(stream)["parts"]) == {"stage"}


def test_an_open_stream_loses_a_seat_that_has_moved(serve):
    served = serve()
    served.begin(voting())
    post(served.port, "new phone", "/claim", person=3)
    with send(served.port, "Cy", "/events") as stream:
        assert 'data-seat="2"' in next_update(stream)["parts"]["stage"]
        post(served.port, "Cy", "/claim/answer", claim=1, approve=True)
        assert 'id="join"' in next_update(stream)["parts"]["stage"]


def test_a_phone_whose_seat_is_asked_for_must_connect_again_to_count_as_there(serve, monkeypatch):
    monkeypatch.setattr("web.stream.HEARTBEAT", 0.05)
    served = serve()
    served.begin(voting())
    with send(served.port, "Cy", "/events") as stream:
        next_update(stream)
        post(served.port, "new phone", "/claim", person=3)
        assert not served.table.snapshot.claims[0].holder_answers
        stream.read()
    with send(served.port, "Cy", "/events"):
        served.settle()
        assert served.table.snapshot.claims[0].holder_answers


def test_the_stream_after_the_last_is_refused_politely_until_a_phone_goes(serve):
    served = serve()
    with ExitStack() as phones:
        streams = [phones.enter_context(send(served.port, f"n{n}", "/events")) for n in range(MAX_STREAMS)]
        assert {stream.status for stream in streams} == {200}
        with send(served.port, "one more", "/events") as refused:
            assert (refused.status, refused.headers["Retry-After"]) == (503, "10")
            assert b"as many screens as it can serve" in refused.read()
        assert post(served.port, "n0", "/join", name="Ana")[0] == 200

        streams[5].close()
        end = time.monotonic() + PATIENCE
        while phones.enter_context(send(served.port, "one more", "/events")).status != 200:
            assert time.monotonic() < end
            served.table.wait(served.table.snapshot, 0.1)


def test_a_page_that_cannot_be_drawn_ends_that_stream_and_no_other(serve, monkeypatch, caplog):
    served = serve()
    parts = Screens.parts

    def failing(screens, seen, viewer, *rest):
        if seen.evening.people and viewer.phone == phone_of("Bo"):
            raise RuntimeError("on purpose")
        return parts(screens, seen, viewer, *rest)

    monkeypatch.setattr(Screens, "parts", failing)
    with send(served.port, "Bo", "/events") as unlucky, send(served.port, "Ana", "/events") as other:
        assert next_update(unlucky) and next_update(other)
        post(served.port, "Ana", "/join", name="Ana")
        assert 'id="lobby"' in next_update(other)["parts"]["stage"]
        assert b"event: update" not in unlucky.read()
    served.close()
    assert "on purpose" in caplog.text
    caplog.clear()


def test_a_phone_that_stops_reading_loses_its_stream_and_holds_up_nobody(serve):
    served = serve()
    redrawer = next(
        each for each in served.rig.app.extensions["services"] if isinstance(each, Streams)
    ).redrawer
    with send(served.port, "Bo", "/events") as stalled:
        next_update(stalled)
        [page] = redrawer._pages
        with send(served.port, "Ana", "/events") as other:
            next_update(other)
            for _ in range(200):  # More than the network's buffers hold.
                redrawer.send(page, b":" * 200_000 + b"\n\n")
            assert page.ended.is_set()
            post(served.port, "Ana", "/join", name="Ana")
            assert 'id="lobby"' in next_update(other)["parts"]["stage"]
        assert b"event: update" not in stalled.read()


def test_the_server_closes_cleanly_while_a_last_answer_wakes_its_loop(serve, monkeypatch):
    served, pull = serve(), trigger._physical_pull
    loop = [thread for thread in threading.enumerate() if thread.name == "web"][-1]

    def after_another_pull(self):
        pull(self)
        loop.join(0.2)  # This is long enough for a loop that would close the pipe to do so.
        pull(self)

    monkeypatch.setattr(trigger, "_physical_pull", after_another_pull)
    served.close()
    assert not loop.is_alive()

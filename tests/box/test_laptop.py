from array import array
from itertools import pairwise
from types import SimpleNamespace

import pytest

from hardware import laptop
from hardware.laptop import LaptopBox
from hardware.signals import Note
from hardware.speaker import Loudspeaker
from tests.hardware.waiting import until
from tests.support.wire import send


@pytest.fixture
def served(serve):
    return serve(box=LaptopBox)


def test_the_speaker_plays_the_pitch_across_buffers_and_then_silence():
    speaker = SimpleNamespace(hertz=440)
    wave = Loudspeaker.wave(speaker)
    next(wave)
    second = array("h", b"".join(wave.send(882) for _ in range(50)))
    assert sum(a > b for a, b in pairwise(second)) == 440
    speaker.hertz = 0
    assert wave.send(100) == bytes(200)


def test_the_tables_sounds_reach_the_speaker(served, monkeypatch):
    speaker = SimpleNamespace(hertz=0, close=lambda: None)
    monkeypatch.setattr(laptop, "Loudspeaker", lambda: speaker)
    served.box.open_speaker()
    sound = served.box.play([Note(880, 600)])
    until(lambda: speaker.hertz == 880)
    sound.cancel()
    until(lambda: speaker.hertz == 0)
    assert served.box.parts == {"buzzer"}


@pytest.mark.parametrize(
    ("address", "host", "status"),
    [("127.0.0.1", "localhost", 200), ("203.0.113.5", "localhost", 403), ("127.0.0.1", "table.test", 403)],
)
def test_only_the_laptop_itself_has_keys(served, address, host, status):
    client, sender = (
        served.rig.app.test_client(),
        {"headers": {"Host": host}, "environ_base": {"REMOTE_ADDR": address}},
    )
    assert client.post("/box/keys", json={"down": []}, **sender).status_code == status
    assert ("keys.js" in client.get("/screen", **sender).text) == (status == 200)


def test_the_phones_stand_in_again_once_the_screen_has_gone(served):
    send(served.port, "screen", "/box/keys", {"down": []}).close()
    served.until(lambda seen: seen.box_parts == {"table", "bank", "undo"})
    served.clock.skip(60)
    assert served.table.snapshot.box_parts == set()


@pytest.mark.browser
def test_keys_on_the_shared_screen_press_and_release_the_buttons(served, chromium):
    presses = []
    served.box.listen(presses.append)
    with chromium.new_context() as context:
        screen = context.new_page()
        screen.goto(f"http://127.0.0.1:{served.port}/screen")
        screen.keyboard.press("Control+b")
        for key in "tBu":
            screen.keyboard.press(key)
        until(lambda: sum(press.kind == "up" for press in presses) == 3)
    assert [press.button for press in presses if press.kind == "down"] == ["table", "bank", "undo"]

import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, Source, open_camera, usb, v4l2

SCENE = cv2.resize(np.random.default_rng(1).integers(0, 255, (24, 32, 3), np.uint8), (320, 240))


def damaged(picture, at):
    """As it decodes when the bus has dropped a packet of its JPEG."""
    jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
    start = int(len(jpeg) * at)
    return cv2.imdecode(np.frombuffer(jpeg[:start] + jpeg[start + 3000 :], np.uint8), cv2.IMREAD_COLOR)


class Webcam:
    """Films the time, 30 times a second, and keeps the oldest frames when nobody takes them."""

    def __init__(self):
        self.now, self.next, self.queue, self.taken = 0.0, 0.0, [], None
        self.plugged, self.free, self.spoiled, self.opened, self.controls = True, True, 0, [], []
        self.shows, self.first = lambda: SCENE, []

    def open(self, index, backend):
        self.opened.append(index)
        return self

    def isOpened(self):
        return self.free

    def set(self, name, value):
        return True

    def grab(self):
        while self.next <= self.now or not self.queue:
            self.now = max(self.now, self.next)
            self.queue = [*self.queue, self.next][:2]
            self.next += 1 / 30
        self.taken = self.queue.pop(0)
        return self.plugged

    def retrieve(self):
        self.spoiled -= 1
        return (
            (False, None) if self.spoiled >= 0 else (True, self.first.pop(0) if self.first else self.shows())
        )

    def release(self):
        self.free = True


@pytest.fixture
def webcam(monkeypatch, tmp_path):
    for number, name, bus, index in [
        (0, "unicam", "platform", 0),
        (10, "HD Webcam", "usb", 0),
        (9, "HD Webcam", "usb", 1),
    ]:
        node = tmp_path / f"video{number}"
        (node / "device").mkdir(parents=True)
        (node / "device/subsystem").symlink_to(tmp_path / bus)
        (node / "name").write_text(f"{name}\n")
        (node / "index").write_text(f"{index}\n")
    fake = Webcam()
    monkeypatch.setitem(sys.modules, "picamera2", None)
    monkeypatch.setattr(usb, "_SYSTEM", tmp_path)
    monkeypatch.setattr(usb, "time", SimpleNamespace(monotonic=lambda: fake.now))
    monkeypatch.setattr(cv2, "VideoCapture", fake.open)
    monkeypatch.setattr(v4l2, "set_control", lambda device, *control: fake.controls.append(control))
    monkeypatch.setattr(v4l2, "takes_pictures", lambda device: None)
    return fake


def test_the_webcam_is_found_among_the_pis_other_devices_and_set_up(webcam):
    assert open_camera(Source(mains=60)).name == "HD Webcam, 320×240"
    assert webcam.opened == [10]
    assert webcam.controls == [(v4l2.MAINS, 2), (v4l2.AUTOFOCUS, 1), (v4l2.AUTOFOCUS, 0)]


def test_frames_are_fresh_and_ten_a_second(webcam):
    camera = open_camera(Source("usb"))
    webcam.now += 5
    asked = webcam.now
    camera.read()
    assert webcam.taken >= asked
    for _ in range(20):
        camera.read()
    assert webcam.now - asked == pytest.approx(2, abs=0.1)


def test_one_damaged_frame_is_skipped_and_an_unplugged_camera_is_reported(webcam):
    camera = open_camera(Source("usb"))
    webcam.spoiled = 1
    assert camera.read().shape == SCENE.shape
    webcam.plugged = False
    with pytest.raises(CameraError, match="sends no pictures"):
        camera.read()


def test_a_webcam_in_use_a_wrong_number_and_a_metadata_node(webcam):
    webcam.free = False
    for source, fault in [(Source(), "busy"), (Source("usb", 3), "missing"), (Source("usb", 9), "missing")]:
        with pytest.raises(CameraError) as caught:
            open_camera(source)
        assert caught.value.fault == fault


def test_a_frame_that_decodes_wrongly_is_never_passed_on_and_a_real_change_is(webcam):
    camera = open_camera(Source("usb"))
    for places in ([0.1], [0.8], [0.3, 0.6]):
        webcam.first = [damaged(SCENE, at) for at in places]
        assert (camera.read() == SCENE).all()
    webcam.shows = lambda: SCENE[::-1]
    assert (camera.read() == SCENE[::-1]).all()


@pytest.mark.parametrize(("sharp_after", "locked"), [(6, True), (60, False)])
def test_focus_is_locked_only_once_the_lens_has_stopped(webcam, sharp_after, locked):
    webcam.shows = lambda: (
        SCENE if webcam.now > sharp_after else cv2.blur(SCENE, (3 + int(webcam.now) % 3 * 6,) * 2)
    )
    open_camera(Source("usb"))
    assert ((v4l2.AUTOFOCUS, 0) in webcam.controls) == locked
    assert webcam.now > 7


def test_a_webcam_that_was_plugged_in_comes_before_a_laptops_own(webcam, tmp_path):
    (tmp_path / "video0/device/subsystem").unlink()
    (tmp_path / "video0/device/subsystem").symlink_to(tmp_path / "usb")
    (tmp_path / "video0/removable").write_text("fixed\n")
    open_camera(Source("usb"))
    assert webcam.opened == [10]

import sys
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from hardware.cameras import CameraError, Source, open_camera, usb, v4l2


class Webcam:
    """Films the time, 30 times a second, and keeps the oldest frames when nobody takes them."""

    def __init__(self):
        self.now, self.next, self.queue, self.taken = 0.0, 0.0, [], None
        self.plugged, self.free, self.spoiled, self.opened, self.controls = True, True, 0, [], []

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
        return (False, None) if self.spoiled >= 0 else (True, np.zeros((4, 4, 3), np.uint8))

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
    return fake


def test_the_webcam_is_found_among_the_pis_other_devices_and_set_up(webcam):
    assert open_camera(Source(mains=60)).name == "HD Webcam"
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
    assert camera.read().shape == (4, 4, 3)
    webcam.plugged = False
    with pytest.raises(CameraError, match="sends no pictures"):
        camera.read()


def test_a_webcam_in_use_and_a_wrong_number(webcam):
    webcam.free = False
    for source, fault in [(Source(), "busy"), (Source("usb", 3), "missing")]:
        with pytest.raises(CameraError) as caught:
            open_camera(source)
        assert caught.value.fault == fault

import builtins
import pickle
import sys

import pytest

from hardware.cameras import CameraError, Source, open_camera, usb
from tests.hardware.cameras.fake_picamera2 import BLUE, Module, module_for


@pytest.fixture
def plug(monkeypatch, tmp_path):
    monkeypatch.setattr(usb, "_SYSTEM", tmp_path)

    def plug(*modules, **options):
        monkeypatch.setitem(sys.modules, "picamera2", module_for(*modules, **options))
        return next(iter(modules), None)

    return plug


def fault(source):
    with pytest.raises(CameraError) as caught:
        open_camera(source)
    return pickle.loads(pickle.dumps(caught.value))


@pytest.mark.parametrize("model", ["ov5647", "imx219", "imx708", "imx708_wide_noir", "imx477", "imx519"])
def test_each_module_gives_its_whole_view_in_opencvs_colours(plug, model):
    module = plug(Module(model))
    camera = open_camera(Source())
    for _ in range(10):  # more than there are buffers
        picture = camera.read()
    fake, (height, width, _) = module.camera, picture.shape
    whole = max(fake.modes.values())
    assert fake.modes[fake.mode] == whole
    assert width / height == pytest.approx(whole[0] / whole[1], rel=0.005)
    assert 1_200_000 < width * height <= 2_100_000
    assert (tuple(picture[0, 0]), camera.name, fake.config["queue"], fake.held) == (
        BLUE,
        "{}, {}×{}".format(model, *fake.mode),
        False,
        0,
    )
    camera.close()
    assert not module.busy


@pytest.mark.parametrize(("mains", "period"), [(50, 10_000), (60, 8333)])
def test_exposure_is_locked_at_whole_flickers_until_it_is_metered_again(plug, mains, period):
    module = plug(Module(light=52_000, colour=(1.6, 2.4)))
    camera, fake = open_camera(Source("pi", mains=mains)), module.camera
    assert (fake.controls["AeFlickerMode"], fake.controls["AeFlickerPeriod"]) == (1, period)

    def locked_at(light, colour):
        assert fake.exposure % period == 0
        assert (fake.exposure * fake.gain, *fake.colour) == pytest.approx((light, *colour), rel=0.02)

    locked_at(52_000, (1.6, 2.4))
    module.light, module.colour = 200_000, (1.2, 3.0)
    for _ in range(20):
        camera.read()
    locked_at(52_000, (1.6, 2.4))
    camera.meter()
    locked_at(200_000, (1.2, 3.0))


def test_daylight_keeps_its_short_exposure(plug):
    module = plug(Module(light=6000))
    open_camera(Source())
    assert module.camera.exposure * module.camera.gain == pytest.approx(6000, rel=0.02)


def test_focus_is_found_and_held_and_a_failed_search_keeps_the_old_one(plug):
    module = plug(Module(sharp_at=2.5))
    camera = open_camera(Source())
    assert (module.camera.controls["AfMode"], module.camera.lens) == (0, 2.5)
    module.sharp_at = None
    camera.meter(focus=True)
    assert (module.camera.controls["AfMode"], module.camera.lens) == (0, 2.5)


def test_controls_that_a_module_lacks_are_not_set(plug):
    plug(Module("imx296", lacks=("AeFlickerMode", "AeFlickerPeriod", "ColourGains", "AwbEnable")))
    assert open_camera(Source()).read().ndim == 3


@pytest.mark.parametrize("no_camera", [RuntimeError, IndexError])
@pytest.mark.parametrize("source", [Source(), Source("pi"), Source("usb")])
def test_a_missing_camera(plug, no_camera, source):
    plug(no_camera=no_camera)
    assert fault(source).fault == "missing"


def test_a_webcam_that_libcamera_lists_is_not_taken_for_a_module(plug):
    webcam = Module("HD Webcam", id="/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.2:1.0-046d:0825")
    plug(webcam, Module("imx219"), Module("imx477"))
    assert [open_camera(Source("pi", number)).name[:6] for number in (None, 1)] == ["imx219", "imx477"]
    assert fault(Source("pi", 2)).fault == "missing"


def test_a_busy_camera(plug):
    plug(Module(busy=True))
    assert fault(Source()).fault == "busy"


def test_a_capture_that_never_returns_is_given_up_and_the_camera_opens_again(plug):
    module = plug(Module())
    camera = open_camera(Source())
    module.loose = True
    with pytest.raises(CameraError, match="sends no pictures"):
        camera.read()
    camera.close()
    assert fault(Source()).fault == "silent"
    module.loose = False
    assert open_camera(Source()).read().ndim == 3


def test_a_picamera2_broken_by_numpy_is_told_from_a_missing_one(plug, monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    assert str(fault(Source("pi"))) == "picamera2 is not installed."
    real_import = builtins.__import__

    def broken(name, *rest):
        if name == "picamera2":
            raise ValueError("numpy.dtype size changed")
        return real_import(name, *rest)

    monkeypatch.setattr(builtins, "__import__", broken)
    error = fault(Source())
    assert (error.fault, error.detail) == (
        "software",
        "picamera2 cannot be loaded: numpy.dtype size changed.",
    )


def test_a_camera_that_is_switched_off_is_not_touched(plug):
    module = plug(Module())
    assert (fault(Source("none")).fault, module.camera) == ("off", None)

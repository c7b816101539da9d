"""A stand-in for picamera2, with the habits of its picamera2.py, request.py and controls.py."""

from dataclasses import dataclass, field
from types import SimpleNamespace

import numpy as np
import pytest

# Each mode's size, and the part of the sensor that it sees.
SENSORS = {
    "ov5647": {
        (640, 480): (2560, 1920),
        (1296, 972): (2592, 1944),
        (1920, 1080): (1928, 1080),
        (2592, 1944): (2592, 1944),
    },
    "imx219": {
        (640, 480): (1280, 960),
        (1640, 1232): (3280, 2464),
        (1920, 1080): (1920, 1080),
        (3280, 2464): (3280, 2464),
    },
    "imx708": {(1536, 864): (3072, 1728), (2304, 1296): (4608, 2592), (4608, 2592): (4608, 2592)},
    "imx477": {
        (1332, 990): (2664, 1980),
        (2028, 1080): (4056, 2160),
        (2028, 1520): (4056, 3040),
        (4056, 3040): (4056, 3040),
    },
    "other": {
        (1280, 720): (2560, 1440),
        (1920, 1080): (3840, 2160),
        (2328, 1748): (4656, 3496),
        (4656, 3496): (4656, 3496),
    },
}
LATENCY = 4  # frames before a control takes effect
BLUE = (255, 0, 0)


@dataclass
class Module:
    """A camera on the ribbon, and the room that it sees."""

    model: str = "imx708"
    id: str = "/base/soc/i2c0mux/i2c@1/imx708@1a"
    light: float = 52_000  # the exposure times the gain that the room needs
    colour: tuple = (1.6, 2.4)
    sharp_at: float | None = 2.5
    busy: bool = False
    loose: bool = False  # no frames arrive
    lacks: tuple = ()
    camera: "Picamera2 | None" = field(default=None, repr=False)


def module_for(*modules, no_camera=RuntimeError):
    """What `import picamera2` gives. Versions differ in how they say that there is no camera."""
    bound = type("Picamera2", (Picamera2,), {"modules": list(modules), "no_camera": no_camera})
    return SimpleNamespace(Picamera2=bound)


class Picamera2:
    @classmethod
    def global_camera_info(cls):
        return [{"Model": each.model, "Id": each.id, "Num": n} for n, each in enumerate(cls.modules)]

    def __init__(self, camera_num=0):
        if camera_num >= len(self.modules):
            raise self.no_camera("No camera number 0 found")
        self.module = self.modules[camera_num]
        if self.module.busy:
            raise RuntimeError("Camera __init__ sequence did not complete.")
        self.module.busy, self.module.camera = True, self
        self.modes = SENSORS.get(self.module.model.partition("_")[0], SENSORS["other"])
        names = ["AeEnable", "AeFlickerMode", "AeFlickerPeriod", "AwbEnable", "ColourGains", "ExposureTime"]
        names += [
            "FrameDurationLimits",
            *(["AfMode", "AfTrigger", "LensPosition"] * ("708" in self.module.model)),
        ]
        self.camera_controls = {name: (0, 1, None) for name in names if name not in self.module.lacks}
        self.camera_controls["AnalogueGain"] = (1.0, 16.0, None)
        self.controls, self.pending = {}, []
        self.exposure, self.gain, self.colour, self.lens = 1000, 1.0, (1.0, 1.0), 1.0
        self.config, self.started, self.frames, self.held, self.jobs = None, False, 0, 0, 0

    @property
    def sensor_modes(self):
        assert not self.started, "Reading the modes configures the camera."
        return [{"size": size, "crop_limits": (0, 0, *seen)} for size, seen in self.modes.items()]

    def create_video_configuration(self, main=None, buffer_count=6, controls=None, queue=True, sensor=None):
        return {
            "main": {"format": "XBGR8888", "size": (1280, 720), **(main or {})},
            "controls": {"FrameDurationLimits": (33333, 33333), **(controls or {})},
            "buffer_count": buffer_count,
            "queue": queue,
            "sensor": sensor or {},
        }

    def configure(self, config):
        if type(config["main"]["size"]) is not tuple:
            raise RuntimeError("size in main stream should be (width, height)")
        wanted = config["sensor"].get("output_size", config["main"]["size"])
        self.mode = min(self.modes, key=lambda size: abs(size[0] - wanted[0]) + abs(size[1] - wanted[1]))
        self.config, self.pending = config, []
        self.set_controls(config["controls"])

    def set_controls(self, controls):
        for name in controls:
            if name not in self.camera_controls:
                raise RuntimeError(f"Control {name} is not advertised by libcamera")
        self.pending.append((self.frames + LATENCY * self.started, controls))

    def start(self):
        if not self.config:
            raise RuntimeError("Camera has not been configured")
        self.started = True

    def capture_metadata(self, wait=None):
        self._frame(wait)
        metadata = {"ExposureTime": self.exposure, "AnalogueGain": self.gain, "ColourGains": self.colour}
        metadata["LensPosition"] = self.lens
        return {name: value for name, value in metadata.items() if name in self.camera_controls}

    def capture_request(self, wait=None, flush=None):
        self._frame(wait)
        self.held += 1
        return SimpleNamespace(make_array=self._array, release=self._release)

    def autofocus_cycle(self, wait=None):
        self.set_controls({"AfMode": 1, "AfTrigger": 0})
        for frame in range(100):  # with no phase detection, at ten frames a second
            if frame > 10 * wait:
                raise TimeoutError
            self._frame(wait)
        self.lens = self.module.sharp_at or 12.0
        return self.module.sharp_at is not None

    def cancel_all_and_flush(self):
        self.jobs = 0

    def close(self):
        if self.jobs:
            pytest.fail("Stopping waits for ever behind a capture that was never cancelled.")
        self.started = self.module.busy = False

    def _release(self):
        self.held -= 1

    def _array(self, name):
        width, height = self.config[name]["size"]
        pixel = {"RGB888": BLUE, "BGR888": BLUE[::-1], "XBGR8888": (*BLUE[::-1], 255)}[
            self.config[name]["format"]
        ]
        return np.broadcast_to(np.array(pixel, np.uint8), (height, width, len(pixel)))

    def _frame(self, wait):
        if self.module.loose or self.jobs or not self.started or self.held >= self.config["buffer_count"]:
            self.jobs += 1
            if wait is None or wait is True:
                pytest.fail("This capture would never return.")
            raise TimeoutError
        self.frames += 1
        while self.pending and self.pending[0][0] < self.frames:
            self.controls |= self.pending.pop(0)[1]
        self._expose(self.controls)

    def _expose(self, controls):
        """Exposure goes half of the way with each frame, and white balance 5%. Zero means automatic."""
        total = (self.exposure * self.gain + self.module.light) / 2
        self.exposure = controls.get("ExposureTime") or round(min(total, 26_000))
        self.gain = controls.get("AnalogueGain") or min(max(total / self.exposure, 1), 16)
        if controls.get("AwbEnable", True):
            self.colour = tuple(
                0.95 * a + 0.05 * b for a, b in zip(self.colour, self.module.colour, strict=True)
            )
        else:
            self.colour = controls.get("ColourGains", self.colour)
        if controls.get("AfMode") == 0:
            self.lens = controls.get("LensPosition", self.lens)

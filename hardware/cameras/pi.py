"""Raspberry Pi camera modules, through picamera2."""

import contextlib
from collections import deque
from collections.abc import Iterator
from typing import Any

from hardware.cameras.source import FRAMES_A_SECOND, CameraError, Picture, Source

# The smallest mode of each sensor that sees its whole field. Left to choose, picamera2 may crop.
_FULL_VIEW = {
    "ov5647": (1296, 972),  # Module 1
    "imx219": (1640, 1232),  # Module 2
    "imx708": (2304, 1296),  # Module 3
    "imx477": (2028, 1520),  # High Quality
}
_MAX_PIXELS = 2_100_000
_FRAME_WAIT = 3.0
_FOCUS_WAIT = 15.0  # Without phase detection, one search takes 6 to 8 s, and it may start again.
_LATENCY = 6  # frames before a new control shows in the picture
# White balance closes 5% of its gap with each frame, so half of it in this many. What it has moved in them is
# therefore what it still has to go.
_HALF_WAY = 14
_SETTLED = 0.01
_MAX_SETTLING = 120  # frames
_MANUAL = 0  # AfMode


class PiCamera:
    def __init__(self, source: Source) -> None:
        self._flicker = round(1_000_000 / (2 * source.mains))
        self._camera, self.name = _open(source.number)
        try:
            with self._guarded():
                self._start()
            self.meter(focus=True)
        except CameraError:
            self.close()
            raise

    def read(self) -> Picture:
        with self._guarded():
            request = self._camera.capture_request(wait=_FRAME_WAIT)
            try:
                picture: Picture = request.make_array("main")
            finally:
                request.release()
        return picture

    def meter(self, focus: bool = False) -> None:
        with self._guarded():
            # Zero hands a control back to the automatics.
            self._set(AeEnable=True, ExposureTime=0, AnalogueGain=0, AwbEnable=True)
            for _frame in range(_LATENCY):
                self._metadata()
            if focus and "AfMode" in self._camera.camera_controls:
                self._focus()
            settled = self._settle()
            exposure, gain = self._without_flicker(settled["ExposureTime"], settled["AnalogueGain"])
            self._set(
                ExposureTime=exposure,
                AnalogueGain=gain,
                AwbEnable=False,
                ColourGains=settled.get("ColourGains"),
            )
            for _frame in range(_LATENCY):
                self._metadata()

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._camera.close()

    def _start(self) -> None:
        mode = self._full_view()
        shrink = min(1.0, (_MAX_PIXELS / (mode[0] * mode[1])) ** 0.5)
        frame = 1_000_000 // FRAMES_A_SECOND
        configuration = self._camera.create_video_configuration(
            # Despite its name, RGB888 has OpenCV's order.
            main={"format": "RGB888", "size": tuple(int(side * shrink) // 2 * 2 for side in mode)},
            sensor={"output_size": mode},
            buffer_count=3,
            queue=False,
            controls={"FrameDurationLimits": (frame, frame)},
        )
        self._camera.configure(configuration)
        self.name += f", {mode[0]}×{mode[1]}"
        self._set(AeFlickerMode=1, AeFlickerPeriod=self._flicker)
        self._camera.start()

    def _full_view(self) -> tuple[int, int]:
        if known := _FULL_VIEW.get(self.name.partition("_")[0]):
            return known
        modes = [mode for mode in self._camera.sensor_modes if "crop_limits" in mode]

        def field(mode: dict[str, Any]) -> int:
            return int(mode["crop_limits"][2] * mode["crop_limits"][3])

        sizes = sorted(tuple(m["size"]) for m in modes if field(m) >= 0.97 * max(map(field, modes)))
        return next((size for size in sizes if size[0] >= 1280), sizes[-1])

    def _settle(self) -> dict[str, Any]:
        """The metadata once exposure and colour have arrived, or after twelve seconds of changing light."""
        recent: deque[list[float]] = deque(maxlen=_HALF_WAY + 1)
        for _frame in range(_MAX_SETTLING):
            metadata = self._metadata()
            recent.append(
                [metadata["ExposureTime"] * metadata["AnalogueGain"], *metadata.get("ColourGains", ())]
            )
            steady = all(max(level) <= (1 + _SETTLED) * min(level) for level in zip(*recent, strict=False))
            if steady and len(recent) > _HALF_WAY:
                break
        return metadata

    def _focus(self) -> None:
        before = self._metadata().get("LensPosition")
        try:
            found = self._camera.autofocus_cycle(wait=_FOCUS_WAIT)
        except TimeoutError:  # If the frames have stopped too, the next capture says so.
            self._camera.cancel_all_and_flush()
            found = False
        # A bare table gives autofocus nothing to find.
        self._set(AfMode=_MANUAL, LensPosition=self._metadata().get("LensPosition") if found else before)

    def _without_flicker(self, exposure: int, gain: float) -> tuple[int, float]:
        """Whole flickers of the lamp, at the same brightness. The flicker mode steers only automatics."""
        lowest, highest, _default = self._camera.camera_controls["AnalogueGain"]
        for flickers in (round(exposure / self._flicker), exposure // self._flicker):
            whole = flickers * self._flicker
            if 0 < whole <= 1_000_000 / FRAMES_A_SECOND and lowest <= gain * exposure / whole <= highest:
                return whole, gain * exposure / whole
        return exposure, gain

    def _metadata(self) -> dict[str, Any]:
        return dict(self._camera.capture_metadata(wait=_FRAME_WAIT))

    def _set(self, **controls: Any) -> None:
        """Only what this module has: any other control is an error."""
        offered = self._camera.camera_controls
        self._camera.set_controls({k: v for k, v in controls.items() if k in offered and v is not None})

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            self._camera.cancel_all_and_flush()  # Or `close` would wait behind the lost capture.
            raise CameraError("silent", "The Pi camera sends no pictures.") from None
        except Exception as error:
            raise CameraError("silent", f"The Pi camera failed: {error!r}.") from error


def _open(number: int | None) -> tuple[Any, str]:
    try:
        from picamera2 import Picamera2

        listed = Picamera2.global_camera_info()
    except Exception as error:  # A numpy that is too new for apt's packages gives ValueError.
        if isinstance(error, ModuleNotFoundError) and error.name == "picamera2":
            raise CameraError("missing", "picamera2 is not installed.") from None
        raise CameraError("software", f"picamera2 cannot be loaded: {error}.") from error
    # libcamera lists USB cameras too.
    modules = [(n, info["Model"]) for n, info in enumerate(listed) if "/usb" not in info["Id"]]
    if len(modules) <= (number or 0):
        raise CameraError("missing", "No Pi camera was found.")
    index, model = modules[number or 0]
    try:
        return Picamera2(index), model
    except IndexError:
        raise CameraError("missing", "No Pi camera was found.") from None
    except Exception as error:
        raise CameraError("busy", "Another program is using the Pi camera.") from error

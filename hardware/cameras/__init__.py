"""A Pi camera, a USB camera or a video file, behind one interface."""

from hardware.cameras.source import CameraError, FrameSource, Source

__all__ = ["CameraError", "FrameSource", "Source", "open_camera"]


def open_camera(source: Source) -> FrameSource:
    """A running camera, metered and locked. Raises `CameraError`."""
    if source.kind == "none":
        raise CameraError("off", "The camera is switched off in the settings.")
    if source.kind == "video":
        from hardware.cameras.video import VideoFile

        return VideoFile(source.path)
    pi_error = None
    if source.kind != "usb":
        from hardware.cameras.pi import PiCamera

        try:
            return PiCamera(source)
        except CameraError as error:
            if source.kind == "pi":
                raise
            pi_error = error
    from hardware.cameras.usb import UsbCamera

    try:
        return UsbCamera(source)
    except CameraError as error:
        if pi_error is None or error.fault != "missing":
            raise
        if pi_error.fault == "missing":
            raise CameraError("missing", "No camera was found.") from None
        raise pi_error from None

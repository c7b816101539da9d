"""Decodes a player's photograph, refusing one that is too big before it takes any memory."""

import io
import warnings
from typing import Literal, TypeAlias

import cv2
import numpy as np
from PIL import Image as Pictures
from PIL import ImageOps

from vision.arrays import Image

MAX_BYTES = 25_000_000
MAX_PIXELS = 60_000_000
_ENOUGH = 1600  # pixels on the longer side; a picture is shrunk by whole factors towards this
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")

Problem: TypeAlias = Literal["heic", "too large", "too many pixels", "not a picture"]


class BadPhotograph(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem: Problem = problem


def decode_photograph(data: bytes) -> Image:
    """BGR, the right way up."""
    return decode_scaled(data)[0]


def decode_scaled(data: bytes) -> tuple[Image, float]:
    """The picture, and its size as a share of the original's."""
    if len(data) > MAX_BYTES:
        raise BadPhotograph("too large")
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise BadPhotograph("heic")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Pictures.open(io.BytesIO(data), formats=_FORMATS) as file,
        ):
            if file.width * file.height > MAX_PIXELS:
                raise BadPhotograph("too many pixels")
            longer = max(file.size)
            pixels = _pixels(file)
    except Pictures.DecompressionBombError:
        raise BadPhotograph("too many pixels") from None
    except BadPhotograph:
        raise
    except Exception:  # Pillow's decoders raise errors of many kinds for a damaged file.
        raise BadPhotograph("not a picture") from None
    return pixels, max(pixels.shape[:2]) / longer


def _pixels(picture: Pictures.Image) -> Image:
    factor = max(1, max(picture.size) // _ENOUGH)
    picture.draft("RGB", (max(1, picture.width // factor), max(1, picture.height // factor)))
    if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        picture = picture.convert("I").point(lambda value: value / 256).convert("L")
    if picture.mode not in ("RGB", "RGBA", "L"):
        picture = picture.convert("RGB")
    if (factor := max(picture.size) // _ENOUGH) > 1:
        picture = picture.reduce(factor)
    try:
        ImageOps.exif_transpose(picture, in_place=True)
    except (ValueError, TypeError, SyntaxError):
        picture.load()  # Broken notes need not spoil the picture: the markers say which way is up.
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)

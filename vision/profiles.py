"""Brings a picture's colours to sRGB. Phones shoot in a wider gamut, which looks dull if taken as it is."""

import io
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import chain, product
from typing import TypeAlias

from PIL import Image, ImageChops, ImageCms, ImageFilter

Conversion: TypeAlias = Callable[[Image.Image], Image.Image]

_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
# A HEIC may name its primaries by their number in ITU-T H.273. These take their light to sRGB's.
_PRIMARIES = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),  # BT.2020
    12: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0983)),  # Display P3
}


def conversion_for(file: Image.Image) -> Conversion | None:
    """None if the colours are sRGB already. A broken profile is ignored, as a browser ignores it."""
    if profile := file.info.get("icc_profile"):
        return _by_profile(bytes(profile))
    primaries = file.info.get("nclx_profile", {}).get("color_primaries")
    return _by_primaries(primaries) if primaries in _PRIMARIES else None


@lru_cache(maxsize=4)
def _by_profile(data: bytes) -> Conversion | None:
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
        mode = _MODES[profile.profile.xcolor_space]
        transform = ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, KeyError, ValueError, ImageCms.PyCMSError):
        return None
    if mode == "RGB":  # Many cameras attach sRGB itself, which is not worth the time.
        swatches = Image.frombytes("RGB", (216, 1), bytes(chain(*product(range(0, 256, 51), repeat=3))))
        if max(ImageChops.difference(swatches, transform.apply(swatches)).tobytes()) <= 2:
            return None
    return lambda picture: transform.apply(picture) if picture.mode == mode else picture


@cache
def _by_primaries(primaries: int) -> Conversion:
    table = ImageFilter.Color3DLUT.generate(25, partial(_mixed, primaries))
    return lambda picture: picture.convert("RGB").filter(table)


def _mixed(primaries: int, *colour: float) -> tuple[float, ...]:
    light = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour]
    mixed = (sum(a * b for a, b in zip(row, light, strict=True)) for row in _PRIMARIES[primaries])
    return tuple(12.92 * max(c, 0) if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in mixed)

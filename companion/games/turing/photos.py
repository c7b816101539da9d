"""Turns somebody's photograph into a card: checked, upright, small, and with nothing but its pixels."""

import colorsys
import io
import math
import re
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from companion.errors import BadInput
from companion.games.turing.state import MAX_PHOTO_PIXELS
from companion.text import _

LONGEST_SIDE = 900

_ONE_AT_A_TIME = threading.Lock()
_BYTES_A_PIXEL = {"PNG": 8, "WEBP": 16}  # at the worst moment of decoding
_MEMORY = Path("/proc/meminfo")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_HUES = (
    (15, "red"),
    (45, "orange"),
    (70, "yellow"),
    (165, "green"),
    (255, "blue"),
    (335, "purple"),
    (361, "red"),
)


def to_card(data: bytes) -> tuple[bytes, tuple[str, ...]]:
    """A JPEG, and the traits that a bot goes by. Raises `BadInput`."""
    with _ONE_AT_A_TIME:
        try:
            card = _decoded(data)
        except BadInput:
            raise
        except MemoryError:
            raise BadInput(_("The box has too little memory for it. Send a smaller copy.")) from None
        except Exception as error:  # Pillow has no one error for a broken file.
            raise BadInput(_("The picture is damaged or incomplete.")) from error
    output = io.BytesIO()
    card.save(output, "JPEG", quality=82, optimize=True)
    return output.getvalue(), _traits(card)


def _header(data: bytes) -> Image.Image:
    """Not `Image.open`, which knows dozens of other formats and has a pixel limit of its own."""
    file = io.BytesIO(data)
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImagePlugin.JpegImageFile(file)
    if data.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(file)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return WebPImagePlugin.WebPImageFile(file)
    if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
        raise BadInput(_("It is a HEIC picture. Save it as JPEG first."))
    raise BadInput(_("It is not a JPEG, PNG or WebP picture.") if data else _("It is empty."))


def _decoded(data: bytes) -> Image.Image:
    with _header(data) as photo:
        width, height = photo.size
        if width * height > MAX_PHOTO_PIXELS:
            raise BadInput(
                _(
                    "At {width} × {height} pixels it is over the limit of {limit} megapixels.",
                    width=width,
                    height=height,
                    limit=MAX_PHOTO_PIXELS // 1_000_000,
                )
            )
        if width * height * _BYTES_A_PIXEL.get(photo.format or "", 6) > _free_memory():
            raise MemoryError
        photo.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        photo.load()
        turn, profile = _turn(photo), photo.info.get("icc_profile")
        small = _eight_bit(photo)
        small.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        # A new image carries over none of the old one's place, date, camera or comments.
        card = Image.new("RGB", small.size, "white")
        card.paste(_in_srgb(small, profile), mask=small if small.mode == "RGBA" else None)
    return card if turn is None else card.transpose(turn)


def _free_memory() -> float:
    """Linux promises any amount, and then kills the server for using it."""
    with suppress(OSError):
        if found := re.search(r"MemAvailable: *(\d+) kB", _MEMORY.read_text()):
            return int(found[1]) * 1024
    return math.inf


def _turn(photo: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # Broken metadata does not spoil the picture.
        return _TURNS.get(photo.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _eight_bit(photo: Image.Image) -> Image.Image:
    if photo.mode.startswith("I"):
        return photo.point(lambda grey: grey / 257).convert("L")
    if photo.mode == "RGBA" or (photo.mode in ("RGB", "CMYK", "L") and not photo.has_transparency_data):
        return photo
    return photo.convert("RGBA")


def _in_srgb(photo: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones shoot in a wider gamut, which would look dull once its profile is gone."""
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            if converted := ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb, outputMode="RGB"):
                return converted
    return photo.convert("RGB")


def _traits(card: Image.Image) -> tuple[str, ...]:
    samples = card.resize((12, 12), Image.Resampling.BOX).tobytes()
    hues: Counter[str] = Counter()
    for n in range(0, len(samples), 3):
        hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in samples[n : n + 3]))
        name = next(name for limit, name in _HUES if hue * 360 < limit)
        hues[name if saturation * value > 0.12 else "grey"] += 1
    main = [f"hue:{name}" for name, count in hues.most_common(2) if count > hues.total() / 6]
    return (*main, f"light:{'pale' if sum(samples) > 120 * len(samples) else 'dark'}")

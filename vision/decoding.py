"""The one decoder for players' pictures: upright, in sRGB, shrunk, and within a small box's memory.

It needs only Pillow, so that the server can use it without loading OpenCV.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TypeAlias

import psutil
from PIL import ExifTags, Image, UnidentifiedImageError

from vision.profiles import conversion_for

MAX_BYTES = 25_000_000
MAX_PIXELS = 60_000_000
MAX_MEMORY = 450_000_000  # what a 1 GB Pi has left in mid-game
_SPARE_MEMORY = 40_000_000  # for the shrunken picture, and whatever else is running
_BAND = 500_000  # pixels that are converted at a time
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

Problem: TypeAlias = Literal["too large", "too many pixels", "no memory", "not a picture", "damaged"]


class BadPicture(Exception):
    def __init__(self, problem: Problem, most_pixels: int = MAX_PIXELS) -> None:
        super().__init__(problem, most_pixels)
        self.problem: Problem = problem
        self.most_pixels = most_pixels  # for a picture of this kind


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """The file, with only its header read. Whatever goes wrong inside is raised as `BadPicture`."""
    if len(data) > MAX_BYTES:
        raise BadPicture("too large")
    try:
        with warnings.catch_warnings(action="ignore"), _open(data) as file:
            if (pixels := file.width * file.height) > (most := most_pixels(file)):
                raise BadPicture("too many pixels", most)
            # Linux promises any amount, and then kills a process for using it.
            if pixels * _bytes_a_pixel(file) + _SPARE_MEMORY > psutil.virtual_memory().available:
                raise MemoryError
            yield file
    except BadPicture:
        raise
    except Image.DecompressionBombError:
        raise BadPicture("too many pixels") from None
    except UnidentifiedImageError:
        raise BadPicture("not a picture") from None
    except MemoryError:
        raise BadPicture("no memory") from None
    except Exception as error:  # Pillow has no one error for a broken file.
        raise BadPicture("damaged") from error


def decoded(file: Image.Image, enough: int) -> Image.Image:
    """RGB on white, with no notes, shrunk by a whole factor that leaves its longer side `enough` pixels."""
    factor = max(1, max(file.size) // enough)
    file.draft(None, (max(1, file.width // factor), max(1, file.height // factor)))
    file.load()
    factor = max(1, max(file.size) // enough)
    small = Image.new(_plain_mode(file), (-(-file.width // factor), -(-file.height // factor)))
    rows = max(1, _BAND // file.width // factor) * factor
    for top in range(0, file.height, rows):  # Converting it whole would hold it twice.
        band = _plain(file.crop((0, top, file.width, min(top + rows, file.height))), small.mode)
        small.paste(band.reduce(factor), (0, top // factor))
    conversion, turn = conversion_for(file), turn_of(file)
    file.close()
    small = conversion(small) if conversion else small
    small = small if small.mode == "RGB" else small.convert("RGB")
    small.info.clear()
    return small if turn is None else small.transpose(turn)


def most_pixels(file: Image.Image) -> int:
    """For a picture that is saved as this one is."""
    return min(MAX_PIXELS, int(MAX_MEMORY / _bytes_a_pixel(file) / 1e6) * 1_000_000)


def turn_of(file: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # Broken notes do not spoil the picture.
        return _TURNS.get(file.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _open(data: bytes) -> Image.Image:
    """The other decoders take memory, so they are not loaded while every picture is a JPEG or a PNG."""
    with suppress(UnidentifiedImageError):
        return Image.open(io.BytesIO(data), formats=_FORMATS[:2])
    import pillow_heif

    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def _bytes_a_pixel(file: Image.Image) -> float:
    """At the worst moment of decoding, as `benchmarks/decoding.py` measures it."""
    match file.format:
        case "JPEG" | "MPO":  # Only a progressive one is ever held at its full size.
            return 2.1 * len(file.getbands()) if file.info.get("progressive") else 1
        case "PNG" if file.info.get("disposal"):  # An animation keeps what its next frame is drawn on.
            return 12.5
        case "PNG" | "GIF" | "BMP":
            return 4.5
        case "HEIF" if file.mode == "RGB" and file.info.get("chroma") == 420:
            return 7.5 if file.info.get("bit_depth") == 8 else 8.5
    return 18


def _plain_mode(file: Image.Image) -> str:
    """The mode that the file's colour profile describes."""
    if file.mode == "CMYK":
        return "CMYK"
    return "L" if Image.getmodebase(file.mode) == "L" and file.mode != "P" else "RGB"


def _plain(band: Image.Image, mode: str) -> Image.Image:
    if band.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
        return band.convert("I").point(lambda grey: grey / 256).convert("L")
    if band.has_transparency_data:
        band = Image.alpha_composite(Image.new("RGBA", band.size, "white"), band.convert("RGBA"))
    return band if band.mode == mode else band.convert(mode)

"""Made-up files, such as people upload."""

import io
import struct
import zlib

from PIL import Image


def saved(image, kind="JPEG", **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def photo(number):
    """Each number gives another picture, in each of the three formats by turns."""
    colour = (number % 7 * 40, number // 7 % 7 * 40, number // 49 * 40)
    return saved(Image.new("RGB", (48, 36), colour), ("JPEG", "PNG", "WEBP")[number % 3])


def png_that_claims(width, height):
    """A header with next to nothing behind it: to decode it would be to find it damaged."""
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]

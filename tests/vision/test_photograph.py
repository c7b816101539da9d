import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from vision.photograph import MAX_BYTES, BadPhotograph, decode_photograph, decode_scaled


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_corner(size=(64, 32)):
    picture = Image.new("RGB", size, "white")
    picture.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    return picture


def problem(data):
    with pytest.raises(BadPhotograph) as caught:
        decode_photograph(data)
    return caught.value.problem


@pytest.mark.parametrize("size", [(64, 32), (4000, 3000)])
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize(("orientation", "corner"), [(3, (-2, -2)), (6, (1, -2)), (2, (1, -2))])
def test_exif_rotation_is_honoured(size, kind, orientation, corner):
    notes = Image.Exif()
    notes[0x0112] = orientation
    image = decode_photograph(saved(red_corner(size), kind, exif=notes, compress_level=1))
    assert (image.shape[0] > image.shape[1]) == (orientation == 6)
    assert image[corner].tolist() == pytest.approx([0, 0, 255], abs=10)


def test_a_large_photograph_is_shrunk_while_it_is_decoded():
    image, scale = decode_scaled(saved(red_corner((4032, 3024))))
    assert (image.shape, scale) == ((1512, 2016, 3), 0.5)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [
        ("L", "JPEG"),
        ("CMYK", "JPEG"),
        ("RGBA", "PNG"),
        ("P", "PNG"),
        ("RGB", "WEBP"),
        ("RGB", "BMP"),
        ("1", "TIFF"),
    ],
)
def test_every_kind_of_pixel_comes_out_as_bgr(mode, kind):
    image = decode_photograph(saved(red_corner().convert(mode), kind))
    assert image.shape == (32, 64, 3)
    assert image[-1, -1].min() > 245


def test_sixteen_bits_of_grey_keep_their_shade():
    assert decode_photograph(saved(Image.fromarray(np.full((8, 8), 0x8000, np.uint16)), "PNG")).max() == 128


@pytest.mark.parametrize("side", [7800, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    png = saved(red_corner(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    assert problem(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]) == "too many pixels"


def test_each_refusal_names_its_cause():
    jpeg = saved(red_corner((640, 480)))
    assert problem(jpeg + bytes(MAX_BYTES)) == "too large"
    assert problem(b"\0\0\0\x18ftypheic" + bytes(50)) == "heic"
    assert {problem(data) for data in (b"", b"hello", jpeg[: len(jpeg) // 2])} == {"not a picture"}


@settings(max_examples=150)
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "BMP"]), st.dictionaries(st.integers(0, 300), st.integers(0, 255))
)
def test_a_damaged_file_is_decoded_or_refused(kind, damage):
    data = bytearray(saved(red_corner(), kind))
    for place, value in damage.items():
        data[place % len(data)] = value
    try:
        assert decode_photograph(bytes(data)).shape[2] == 3
    except BadPhotograph as error:
        assert error.problem in ("not a picture", "too many pixels")

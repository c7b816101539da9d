import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms

from vision.decoding import MAX_BYTES, BadPicture
from vision.photograph import decode_photograph, decode_scaled

pillow_heif.register_heif_opener()


def saved(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def red_corner(size=(64, 32)):
    picture = Image.new("RGB", size, "white")
    picture.paste("red", (0, 0, size[0] // 4, size[1] // 4))
    return picture


def problem(data):
    with pytest.raises(BadPicture) as caught:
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
        ("RGBA", "AVIF"),
        ("RGBA", "HEIF"),
        ("L", "HEIF"),
        ("P", "GIF"),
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
    assert {problem(data) for data in (b"", b"hello")} == {"not a picture"}
    assert problem(jpeg[: len(jpeg) // 2]) == "damaged"


def test_a_format_that_takes_more_memory_has_a_lower_limit():
    webp = bytearray(saved(red_corner(), "WEBP", lossless=True))
    webp[21:25] = (5999 | 4999 << 14).to_bytes(4, "little")
    with pytest.raises(BadPicture) as caught:
        decode_photograph(bytes(webp))
    assert (caught.value.problem, caught.value.most_pixels) == ("too many pixels", 25_000_000)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "WEBP"])
def test_the_newer_formats_are_turned_once(kind):
    notes = Image.Exif()
    notes[0x0112] = 6
    image = decode_photograph(saved(red_corner((128, 64)), kind, exif=notes.tobytes()))
    assert image.shape == (128, 64, 3)
    assert image[2, -3].tolist() == pytest.approx([0, 0, 255], abs=12)


def display_p3():
    """sRGB's profile with Display P3's primaries, whose curve is the same."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (5151, 2412, -11), b"gXYZ": (2920, 6922, 419), b"bXYZ": (1571, 666, 7841)}
    for tag, numbers in primaries.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(n * 6.5536) for n in numbers))
    return bytes(profile)


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        *((kind, {"icc_profile": display_p3()}) for kind in ("JPEG", "PNG", "WEBP", "AVIF", "HEIF")),
        ("HEIF", {"color_primaries": 12}),
    ],
)
def test_display_p3_comes_out_as_srgb(kind, notes):
    image = decode_photograph(saved(Image.new("RGB", (64, 64), (200, 80, 60)), kind, quality=95, **notes))
    assert image[9, 9, ::-1].tolist() == pytest.approx([216, 69, 50], abs=4)


def test_a_ten_bit_heic_keeps_its_colour():
    deep, file = np.full((64, 64, 3), (51400, 20560, 15420), np.uint16), io.BytesIO()
    pillow_heif.from_bytes("RGB;16", (64, 64), deep.tobytes()).save(file, quality=95)
    assert decode_photograph(file.getvalue())[9, 9, ::-1].tolist() == pytest.approx([200, 80, 60], abs=4)


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "HEIF"])
def test_a_motion_photo_is_its_first_picture(kind):
    more = {} if kind == "JPEG" else {"save_all": True, "append_images": [Image.new("RGB", (64, 32))]}
    video = b"\0\0\0\x18mpvd\0\0\0\x10ftypmp42" + bytes(4)
    image = decode_photograph(saved(red_corner(), kind, **more) + video)
    assert image[-1, -1].min() > 245


def test_a_shrunken_picture_has_no_seams():
    ramp = np.linspace(0, 255, 3300).astype(np.uint8)[:, None].repeat(1000, 1)
    image = decode_photograph(saved(Image.fromarray(ramp), "PNG", compress_level=1))
    assert image.shape == (1650, 500, 3)
    assert abs(image[:, 7, 0] - ramp[::2, 0].astype(int)).max() <= 1


@settings(max_examples=150)
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "BMP", "GIF"]),
    st.dictionaries(st.integers(0, 300), st.integers(0, 255)),
)
def test_a_damaged_file_is_decoded_or_refused(kind, damage):
    data = bytearray(saved(red_corner(), kind))
    for place, value in damage.items():
        data[place % len(data)] = value
    try:
        assert decode_photograph(bytes(data)).shape[2] == 3
    except BadPicture as error:
        assert error.problem in ("not a picture", "damaged", "too many pixels")

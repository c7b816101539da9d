"""Sheets as the reader needs them, and the reader's refusals in the players' words."""

from companion.errors import BadInput
from companion.files import MB
from companion.printing.pdf import to_pixels
from companion.printing.sheet import Sheet
from companion.text import Text, _, ngettext
from vision.arrays import Image
from vision.locate import NotLocated
from vision.photograph import MAX_BYTES, MAX_PIXELS, BadPhotograph, decode_photograph
from vision.reference import Reference


def reference_of(sheet: Sheet) -> Reference:
    """Cheap: the artwork is drawn when it is first needed."""
    return Reference(sheet.layout, lambda per_mm: to_pixels(sheet.printed(), per_mm))


def open_photograph(data: bytes) -> Image:
    try:
        return decode_photograph(data)
    except BadPhotograph as error:
        raise BadInput(why_not_opened(error)) from None


def why_not_opened(error: BadPhotograph) -> Text:
    match error.problem:
        case "heic":
            return _(
                "This photograph is in HEIC format. Send it as JPEG: on an iPhone, choose Settings, "
                "Camera, Formats, Most Compatible, and take it again."
            )
        case "too large":
            return _("This photograph is larger than {limit} MB. Take a smaller one.", limit=MAX_BYTES // MB)
        case "too many pixels":
            return _(
                "This photograph has more than {limit} megapixels. Take a smaller one.",
                limit=MAX_PIXELS // 1_000_000,
            )
    return _("This is not a JPEG, PNG or WebP photograph, or it is damaged.")


def why_not_located(error: NotLocated) -> Text:
    match error.trouble:
        case "wrong sheet":
            return _("This sheet's layout is unknown, or is not the one in play. Print the sheet again.")
        case "two sheets":
            return _("Two sheets are in view. Take one away.")
    return ngettext(
        "No sheet in view: {n} marker found, {needed} needed.",
        "No sheet in view: {n} markers found, {needed} needed.",
        len(error.markers),
        needed=error.needed,
    )

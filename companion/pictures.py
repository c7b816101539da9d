"""Why a picture was refused, in the same words wherever one is taken."""

from companion.errors import BadInput
from companion.files import MB
from companion.text import _
from vision.decoding import MAX_BYTES, MAX_PIXELS, BadPicture


def refusal_of(error: BadPicture) -> BadInput:
    megapixels = error.most_pixels // 1_000_000
    match error.problem:
        case "too large":
            reason = _("This picture is larger than {limit} MB. Send a smaller one.", limit=MAX_BYTES // MB)
        case "too many pixels" if error.most_pixels == MAX_PIXELS:
            reason = _("This picture has more than {limit} megapixels. Send a smaller one.", limit=megapixels)
        case "too many pixels":
            reason = _(
                "A picture saved in this way may have at most {limit} megapixels. "
                "Send a smaller one, or an ordinary JPEG.",
                limit=megapixels,
            )
        case "no memory":
            reason = _("The box has too little memory for this picture. Send a smaller one.")
        case "damaged":
            reason = _("This picture is damaged or incomplete.")
        case "not a picture":
            reason = _("This is not a JPEG, HEIC, PNG, WebP or AVIF picture, or it is damaged.")
    return BadInput(reason)

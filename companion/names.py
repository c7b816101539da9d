"""Players' names: plain text, of a limited length, and one name whatever its case or spacing."""

import unicodedata
from functools import lru_cache

from companion.errors import Refusal
from companion.text import _

MAX_LENGTH = 20
_JOINERS = "\u200c\u200d"  # Emoji and some scripts need these; other invisible marks only mislead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"  # letters that show as nothing


def tidy(typed: str) -> str:
    spaced = " ".join(typed.split())
    shown = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())


def checked_name(typed: str) -> str:
    name = tidy(typed)
    if not name_key(name):
        raise Refusal(_("Type a name first."))
    if len(name) > MAX_LENGTH:
        raise Refusal(_("A name has at most {limit} characters.", limit=MAX_LENGTH))
    return name


def name_key(name: str) -> str:
    """Equal for two names that the table would take for one."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if not (c.isspace() or c in _JOINERS or c in _BLANKS or c == "\ufe0f"))


@lru_cache(256)
def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the sentence around it."""
    leftwards = any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name)
    return f"\u2068{name}\u2069" if leftwards else name

"""How the text of a seed becomes a number."""

import hashlib
import re
import unicodedata
from numbers import Integral

from evo3d.core.errors import InputError, quoted

LARGEST_PLAIN_SEED = 2**32 - 1
LONGEST_SEED = 200
_PLAIN = re.compile(r"0|[1-9][0-9]{0,9}")


def seed_text(given: object) -> str:
    """A checked seed. Accents count the same however a keyboard composes them."""
    if isinstance(given, bool) or not isinstance(given, str | Integral):
        raise InputError(f"A seed is a whole number or some text, not {quoted(given)}.")
    text = unicodedata.normalize("NFC", str(given))
    if len(text) > LONGEST_SEED:
        raise InputError(f"A seed has at most {LONGEST_SEED} characters; this has {len(text)}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise InputError(f"The seed {quoted(text)} holds a character that cannot be shown.")
    return text


def seed_number(text: str) -> int:
    """A plainly written number is itself. Other text is hashed to beyond all such numbers."""
    if _PLAIN.fullmatch(text) and int(text) <= LARGEST_PLAIN_SEED:
        return int(text)
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") | 1 << 63

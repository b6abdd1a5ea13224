"""The one error that bad input raises."""

import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral

_NONE: Mapping[str, str] = {}


class InputError(ValueError):
    """Something the user gave cannot be used. The message says what, and what would work."""


def resolve_name(
    what: str, given: object, names: Iterable[str], aliases: Mapping[str, str] = _NONE
) -> str:
    """The one of `names` that `given` spells, ignoring case and the kind of separator.

    `aliases` are other words for them, such as their labels on screen.
    """
    choices = list(names)
    if isinstance(given, str) and given in choices:
        return given
    known = {_plain(alias): name for alias, name in aliases.items()}
    known |= {_plain(name): name for name in choices}
    spelt = _plain(str(given))
    if spelt in known:
        return known[spelt]
    nearest = get_close_matches(spelt[:100], known, n=1)
    hint = f" Did you mean '{known[nearest[0]]}'?" if nearest else ""
    raise InputError(f"Unknown {what} {quoted(given)}.{hint} Choose from: {', '.join(choices)}.")


def require(condition: object, problem: str) -> None:
    if not condition:
        raise InputError(problem)


def whole_number(name: str, given: object, low: int = 0, high: int | None = None) -> int:
    number = int(given) if isinstance(given, Integral) and not isinstance(given, bool) else None
    if number is None or number < low or (high is not None and number > high):
        allowed = f"{low} or more" if high is None else f"from {low} to {high}"
        raise InputError(f"{name} must be a whole number, {allowed}, not {quoted(given)}.")
    return number


def quoted(given: object) -> str:
    """The user's own value, short enough for a one-line message."""
    text = repr(given)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _plain(name: str) -> str:
    name = unicodedata.normalize("NFKC", name)
    words = name.casefold().replace("_", " ").replace("-", " ").replace(",", " ").split()
    return "-".join(words) or name.strip()

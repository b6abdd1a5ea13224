"""The values that one setting takes in a sweep, from a list or from typed text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice

from evo3d.core.errors import InputError, quoted, require
from evo3d.core.settings import Setting, Value, show_value

MOST_VALUES = 1000
EVERY_CHOICE = "all"
_COMMAS = "Commas part the values. With decimal commas, part them with semicolons: 0,5;1,5."
_AFTER_A_COMMA = re.compile(r",0\d")  # as in 1,000 or 0,05


def values_of(setting: Setting, given: object) -> tuple[Value, ...]:
    """Checked. Numbers are put in rising order, and choices stay in the order given."""
    listed: Iterable[object]
    if isinstance(given, str):
        listed = _choices(setting, given) if setting.choices else _numbers(setting, given)
    else:
        listed = given if isinstance(given, Iterable) else [given]
    try:
        values = [setting.parse(each) for each in islice(listed, MOST_VALUES + 1)]
        require(values, f"Give {setting.name} at least one value.")
        require(
            len(values) <= MOST_VALUES, f"A sweep gives a setting {MOST_VALUES} values at most."
        )
        commonest, times = Counter(values).most_common(1)[0]
        require(times == 1, f"{setting.name} is given {show_value(commonest)} more than once.")
    except InputError as error:
        if isinstance(given, str) and not setting.choices and _may_be_decimal(setting, given):
            raise InputError(f"{error} {_COMMAS}") from None
        raise
    return tuple(values if setting.choices else sorted(values))


def _may_be_decimal(setting: Setting, text: str) -> bool:
    return "," in text and not (setting.whole or ";" in text or "." in text)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split(";" if ";" in text else ",") if part.strip()]


def _choices(setting: Setting, text: str) -> Iterator[object]:
    """A choice may hold commas itself, so each is the longest run of parts that spells one."""
    if text.strip().lower() == EVERY_CHOICE and EVERY_CHOICE not in setting.choices:
        yield from setting.choices
        return
    parts = _parts(text)
    longest = 1 if ";" in text else 1 + max(choice.count(",") for choice in setting.choices)
    while parts:
        taken = next((n for n in range(longest, 0, -1) if _spells(setting, parts[:n])), longest)
        yield ",".join(parts[:taken])
        del parts[:taken]


def _spells(setting: Setting, parts: list[str]) -> bool:
    with suppress(InputError):
        setting.parse(",".join(parts))
        return True
    return False


def _numbers(setting: Setting, text: str) -> Iterator[object]:
    unclear = ";" not in text and _AFTER_A_COMMA.search(text)
    require(not unclear, f"{setting.name} {quoted(text)} could be read two ways.")
    for part in _parts(text):
        yield from _range(setting, part) if ":" in part else [part]


def _range(setting: Setting, text: str) -> Iterator[float]:
    """In decimal arithmetic, so that 0.1:0.3:0.1 ends at 0.3 exactly."""
    parts = text.split(":")
    shape = f"A range is FROM:TO:STEP, as in 20:100:20, not {quoted(text)}."
    require(len(parts) == 3, shape)
    low, high = (Decimal(str(setting.parse(end))) for end in parts[:2])
    try:
        step = Decimal(parts[2].replace(",", "."))
        require(step.is_finite() and step > 0, f"The step in {quoted(text)} must be above 0.")
        count = min((high - low) / step, Decimal(MOST_VALUES))
    except ArithmeticError:
        raise InputError(shape) from None
    require(low <= high, f"The range {quoted(text)} must go from low to high.")
    return (float(low + index * step) for index in range(int(count) + 1))

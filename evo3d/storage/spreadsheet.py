"""CSV that a spreadsheet and pandas both read as it was meant."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from evo3d.storage.atomic import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_ROWS_AT_ONCE = 20_000


def write_csv(path: Path, columns: Mapping[str, np.ndarray]) -> None:
    """A missing number is an empty cell."""
    with replacing(path) as file:
        # The byte-order mark is how Excel knows that it is UTF-8.
        text = io.TextIOWrapper(file, "utf-8-sig", newline="")
        writer = csv.writer(text)
        writer.writerow(columns)
        for start in range(0, max(map(len, columns.values())), _ROWS_AT_ONCE):
            cells = (_cells(column[start : start + _ROWS_AT_ONCE]) for column in columns.values())
            writer.writerows(zip(*cells, strict=True))
        text.detach()


def _cells(column: np.ndarray) -> list[object]:
    if column.dtype.kind == "f":
        return np.where(np.isnan(column), None, column).tolist()  # type: ignore[call-overload]
    if column.dtype.kind == "U":
        return [
            f"'{t}" if t.lstrip(" ").startswith(_FORMULA_STARTS) else t for t in column.tolist()
        ]
    return column.tolist()

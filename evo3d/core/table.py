"""A table that only grows, so a view of its rows so far never changes and needs no copy."""

import numpy as np


class Table:
    def __init__(self, rows: np.ndarray) -> None:
        """`rows` is never written to: the first addition moves to new memory."""
        self._store = rows
        self._length = len(rows)

    def __len__(self) -> int:
        return self._length

    @property
    def rows(self) -> np.ndarray:
        view = self._store[: self._length]
        view.flags.writeable = False
        return view

    def grow(self, count: int) -> np.ndarray:
        """`count` new rows, for the caller to fill in at once."""
        start, end = self._length, self._length + count
        if count == 0:
            return np.empty(0, self._store.dtype)
        if end > len(self._store):
            store = np.empty(max(end + end // 2, 64), self._store.dtype)
            _bytes(store[:start])[:] = _bytes(self._store[:start])
            self._store = store
        self._length = end
        return self._store[start:end]

    def append(self, rows: np.ndarray) -> None:
        if len(rows):
            _bytes(self.grow(len(rows)))[:] = _bytes(rows)


def copied(rows: np.ndarray) -> np.ndarray:
    return _bytes(rows).copy().view(rows.dtype).reshape(rows.shape)


def put_rows(table: np.ndarray, rows: np.ndarray, values: np.ndarray) -> None:
    """`table[rows] = values`."""
    whole = np.dtype((np.void, table.itemsize))
    table.view(whole)[rows] = values.view(whole)


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.concatenate([_bytes(first), _bytes(second)]).view(first.dtype)


def _bytes(rows: np.ndarray) -> np.ndarray:
    # numpy copies records one field at a time, which is many times slower.
    return rows.reshape(-1).view(np.uint8)

"""GIFs with one palette for every frame, so that nothing flickers.

The palette is known only after the last frame, so frames wait on disk rather than in memory.
"""

import tempfile
import zlib
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from PIL import Image
from PIL.GifImagePlugin import getdata, getheader

_CLEAR = 255  # the palette's last place stands for "as in the frame before"
_BITS = 6  # of each channel, which is all that Pillow reads when it matches colours
_LEVELS = (1 << _BITS,) * 3
_SAMPLES = 200_000  # colours that the palette is made from
# Colours are weighed by this power of their area, so that a small red fox holds its own
# against a great deal of grass.
_FAIRNESS = 0.4
_REFINING = 4  # rounds of k-means after the median cut
_LEAVE_IN_PLACE = 1  # a frame's disposal
_TRAILER = b";"


def write_gif(file: BinaryIO, frames: Iterable[Image.Image], fps: int) -> None:
    areas, kept = np.zeros(np.prod(_LEVELS), np.int64), []
    with tempfile.TemporaryFile() as waiting:
        for picture in frames:
            channels = np.asarray(picture)[::2, ::2].reshape(-1, 3).T >> (8 - _BITS)
            areas += np.bincount(np.ravel_multi_index(tuple(channels), _LEVELS), None, len(areas))
            kept.append((picture.size, waiting.write(zlib.compress(picture.tobytes(), 1))))
        waiting.seek(0)
        palette, before = _palette(areas), None
        for size, length in kept:
            picture = Image.frombytes("RGB", size, zlib.decompress(waiting.read(length)))
            picture = picture.quantize(palette=palette, dither=Image.Dither.NONE)
            now = np.asarray(picture)
            if before is None:
                picture.putpalette([*(palette.getpalette() or ()), 0, 0, 0])
                file.writelines(getheader(picture, info={"loop": 0, "optimize": False})[0])
            file.write(_smallest(now, before, 1000 // fps))
            before = now
    file.write(_TRAILER)


def _palette(areas: np.ndarray) -> Image.Image:
    used = np.flatnonzero(areas)
    weights = areas[used] ** _FAIRNESS
    repeats = np.ceil(weights * _SAMPLES / weights.sum()).astype(int)
    middles = (np.transpose(np.unravel_index(used, _LEVELS)) + 0.5) * (1 << (8 - _BITS))
    sample = Image.fromarray(np.repeat(middles.astype(np.uint8), repeats, axis=0)[None])
    colours = sample.quantize(_CLEAR, kmeans=_REFINING).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette((colours * _CLEAR)[: 3 * _CLEAR])  # repeated, if there are too few
    return palette


def _smallest(now: np.ndarray, before: np.ndarray | None, milliseconds: int) -> bytes:
    """Only what changed; or all of it, which packs better while the camera moves."""
    choices = [now] if before is None else [now, np.where(now == before, np.uint8(_CLEAR), now)]
    options = {"duration": milliseconds, "disposal": _LEAVE_IN_PLACE}
    if before is not None:
        options["transparency"] = _CLEAR
    return min((b"".join(getdata(Image.fromarray(c), (0, 0), **options)) for c in choices), key=len)

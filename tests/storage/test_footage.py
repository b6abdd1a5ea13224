import sys
import tracemalloc
from datetime import datetime
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from evo3d.core.errors import InputError
from evo3d.storage import screenshots
from evo3d.storage.atomic import replacing
from evo3d.storage.footage import GIF, MP4, PNG

RED = (220, 40, 30)


def scene(count, size=(160, 96)):
    """A still gradient of many colours. A small red square comes late, and moves across it."""
    y, x = np.mgrid[: size[1], : size[0]]
    ground = np.dstack([60 + x * 60 // size[0], 120 + y * 90 // size[1], 80 + (x + y) % 40])
    for number in range(count):
        pixels = ground.astype(np.uint8)
        if number > 2:
            pixels[8:24, number : number + 16] = RED
        yield Image.fromarray(pixels)


def written(kind, path, frames, fps):
    with replacing(path) as file:
        kind.write(file, frames, fps)
    return path


@pytest.mark.parametrize("fps", GIF.rates)
def test_a_gif_has_every_frame_evenly_timed_and_loops(tmp_path, fps):
    with Image.open(written(GIF, tmp_path / "a.gif", scene(6), fps)) as gif:
        assert gif.info["loop"] == 0
        assert [f.info["duration"] for f in ImageSequence.Iterator(gif)] == [1000 / fps] * 6


def test_a_gif_does_not_flicker_and_keeps_a_late_small_colour(tmp_path):
    with Image.open(written(GIF, tmp_path / "a.gif", scene(12), 20)) as gif:
        seen = np.array([f.convert("RGB") for f in ImageSequence.Iterator(gif)], int)
    assert (seen[:, 24:] == seen[0, 24:]).all()
    assert np.abs(seen[-1, 16, 20] - RED).max() <= 4
    assert np.abs(seen - np.array(list(scene(12)))).mean() < 4


def test_a_gif_of_one_colour_opens(tmp_path):
    black = [Image.new("RGB", (64, 64))] * 3
    with Image.open(written(GIF, tmp_path / "a.gif", black, 20)) as gif:
        assert gif.n_frames == 3 and np.max(gif.convert("RGB")) <= 4


def test_a_longer_gif_takes_no_more_memory_and_little_more_room(tmp_path):
    def cost(count):
        tracemalloc.start()
        path = written(GIF, tmp_path / "a.gif", scene(count, (320, 240)), 20)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak, path.stat().st_size

    (short, small), (long, large) = cost(5), cost(100)
    assert long < 1.2 * short and large < 10 * small


@pytest.mark.parametrize("fps", [1, 24, 60])
def test_an_mp4_is_ordinary_h264_evenly_timed_and_true_to_colour(tmp_path, fps):
    path = written(MP4, tmp_path / "50% off.mp4", scene(12), fps)
    with av.open(path) as video:
        [stream] = video.streams
        frames = list(video.decode(stream))
        assert (stream.codec.name, stream.pix_fmt) == ("h264", "yuv420p")
        assert stream.duration * stream.time_base == Fraction(12, fps)
    assert [f.pts * f.time_base for f in frames] == [Fraction(n, fps) for n in range(12)]
    last = frames[-1].to_ndarray(format="rgb24", src_colorspace="ITU709").astype(int)
    assert np.abs(last[16, 20] - RED).max() <= 8
    assert path.read_bytes().index(b"moov") < path.read_bytes().index(b"mdat")


def test_without_the_extra_only_mp4_is_refused(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    GIF.check((640, 360), 5, 20)
    with pytest.raises(InputError, match=r"pip install .*\[video\]"):
        MP4.check((640, 360), 5, 20)


@pytest.mark.parametrize(
    ("kind", "size", "seconds", "fps", "words"),
    [
        (PNG, (4097, 100), 5, 30, "64 to 4096"),
        (PNG, (100, 63), 5, 30, "64 to 4096"),
        (GIF, (3840, 2160), 5, 20, "64 to 1920"),
        (GIF, (640, 360), 61, 20, "to 60 seconds"),
        (GIF, (640, 360), 5, 30, "20, 25, 50"),
        (GIF, (1920, 1080), 60, 20, "at most 14 seconds"),
        (MP4, (640, 360), 601, 30, "to 600 seconds"),
        (MP4, (640, 360), 0, 30, "from 0.1"),
        (MP4, (640, 360), float("nan"), 30, "from 0.1"),
        (MP4, (640, 360), 5, 0, "from 1 to 60"),
    ],
)
def test_limits_are_named(kind, size, seconds, fps, words):
    with pytest.raises(InputError, match=words):
        kind.check(size, seconds, fps)


def test_screenshots_in_one_second_do_not_replace_each_other(tmp_path, monkeypatch):
    monkeypatch.delenv("EVO3D_PICTURES")
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "Pictures")
    taken = datetime(2030, 1, 2, 3, 4, 5)
    paths = [screenshots.save_screenshot(Image.new("L", (n, n)), "a", taken) for n in (1, 2, 3)]
    assert paths[1] == tmp_path / "Pictures" / "a 2030-01-02 03.04.05 (2).png"
    assert [Image.open(path).width for path in paths] == [1, 2, 3]


def test_a_pictures_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("EVO3D_PICTURES", str(tmp_path / "file"))
    with pytest.raises(InputError, match="Could not save a screenshot in"):
        screenshots.save_screenshot(Image.new("L", (1, 1)), "a", datetime.now())

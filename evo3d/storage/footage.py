"""The kinds of file that pictures and video go in, and the limits of each."""

from collections.abc import Callable, Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO, NamedTuple

from PIL import Image

from evo3d.core.errors import InputError, quoted, require
from evo3d.storage.gif import write_gif

Size = tuple[int, int]

SMALLEST_SIDE = 64
SHORTEST_SECONDS = 0.1
NO_MP4 = (
    'MP4 needs the video extra. In evo3d’s folder, run: pip install ".[video]" '
    "(or anywhere: pip install av). GIF needs nothing more."
)
_SHARP = "18"  # x264's rate factor; at this, flat colours show no blocks
_BT709 = 1  # FFmpeg's number for it. Players guess the colours of a video that does not say.


def _write_png(file: BinaryIO, frames: Iterable[Image.Image], _fps: int) -> None:
    [picture] = frames
    picture.save(file, "PNG")


def _write_mp4(file: BinaryIO, frames: Iterable[Image.Image], fps: int) -> None:
    import av

    # By name, since FFmpeg opens the file again to put the index first, which browsers want.
    with av.open(file.name, "w", "mp4", container_options={"movflags": "faststart"}) as video:
        stream = video.add_stream("libx264", fps, {"crf": _SHARP, "preset": "faster"})
        codec = stream.codec_context
        codec.pix_fmt, codec.thread_type = "yuv420p", "AUTO"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        for number, picture in enumerate(frames):
            if not number:
                codec.width, codec.height = picture.size
            frame = av.VideoFrame.from_image(picture)
            frame = frame.reformat(format="yuv420p", dst_colorspace="ITU709")
            frame.pts = number
            video.mux(stream.encode(frame))
        video.mux(stream.encode(None))


class Format(NamedTuple):
    name: str
    write: Callable[[BinaryIO, Iterable[Image.Image], int], None]
    usual_size: Size
    longest_side: int
    longest_seconds: float = 0  # none for a still
    usual_fps: int = 30
    rates: tuple[int, ...] = tuple(range(1, 61))  # frames a second
    most_pixels: float = float("inf")  # in all its frames together
    even: bool = False  # whether both sides must be

    @property
    def suffix(self) -> str:
        return f".{self.name.lower()}"

    @property
    def moves(self) -> bool:
        return self.longest_seconds > 0

    def fitted(self, size: Size) -> Size:
        width, height = size
        return (width - width % 2, height - height % 2) if self.even else size

    def frames(self, seconds: float, fps: int) -> int:
        return max(round(seconds * fps), 1) if self.moves else 1

    def check(self, size: Size, seconds: float, fps: int) -> None:
        require(self is not MP4 or find_spec("av"), NO_MP4)
        require(
            all(SMALLEST_SIDE <= side <= self.longest_side for side in size),
            f"For {self.name}, each side of the size must be from {SMALLEST_SIDE} to "
            f"{self.longest_side} pixels, not {size[0]}x{size[1]}.",
        )
        if not self.moves:
            return
        require(
            SHORTEST_SECONDS <= seconds <= self.longest_seconds,
            f"For {self.name}, the length must be from {SHORTEST_SECONDS} to "
            f"{self.longest_seconds:g} seconds, not {seconds:g}.",
        )
        first, *between, last = self.rates
        gapless = last - first == len(between) + 1
        rates = f"from {first} to {last}" if gapless else f"one of {str(self.rates)[1:-1]}"
        require(fps in self.rates, f"For {self.name}, frames a second must be {rates}, not {fps}.")
        if size[0] * size[1] * self.frames(seconds, fps) > self.most_pixels:
            most = int(self.most_pixels / (size[0] * size[1] * fps))
            raise InputError(
                f"At {size[0]}x{size[1]} and {fps} frames a second, {self.name} holds at most "
                f"{most} seconds. Make it smaller or shorter, or choose MP4."
            )


PNG = Format("PNG", _write_png, (1280, 720), 4096)
# A GIF counts time in hundredths of a second, so only these rates are even.
GIF = Format("GIF", write_gif, (640, 360), 1920, 60, 20, (1, 2, 4, 5, 10, 20, 25, 50), 6e8)
MP4 = Format("MP4", _write_mp4, (1280, 720), 4096, 600, even=True)
FORMATS = (PNG, GIF, MP4)


def format_of(path: Path) -> Format:
    for known in FORMATS:
        if path.suffix.lower() == known.suffix:
            return known
    raise InputError(f"The file’s name must end in .png, .gif or .mp4, not {quoted(path.name)}.")

import signal
import subprocess
import sys
import time

import av
import pytest
from click.testing import CliRunner
from PIL import Image

from evo3d.cli.options import Source
from evo3d.cli.rendering import render
from evo3d.core.errors import InputError
from tests.cli.commands import evo3d_command


def refusal(options):
    failure = CliRunner().invoke(render, ["meadow", *options.split()]).exception
    assert isinstance(failure, InputError)
    return str(failure)


@pytest.fixture
def no_run(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Source, "run", lambda _: pytest.fail("It began before it refused"))


def test_the_same_command_makes_the_same_gif(tmp_path):
    arguments = ("render", "meadow", "--steps", 30, "--seconds", 0.4, "--size", "161x91")
    for name in ("a.gif", "b.GIF"):
        done = evo3d_command(*arguments, "--camera", "close", "--trails", "-o", tmp_path / name)
        assert done.returncode == 0, done.stderr
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.GIF").read_bytes()
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.size, gif.n_frames) == ((161, 91), 8)


def test_an_mp4_of_an_odd_size_loses_a_pixel_and_says_so(tmp_path):
    options = "--size 161x91 --seconds 0.5 --fps 24 --pace 10 --view 2d --follow 3 --colours Speed"
    done = evo3d_command("render", "meadow", *options.split(), "-o", tmp_path / "a.mp4")
    assert "12 frames of 160x90" in done.stdout, done.stderr
    with av.open(tmp_path / "a.mp4") as video:
        times = [frame.time for frame in video.decode(video=0)]
    assert times == pytest.approx([n / 24 for n in range(12)])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o a.avi", ".png, .gif or .mp4"),
        ("-o a.png --size 5000x100", "4096"),
        ("-o a.png --size big", "like 1280x720"),
        ("-o a.gif --seconds 1e9", "60 seconds"),
        ("-o a.mp4 --pace 0", "pace"),
        ("-o a.mp4 --pace nan", "pace"),
        ("-o a.png --scale nan", "--scale"),
        ("-o a.png --tab trates", "Did you mean 'traits'"),
        ("-o a.png --colours sped", "Did you mean 'speed'"),
        ("-o nowhere/a.gif", "no such folder"),
    ],
)
def test_bad_input_is_refused_before_any_work(no_run, options, words):
    assert words in refusal(options)


def test_without_the_extra_it_says_what_to_install_before_any_work(no_run, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert 'pip install ".[video]"' in refusal("-o a.mp4")


def test_an_animal_that_is_not_there_gets_others_suggested(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not alive at step 0. These are: " in refusal("-o a.png --follow 99999")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no signals to send")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it_keeps_the_old_file(tmp_path, stop):
    path = tmp_path / "a.mp4"
    path.write_bytes(b"old")
    options = "render meadow --view 2d --panels --size 640x360 --seconds 600 -o a.mp4"
    with subprocess.Popen(
        [sys.executable, "-m", "evo3d", *options.split()],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*")):
            time.sleep(0.05)
        process.send_signal(stop)
        assert process.communicate()[1].strip() == b"Aborted!"
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"

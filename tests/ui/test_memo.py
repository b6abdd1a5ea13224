import threading
import weakref
from types import SimpleNamespace

from evo3d.lab.frame import Frame
from evo3d.ui import memo


def crowded(step):
    return Frame(0, None, {}, step, SimpleNamespace(lives=range(50_000)), None)


def test_a_playing_crowd_is_refreshed_on_another_thread_and_a_paused_one_at_once(monkeypatch):
    clock = iter(range(100))
    monkeypatch.setattr(memo.imgui, "get_time", lambda: next(clock))
    kept, here = memo.Memo(lambda frame: (frame.step, threading.get_ident())), threading.get_ident()
    playing, paused = SimpleNamespace(playing=True), SimpleNamespace(playing=False)
    assert kept(crowded(0), playing) == kept(crowded(1), playing) == (0, here)
    memo._worker.submit(int).result()
    step, thread = kept(crowded(2), playing)
    assert step == 1 and thread != here
    kept(crowded(3), playing)
    assert kept(crowded(4), paused) == (4, here)
    memo._worker.submit(int).result()
    assert kept(crowded(5), playing)[0] == 4  # what was begun before the pause is dropped


def test_it_keeps_no_frame_alive(monkeypatch):
    monkeypatch.setattr(memo.imgui, "get_time", lambda: 0.0)
    kept, frame = memo.Memo(lambda frame: frame.step), crowded(7)
    watched = weakref.ref(frame)
    assert kept(frame, SimpleNamespace(playing=False)) == 7
    del frame
    assert watched() is None

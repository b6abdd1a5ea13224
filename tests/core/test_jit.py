"""The kernel cache is never stale, and never needed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import evo3d

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")

SHUFFLE = """
import numpy as np
from evo3d.core import chance, inheritance
from evo3d.worlds.meadow import arrays, food
islands = np.zeros(1, arrays.ISLAND)
food.place_islands(np.zeros(1, arrays.BOOKS), islands, 1.0)
print(islands["x"][0], sum(food.place_islands.stats.cache_hits.values()))
"""


def island_and_hits(folder, cache):
    env = {**os.environ, "XDG_CACHE_HOME": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-c", SHUFFLE]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, check=True)
    assert done.stderr == ""
    return done.stdout.split()


@pytest.fixture
def copy(tmp_path):
    source = Path(evo3d.__file__).parent
    shutil.copytree(source, tmp_path / "evo3d", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_after_a_helper_in_another_file_is_edited_a_warm_run_equals_a_cold_one(copy):
    before, _ = island_and_hits(copy, copy / "cache")
    assert island_and_hits(copy, copy / "cache") == [before, "1"]
    helper = copy / "evo3d" / "core" / "chance.py"
    helper.write_text(helper.read_text().replace("0x9E37", "0x9E38"))
    warm, _ = island_and_hits(copy, copy / "cache")
    assert warm == island_and_hits(copy, copy / "empty")[0] != before


def test_it_runs_with_no_writable_cache_and_writes_nothing_into_the_install(copy):
    (copy / "a file").touch()  # permissions would not stop root
    files = set(copy.rglob("*"))
    assert float(island_and_hits(copy, copy / "a file" / "cache")[0]) > 0
    assert set(copy.rglob("*")) == files

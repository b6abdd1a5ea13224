import subprocess
import sys
import zipfile
from pathlib import Path

from tests.cli.commands import evo3d_command

ROOT = Path(__file__).parent.parent


def test_a_wheel_carries_its_shaders_and_assets_and_runs_from_another_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    # In that folder, Python finds the unpacked wheel before the checkout.
    arguments = ("render", "meadow", "-e", "open-range", "--size", "320x200", "--panels")
    done = evo3d_command(*arguments, "-o", "a.png", cwd=site, PYTHONVERBOSE="1")
    assert done.returncode == 0, done.stderr[-2000:]
    assert str(site / "evo3d" / "core" / "resources.py") in done.stderr
    assert (site / "a.png").stat().st_size > 5000

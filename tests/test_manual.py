"""The manual's examples run, its links lead somewhere and its tables come from the code.

Rewrite the tables with `python -m tests.test_manual`.
"""

import re
import shlex
from pathlib import Path

import pytest
from tabulate import tabulate

import evo3d
from evo3d.cli import listing
from evo3d.worlds import find_world
from tests.cli.commands import evo3d_command

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATED = re.compile(r"(<!-- generated: (\S+) (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
TABLES = {
    "settings": (listing.setting_rows, listing.SETTING_HEADERS),
    "experiments": (listing.experiment_rows, listing.EXPERIMENT_HEADERS),
}
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def regenerated(text):
    def table(match):
        rows, headers = TABLES[match[3]]
        named = [(f"`{name}`", *rest) for name, *rest in rows(find_world(match[2]))]
        body = tabulate(named, [h.capitalize() for h in headers], "github", disable_numparse=True)
        return f"{match[1]}{re.sub('-{4,}', '---', re.sub(' +', ' ', body))}\n{match[4]}"

    return GENERATED.sub(table, text)


def blocks(name, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.S)
    assert found
    return found


@every_page
def test_generated_tables_are_current(page):
    assert page.read_text("utf-8") == regenerated(page.read_text("utf-8"))


@every_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("python.md", "python")), {})
    assert (tmp_path / "report.html").exists()


def test_the_commands_run(tmp_path):
    for line in "".join(blocks("command-line.md", "sh")).splitlines():
        done = evo3d_command(*shlex.split(line)[1:], cwd=tmp_path)
        assert done.returncode == 0, (line, done.stderr)


def test_the_experiment_file_opens(tmp_path):
    (tmp_path / "winter.toml").write_text(blocks("files.md", "toml")[0], "utf-8")
    assert evo3d.start(tmp_path / "winter.toml").settings["energy_cost"] == 1.4


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(regenerated(page.read_text("utf-8")), "utf-8")

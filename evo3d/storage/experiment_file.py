"""The TOML file that describes an experiment, as people type and save it."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import charset_normalizer
import msgspec

from evo3d.core.errors import InputError, quoted, require, resolve_name
from evo3d.storage.atomic import reading, replacing

SUFFIX = ".toml"
MOST_BYTES = 100_000
LONGEST_TEXT = 5_000  # characters
MOST_SEASONS = 100_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # what Notepad and TextEdit write
# Word processors put in no-break spaces, which nobody can see and TOML refuses.
_OUTSIDE_TEXT = re.compile(r"""^[^"']*=[^"']*|\s+$""")

Text = Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]


class ExperimentFile(msgspec.Struct, kw_only=True):
    world: Text
    title: Text = ""
    question: Text = ""
    measure: Text = ""
    against: Text = ""
    outcome: Text = ""
    seasons: int | str | None = None
    seed: int | str = 42
    settings: dict[str, Any] = {}  # shared with the baseline
    change: dict[str, Any] = {}


_COMMENTS = {
    "measure": "What to measure.",
    "against": "What would count against the prediction.",
    "outcome": "The number that the verdict is about.",
    "seasons": "How long to run when repeating with other seeds.",
    "settings": "Shared by the experiment and its baseline. `evo3d list WORLD` names them all.",
    "change": "The one thing that differs from the baseline.",
}


class TypedFile:
    """An experiment file's contents, and its text for pointing to a line."""

    def __init__(self, path: Path) -> None:
        self._path = path
        lines = re.split(r"\r\n|\r|\n", _text_of(path))
        self._lines = [
            _OUTSIDE_TEXT.sub(lambda m: re.sub(r"\s", " ", m[0]), line) for line in lines
        ]
        named: dict[str, Any] = {}
        for key, value in self._parse().items():
            with self.blaming(key):
                name = _field_name(key)
                require(name not in named, f"{name} is given twice.")
                named[name] = value
        require("world" in named, f'{path.name} does not say which world: add world = "NAME".')
        try:
            self.contents = msgspec.convert(named, ExperimentFile)
        except msgspec.ValidationError as error:
            problem, _, where = str(error).partition(" - at `$.")
            with self.blaming(where.rstrip("`")):
                raise InputError(f"{where.rstrip('`')}: {problem}.") from error

    @contextmanager
    def blaming(self, key: str, section: str | None = None) -> Iterator[None]:
        """Adds the file's name, and the line where `key` is set, to an InputError."""
        try:
            yield
        except InputError as error:
            first = self._line_of(section, 0) if section else 0
            line = self._line_of(key, first)
            raise InputError(
                f"{self._path.name}{f', line {line}' if line else ''}: {error}"
            ) from error

    def _line_of(self, key: str, after: int) -> int:
        begins = re.compile(rf"""\s*\[?\s*["']?{re.escape(key)}["']?\s*[=\]]""", re.IGNORECASE)
        lines = enumerate(self._lines[after:], after + 1)
        return next((number for number, line in lines if begins.match(line)), 0)

    def _parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads("\n".join(self._lines) + "\n")
        except (ValueError, RecursionError) as error:
            place = re.search(r" \(at line (\d+), column \d+\)", str(error))
            if place is None:
                raise InputError(f"{self._path.name} is not valid TOML: {error}.") from error
            line, problem = self._lines[int(place[1]) - 1].strip(), str(error)[: place.start()]
            raise InputError(
                f"{self._path.name}, line {place[1]}: cannot read {quoted(line)}. "
                f"{_advice(line, problem)}"
            ) from error


def write_experiment_file(path: Path, contents: ExperimentFile) -> None:
    import tomlkit

    document = tomlkit.document()
    for name, value in msgspec.structs.asdict(contents).items():
        if value is None:
            continue
        item = tomlkit.item(dict(value) if isinstance(value, Mapping) else value)
        document.add(name, item.comment(_COMMENTS[name]) if name in _COMMENTS else item)
    try:
        msgspec.convert(tomllib.loads(document.as_string()), ExperimentFile)
    except ValueError as error:
        raise InputError(f"{path.name} was not saved: {error}.") from error
    with replacing(path) as file:
        file.write(document.as_string().encode())


def _text_of(path: Path) -> str:
    with reading(path) as file:
        data = file.read(MOST_BYTES + 1)
    require(
        len(data) <= MOST_BYTES, f"{path.name} is too large: the limit is {MOST_BYTES:,} bytes."
    )
    require(not data.startswith(b"{\\rtf"), f"{path.name} is rich text. Save it as plain text.")
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    require(text is not None, f"{path.name} is not text that can be read. Save it as UTF-8.")
    return str(text).removeprefix("\ufeff")


def _field_name(key: str) -> str:
    try:
        return resolve_name("key", key, ExperimentFile.__struct_fields__)
    except InputError as error:
        raise InputError(f"{error} A setting goes under [settings] or [change].") from error


def _advice(line: str, problem: str) -> str:
    value = line.partition("=")[2].strip()
    if re.match("[“”„‘’]", value) or re.search("[“”‘’]$", value):
        return 'Use straight quotes ("), not curly ones.'
    if re.match(r"[+-]?\d+,\d", value):
        return "Write a decimal with a point (0.5), and thousands with no separator."
    if re.match(r"[+-]?\.\d", value):
        return "Write a zero before the point (0.5)."
    if re.match(r"[^\W\d]", value):
        return 'Put text in quotes, as in name = "text".'
    if "overwrite" in problem:
        return "It is given twice."
    return f'{problem}. Each line is like name = 5 or name = "text".'

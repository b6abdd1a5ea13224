"""The .evo3d file: a zip of one JSON document and some NumPy arrays. It holds data only."""

import io
import math
import zipfile
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from evo3d.core.errors import InputError, require
from evo3d.core.settings import Change, Value
from evo3d.storage.atomic import reading, replacing

SUFFIX = ".evo3d"
FORMAT, VERSION = "evo3d notebook", 1
MOST_BYTES = 2**30  # unpacked; a million animals take about a third of this
MOST_DOCUMENT_BYTES = 32 * 2**20
MOST_ARRAYS = 200
MOST_BOOKMARKS = 500
LONGEST_NOTE = 100_000  # characters
_DOCUMENT = "notebook.json"
_PACKED_BELOW = 4 * 2**20  # larger arrays are mostly noise, and slow to pack

Step = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
Text = Annotated[str, msgspec.Meta(max_length=LONGEST_NOTE)]


class Notes(msgspec.Struct):
    """The user's own words."""

    prediction: Text = ""
    conclusion: Text = ""
    other: Text = ""


class StoredExperiment(msgspec.Struct):
    """Kept whole, so that a notebook does not need the experiment's file."""

    name: Text
    title: Text
    question: Text
    measure: Text
    against: Text
    outcome: Text
    seed: Text
    shared: dict[str, Value]
    change: dict[str, Value]
    seasons: int | None = None


class StoredRun(msgspec.Struct):
    world: str
    experiment: StoredExperiment
    seed: str
    settings: dict[str, Value]  # at the start
    changes: tuple[Change, ...] = ()
    step: Step = 0
    source: str = ""  # for a user's world: this differs if its file has been edited or moved


class StoredComparison(msgspec.Struct):
    seeds: Annotated[tuple[Text, ...], msgspec.Meta(min_length=1)]
    steps: Step
    experiment: StoredRun
    baseline: StoredRun | None
    skipped_changes: bool


class Sight(msgspec.Struct, frozen=True):
    """How the habitat was being looked at."""

    view: Literal["3d", "2d"] = "3d"
    viewpoint: dict[str, float] = {}  # the camera, in the habitat's own terms
    selected: Step | None = None
    close_look: bool = False
    colour_mode: Text = "age"


class StoredBookmark(msgspec.Struct):
    run: StoredRun
    caption: Text
    sight: Sight


class Header(msgspec.Struct):
    format: str
    version: int
    written_by: str


class Document(Header):
    run: StoredRun
    notes: Notes
    baseline: StoredRun | None = None
    comparison: StoredComparison | None = None
    bookmarks: Annotated[tuple[StoredBookmark, ...], msgspec.Meta(max_length=MOST_BOOKMARKS)] = ()


def write_notebook(path: Path, document: Document, arrays: Mapping[str, np.ndarray]) -> None:
    """Refuses to write what could not be read back."""
    try:
        text = msgspec.json.format(msgspec.json.encode(document))
        msgspec.json.decode(text, type=Document)
    except (msgspec.MsgspecError, TypeError, UnicodeError) as error:
        raise InputError(f"{path.name} was not saved: {error}.") from error
    fits = len(text) + sum(array.nbytes + 4096 for array in arrays.values()) <= MOST_BYTES
    require(
        fits and len(text) <= MOST_DOCUMENT_BYTES, f"The run is too large to save as {path.name}."
    )
    with replacing(path) as file, zipfile.ZipFile(file, "w", compresslevel=1) as archive:
        archive.writestr(_DOCUMENT, text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            packed = array.nbytes < _PACKED_BELOW
            archive.compression = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
            with archive.open(f"{name}.npy", "w") as member:
                np.lib.format.write_array(member, array, (1, 0), allow_pickle=False)


def read_notebook(path: Path) -> tuple[Document, dict[str, np.ndarray]]:
    """The arrays are whole and hold plain numbers. What those mean is for the caller to check."""
    with reading(path) as file:
        require(file.read(2) == b"PK", f"{path.name} is not an evo3d notebook.")
        try:
            return _read(path, zipfile.ZipFile(file))
        except InputError:
            raise
        except Exception as error:  # zip, zlib, JSON and NumPy each have errors of their own
            raise damaged(path, error) from error


def export_path(given: str | PathLike[str]) -> Path:
    """Where something other than a notebook may be written."""
    path = Path(given)
    require(path.suffix.lower() != SUFFIX, f"{path.name} is a notebook's name. Choose another.")
    return path


def damaged(path: Path, cause: object) -> InputError:
    detail = str(cause).rstrip(".")[:200] or "it ends too soon"
    return InputError(f"{path.name} is damaged and was not opened: {detail}.")


def _read(path: Path, archive: zipfile.ZipFile) -> tuple[Document, dict[str, np.ndarray]]:
    members = {member.filename: member for member in archive.infolist()}
    require(_DOCUMENT in members, f"{path.name} is not an evo3d notebook.")
    require(
        sum(member.file_size for member in members.values()) <= MOST_BYTES
        and members[_DOCUMENT].file_size <= MOST_DOCUMENT_BYTES
        and len(members) <= MOST_ARRAYS,
        f"{path.name} is too large: a notebook unpacks to at most {MOST_BYTES // 2**20} MB.",
    )
    text = _unpack(archive, members.pop(_DOCUMENT))
    header = msgspec.json.decode(text, type=Header)
    require(header.format == FORMAT, f"{path.name} is not an evo3d notebook.")
    require(
        header.version <= VERSION,
        f"{path.name} was saved by a newer evo3d ({header.written_by[:20]}). Update to open it.",
    )
    document = msgspec.json.decode(text, type=Document)
    arrays = {
        name.removesuffix(".npy"): _array(_unpack(archive, member))
        for name, member in members.items()
        if name.endswith(".npy")
    }
    return document, arrays


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Never more than the size that it declares, whatever its data would unpack to."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is packed in an unknown way")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _array(data: bytes) -> np.ndarray:
    """Unlike numpy.load, this never allocates what a header merely claims."""
    file = io.BytesIO(data)
    np.lib.format.read_magic(file)
    shape, by_column, dtype = np.lib.format.read_array_header_1_0(file)
    if by_column or math.prod(shape) * dtype.itemsize != len(data) - file.tell():
        raise ValueError("an array is not the size that it says")
    return np.frombuffer(data, dtype, offset=file.tell()).reshape(shape)

"""The decorators that turn a function into a cached, GIL-free kernel."""

import atexit
import hashlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).resolve().parent.parent
_CACHES_KEPT = 30  # a few for each world, so that two installed versions do not evict each other


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first use, and keep the result on disk. It cannot allocate: Python does that."""
    source = Path(function.__code__.co_filename).resolve()
    if not source.is_file():  # typed into a console
        return _compile(function, **options)
    ours = source.is_relative_to(_PACKAGE)
    folder = cache_folder(source.parent) if ours else _users_folder(function, source)
    # numba reads the folder when caching is switched on; the user's own functions keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _compile(function, cache=True, **options)
    finally:
        numba.config.CACHE_DIR = theirs


def inlined(function: Function, **options: Any) -> Function:
    """A small part of a kernel, compiled into its callers."""
    return _compile(function, forceinline=True, **options)


def _compile(function: Function, **options: Any) -> Function:
    # Without _nrt=False, counting references to arrays costs several times the work itself.
    usual = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**{**usual, **options})(function))


@cache
def cache_folder(package: Path = _PACKAGE / "core") -> Path:
    """Named after the sources, since numba does not notice a change in another file's callee."""
    return _folder_named(_digest([*_PACKAGE.glob("core/*.py"), *package.glob("*.py")]))


def _users_folder(function: Function, source: Path) -> Path:
    """It may call the kit, or anything that has been imported from beside it or below."""
    modules = [module for name, module in list(sys.modules.items()) if name != "__main__"]
    files = (getattr(module, "__dict__", {}).get("__file__") for module in modules)
    beside = [Path(str(file)) for file in files if str(file).startswith(str(source.parent))]
    own = {path for path in beside if "site-packages" not in path.parts}
    return _folder_named(
        _digest([source, *own], cache_folder(_PACKAGE / "kit").name + function.__module__)
    )


@cache
def _folder_named(name: str) -> Path:
    try:
        folder = platformdirs.user_cache_path("evo3d", appauthor=False) / "kernels" / name
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()  # marks it as lately used
        by_age = sorted(folder.parent.iterdir(), key=lambda other: other.stat().st_mtime)
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="evo3d-kernels-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return folder
    for stale in [other for other in by_age if other != folder][: 1 - _CACHES_KEPT]:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


def _digest(paths: Iterable[Path], salt: str = "") -> str:
    digest = hashlib.blake2b(salt.encode(), digest_size=8)
    for path in sorted(paths):
        with suppress(OSError):  # it has gone since it was imported
            digest.update(path.read_bytes())
    return digest.hexdigest()

"""The decorators that turn a function into a cached, GIL-free kernel."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

_CACHES_KEPT = 4  # so that two installed versions do not keep evicting each other


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the result on disk. It cannot allocate: Python does that."""
    # numba reads the folder when caching is switched on; the user's own functions keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return _compile(function, cache=True)
    finally:
        numba.config.CACHE_DIR = theirs


def inlined(function: Function) -> Function:
    """A small part of a kernel, compiled into its callers."""
    return _compile(function, forceinline=True)


def _compile(function: Function, **options: bool) -> Function:
    # Without _nrt=False, counting references to arrays costs several times the work itself.
    jit = numba.njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return cast(Function, jit(function))


@cache
def cache_folder() -> Path:
    """Named after the sources, since numba does not notice a change in another file's callee."""
    try:
        folder = platformdirs.user_cache_path("evo3d", appauthor=False) / "kernels" / _sources()
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()  # also marks it as lately used
        by_age = sorted(folder.parent.iterdir(), key=lambda other: other.stat().st_mtime)
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="evo3d-kernels-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return folder
    for stale in [other for other in by_age if other != folder][: 1 - _CACHES_KEPT]:
        shutil.rmtree(stale, ignore_errors=True)
    return folder


def _sources() -> str:
    package = Path(__file__).resolve().parent.parent
    digest = hashlib.blake2b(digest_size=8)
    for path in sorted([*package.glob("core/**/*.py"), *package.glob("worlds/**/*.py")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()

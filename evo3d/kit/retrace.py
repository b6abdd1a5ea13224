"""Running a user's kernel as plain Python, which can say on which line it goes wrong."""

from collections.abc import Callable
from types import FunctionType
from typing import Any


def as_plain_python(kernel: Any) -> Callable[..., Any]:
    """It and the other kernels of its file, uncompiled. The kit's own stay compiled."""
    function = kernel.py_func
    names = dict(function.__globals__)

    def plain(compiled: Any) -> FunctionType:
        source = compiled.py_func
        return FunctionType(source.__code__, names, None, source.__defaults__, source.__closure__)

    for name, value in function.__globals__.items():
        if getattr(getattr(value, "py_func", None), "__globals__", None) is function.__globals__:
            names[name] = plain(value)
    return plain(kernel)

"""OpenGL contexts: making one with no window, and telling what is behind one."""

import sys
from typing import Any

import moderngl

GL_VERSION = 330
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")


def headless_context() -> moderngl.Context:
    """A 3.3 core context that needs no window. Raises RuntimeError if there is none to be had."""
    # GLX needs a display, so it is only the second choice.
    backends: list[dict[str, Any]] = [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]
    failures = []
    for backend in backends:
        try:
            return moderngl.create_context(require=GL_VERSION, standalone=True, **backend)
        except Exception as failure:  # glcontext raises plain Exception
            failures.append(failure)
    raise RuntimeError(f"OpenGL 3.3 is not available: {failures[0]}") from failures[0]


def describe(ctx: moderngl.Context) -> str:
    """The driver, in its own words."""
    return f"{ctx.info['GL_RENDERER']}, OpenGL {ctx.info['GL_VERSION']}"


def is_software(ctx: moderngl.Context) -> bool:
    """Whether the processor does the drawing."""
    return any(name in ctx.info["GL_RENDERER"].lower() for name in _SOFTWARE)

"""Where the shaders and assets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A checkout keeps them beside the package; a wheel carries them inside it.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent


def resource(*parts: str) -> Path:
    """The path of a shipped file, such as `resource("shaders", "sky.vert")`."""
    return _ROOT.joinpath(*parts)

"""Where evo3d keeps its own files."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """For preferences and autosaves. EVO3D_HOME moves it, to a memory stick for instance."""
    chosen = os.environ.get("EVO3D_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("evo3d", appauthor=False)

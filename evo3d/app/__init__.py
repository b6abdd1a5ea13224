"""The window, its input and the frame loop: the only place where the parts are wired together."""

import warnings

# Importing sdl2 announces which binaries it found, which is nothing for a user to act on.
warnings.filterwarnings("ignore", message="Using SDL2 binaries")

"""Meadow: three traits, one parent, seasons."""

from evo3d.worlds.meadow.world import Meadow

__all__ = ["Meadow"]

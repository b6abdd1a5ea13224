"""Wilds: two parents, real behaviour, and a diet that evolves."""

from evo3d.worlds.wilds.world import Wilds

__all__ = ["Wilds"]

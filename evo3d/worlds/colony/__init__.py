"""Colony: cells on a lattice whose genes decide whom they see and whom they befriend."""

from evo3d.worlds.colony.world import Colony

__all__ = ["Colony"]

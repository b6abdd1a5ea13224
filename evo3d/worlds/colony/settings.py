"""What a user can set in Colony."""

from evo3d.core.settings import Setting
from evo3d.worlds.colony.rules import MODELS

LONGEST_SIDE = 2048

SETTINGS = (
    Setting(
        name="model",
        help="Which genes are compared. In pAB,rCC a cell sees a neighbour if its A is like their "
        "B, and then befriends it if its C is like their C.",
        default="pAB,rCC",
        choices=MODELS,
        prominent=True,
    ),
    Setting(
        name="polarization",
        help="With +, like cells are friends. With -, they are foes and unlike cells are friends.",
        default="+",
        choices=("+", "-"),
        prominent=True,
    ),
    Setting(
        name="similarity",
        help="Strict alleles match when fewer than 4 apart. Easy ones match with a chance that "
        "falls evenly, to nothing at 32 apart.",
        default="strict",
        choices=("strict", "easy"),
        prominent=True,
    ),
    Setting(
        name="mutation",
        help="The chance that one gene of a new cell differs from its parent's.",
        unit="chance",
        default=0.001,
        limits=(0, 1),
        classroom=(0, 0.02),
        prominent=True,
    ),
    Setting(
        name="mutation_range",
        help="The furthest that one mutation moves a gene, up or down.",
        unit="alleles",
        default=64,
        limits=(1, 128),
    ),
    Setting(
        name="founders",
        help="How many cells, with random genes, found the colony.",
        unit="cells",
        default=8,
        limits=(1, 1_000_000),
        classroom=(1, 64),
        live=False,
        per_area=True,
    ),
    *(
        Setting(
            name=name,
            help=f"The {name} of the map, whose edges wrap around.",
            unit="squares",
            default=default,
            limits=(3, LONGEST_SIDE),
            classroom=(16, 512),
            live=False,
        )
        for name, default in (("width", 96), ("height", 64))
    ),
)

"""Colony's fixed numbers, and its settings as the kernels read them."""

from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from evo3d.core.settings import Settings

GENES = "ABCZ"
ALLELES = 256
# (dx, dy) of the eight neighbours.
AROUND = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
_PAIRS = ["".join(pair) for pair in combinations_with_replacement("ABC", 2)]
MODELS = tuple(f"p{sees},r{likes}" for sees, likes in product(_PAIRS, repeat=2))

STRICT_BELOW = 4  # alleles nearer than this match
EASY_REACH = 32  # the chance of an easy match falls evenly from 1 to nothing at this distance
UNSEEN_COST = 3
FRIEND_GAIN = 1
EDGE_GAIN = 10  # for having any empty neighbour, with 1 more for each
MOST_ENERGY = 255
DIVIDES_ABOVE = 160
OLDEST = 40

STARVED, AGED = range(2)
FOUNDING, MATCHING, DIVIDING = range(3)  # streams of random numbers

BOOKS = np.dtype([("seed", "u8"), ("next_cell", "i8"), ("failed_divisions", "i8")], align=True)


class Rules(NamedTuple):
    # Which of its own genes it compares with which of its neighbour's.
    sees_with: int
    sees: int
    likes_with: int
    likes: int
    friend: int  # what each of two friends gains, and each of two foes loses
    easy: bool
    mutation: float
    mutation_range: int


def rules_of(settings: Settings) -> Rules:
    sees_with, sees, likes_with, likes = (GENES.index(g) for g in settings["model"] if g in GENES)
    friend = FRIEND_GAIN if settings["polarization"] == "+" else -FRIEND_GAIN
    easy = settings["similarity"] == "easy"
    mutation = settings["mutation"], settings["mutation_range"]
    return Rules(sees_with, sees, likes_with, likes, friend, easy, *mutation)

"""The kernels of one cycle. Squares are numbered along each row of the map in turn."""

from typing import Any, NamedTuple

import numpy as np

from evo3d.core.chance import below, stream, subkey, uniform
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.colony import rules as r
from evo3d.worlds.colony.rules import Rules

_WHERE, _LOT, _MUTATES, _GENE, _AMOUNT, _SIGN = range(6)  # a dividing cell's random numbers
_LOT_BITS = 24  # below a claim's energy, to break ties; below that is who made it
_SQUARE_BITS = 24
_AROUND = np.array(r.AROUND)
_TESTS = 2  # perception, then relationship


class Map(NamedTuple):
    """The state, with working space."""

    genes: np.ndarray  # (genes, height, width)
    energy: np.ndarray  # (height, width); 0 for an empty square
    age: np.ndarray
    id: np.ndarray
    parent: np.ndarray
    gain: np.ndarray  # in this cycle
    room: np.ndarray  # a bit for each neighbour that was empty as the cycle began
    claims: np.ndarray  # the best claim on each empty square
    within: np.ndarray  # (neighbours, tests, width): the distance below which alleles match


@kernel
def cycles(
    books: np.ndarray, map_: Map, rules: Rules, now: int, births: np.ndarray, deaths: np.ndarray
) -> int:
    """Run a cycle for each row of `births`, while anybody is left, and count them."""
    book = books[0]
    for index in range(len(births)):
        step = now + index + 1
        _interact(map_, rules, stream(book.seed, r.MATCHING, step))
        key = stream(book.seed, r.DIVIDING, step)
        divisions = _feed_and_claim(map_, key)
        born = births[index, 0] = _settle_young(book, map_, rules, key)
        book.failed_divisions += divisions - born
        if _age(map_, deaths[index, 0]) == 0:
            return index + 1
    return len(births)


@kernel
def _interact(map_: Map, rules: Rules, key: np.uint64) -> None:
    height, width = map_.energy.shape
    for y in range(height):
        if rules.easy:
            _draw_distances(map_.within, key, y * width)
        for way in range(len(r.AROUND)):
            dx, dy = _AROUND[way]
            line = (y + dy) % height
            # The row meets its neighbours in two stretches, since the map wraps.
            turn = width if dx == 0 else 1 if dx < 0 else width - 1
            _meet(map_, rules, way, y, 0, line, dx % width, turn)
            _meet(map_, rules, way, y, turn, line, 0, width - turn)


@inlined
def _draw_distances(within: np.ndarray, key: np.uint64, first: int) -> None:
    """A distance uniform in 1 to EASY_REACH gives a chance that falls evenly."""
    for test in range(_TESTS):
        for x in range(within.shape[2]):
            bits = subkey(key, _TESTS * (first + x) + test)
            for way in range(len(r.AROUND)):
                within[way, test, x] = 1 + (bits >> np.uint64(8 * way)) % np.uint64(r.EASY_REACH)


@inlined
def _meet(
    map_: Map, rules: Rules, way: int, y: int, x: int, line: int, at: int, count: int
) -> None:
    """A stretch of cells each test one neighbour. With no branches, many are done at once."""
    genes, ours, theirs = map_.genes, slice(x, x + count), slice(at, at + count)
    eye, seen = genes[rules.sees_with, y, ours], genes[rules.sees, line, theirs]
    taste, liked = genes[rules.likes_with, y, ours], genes[rules.likes, line, theirs]
    sight, liking = map_.within[way, 0, ours], map_.within[way, 1, ours]
    alive, beside = map_.energy[y, ours], map_.energy[line, theirs]
    gain, their_gain, room = map_.gain[y, ours], map_.gain[line, theirs], map_.room[y, ours]
    friend, bit = np.int8(rules.friend), np.uint8(1 << way)
    # Two passes, since a neighbour's gain may be the next cell's own.
    for gains, unseen in ((gain, np.int8(-r.UNSEEN_COST)), (their_gain, np.int8(r.UNSEEN_COST))):
        for i in range(count):
            liked_by = friend if _distance(taste[i], liked[i]) < liking[i] else np.int8(-friend)
            change = liked_by if _distance(eye[i], seen[i]) < sight[i] else unseen
            gains[i] += change if (alive[i] > 0) & (beside[i] > 0) else np.int8(0)
    for i in range(count):
        room[i] |= bit if beside[i] == 0 else np.uint8(0)


@inlined
def _distance(one: int, other: int) -> Any:
    return min(np.uint8(one - other), np.uint8(other - one))


@kernel
def _feed_and_claim(map_: Map, key: np.uint64) -> int:
    """Take in the gains. Those with enough divide, and claim a square for their young."""
    height, width = map_.energy.shape
    divisions = 0
    for y in range(height):
        energy, age, gain, room = map_.energy[y], map_.age[y], map_.gain[y], map_.room[y]
        for x in range(width):
            empty, alive = _count_bits(room[x]), energy[x] > 0
            fed = np.int16(energy[x] + gain[x] + empty + r.EDGE_GAIN * (empty > 0))
            age[x] += alive  # from here until `_age`, it is age that tells who is there
            energy[x] = min(max(fed, 0), r.MOST_ENERGY) * alive
            gain[x] = 0
        for x in range(width):
            if (energy[x] > r.DIVIDES_ABOVE) & (room[x] > 0):
                energy[x] //= 2
                _claim(map_, x, y, subkey(key, y * width + x))
                divisions += 1
        for x in range(width):
            room[x] = 0
    return divisions


@inlined
def _claim(map_: Map, x: int, y: int, key: np.uint64) -> None:
    (height, width), room = map_.energy.shape, np.int64(map_.room[y, x])
    for _ in range(below(key, _WHERE, _count_bits(room))):
        room &= room - 1
    dx, dy = _AROUND[_count_bits((room & -room) - 1)]
    column, line = _wrapped(x + dx, width), _wrapped(y + dy, height)
    rank = np.int64(map_.energy[y, x]) << _LOT_BITS | below(key, _LOT, 1 << _LOT_BITS)
    map_.claims[line, column] = max(map_.claims[line, column], rank << _SQUARE_BITS | y * width + x)


@kernel
def _settle_young(book: Any, map_: Map, rules: Rules, key: np.uint64) -> int:
    height, width = map_.energy.shape
    first = book.next_cell
    for y in range(height):
        for x in range(width):
            claim = map_.claims[y, x]
            if claim:
                square = claim & ((1 << _SQUARE_BITS) - 1)
                line, column = square // width, square % width
                for gene in range(len(r.GENES)):
                    map_.genes[gene, y, x] = map_.genes[gene, line, column]
                _mutate(map_.genes, x, y, rules, subkey(key, square))
                map_.energy[y, x], map_.claims[y, x] = claim >> (_LOT_BITS + _SQUARE_BITS), 0
                map_.id[y, x], map_.parent[y, x] = book.next_cell, map_.id[line, column]
                book.next_cell += 1
    return book.next_cell - first


@inlined
def _mutate(genes: np.ndarray, x: int, y: int, rules: Rules, key: np.uint64) -> None:
    if uniform(key, _MUTATES, 0.0, 1.0) < rules.mutation:
        amount = (1 + below(key, _AMOUNT, rules.mutation_range)) * (2 * below(key, _SIGN, 2) - 1)
        gene = below(key, _GENE, len(r.GENES))
        genes[gene, y, x] = (genes[gene, y, x] + amount) % r.ALLELES


@kernel
def _age(map_: Map, deaths: np.ndarray) -> int:
    """Clear away the starved and the old, and count the living."""
    living = starved = aged = 0
    for y in range(len(map_.energy)):
        energy, age = map_.energy[y], map_.age[y]
        for x in range(len(energy)):
            starves, ages = (age[x] > 0) & (energy[x] == 0), (age[x] > r.OLDEST) & (energy[x] > 0)
            lives = (energy[x] > 0) & (not ages)
            energy[x], age[x] = energy[x] * lives, age[x] * lives
            living, starved, aged = living + lives, starved + starves, aged + ages
    deaths[r.STARVED], deaths[r.AGED] = starved, aged
    return living


@inlined
def _count_bits(byte: Any) -> Any:
    pairs = np.uint8(byte - ((byte >> 1) & 0x55))
    fours = np.uint8((pairs & 0x33) + ((pairs >> 2) & 0x33))
    return np.uint8((fours + (fours >> 4)) & 0x0F)


@inlined
def _wrapped(position: int, side: int) -> int:
    return position + side * ((position < 0) - (position >= side))

"""Meadow's fixed numbers. They are invented to give trade-offs, not measured in any animal."""

STEP_SECONDS = 0.1
STEPS_PER_SEASON = 200

# Rows of the world's declarations.
GRAZER, PREDATOR = range(2)
SPEED, SIZE, SENSING, MARKER = range(4)
STARVED, HUNTED = range(2)
WAITING, WANDERING, APPROACHING, EATING, CHASING, CATCHING = range(6)

# What each stream of random numbers is for.
FOUNDING, ISLANDS, SOWING, TURN_ORDER, WANDERING_TURNS, BREEDING_ORDER, BIRTHS = range(7)

TRAIT_LOW, TRAIT_HIGH = 0.4, 2.0
FOUNDER_LOW, FOUNDER_HIGH = 0.7, 1.3
LARGEST_MUTATION = 0.25

# Lengths, in sides of the classroom field, for each unit of the trait that sets them.
DISTANCE_A_SECOND = 0.065
SIGHT = 0.11
BODY_RADIUS = 1 / 16
WALL_GAP = 1.05 * BODY_RADIUS
GRAZING_REACH = 0.012
CATCHING_REACH = 0.018

LONGEST_STRIDE = DISTANCE_A_SECOND * TRAIT_HIGH * STEP_SECONDS
LONGEST_SIGHT = SIGHT * TRAIT_HIGH
STRIDES_BEYOND_SIGHT = 6  # how much further a search looks, so that the next few can be skipped
WIDEST_TURN = 0.3  # radians a step, when wandering
BIRTH_SCATTER = 0.02

# Energy.
FOUNDER_ENERGY = 8.0
BASE_CAPACITY, CAPACITY_BY_SIZE = 12.0, 4.0
BASE_UPKEEP, SPEED_UPKEEP, SIZE_UPKEEP, SENSING_UPKEEP = 0.12, 0.18, 0.08, 0.05  # a second
PREDATOR_APPETITE = 1.0  # it hunts only with more room than this
BREEDING_ENERGY = 12.0
NEWBORN_ENERGY = 6.0

FOOD_ENERGY = 5.0
FOOD_MARGIN = 0.14  # wider than any wall gap, so every animal can reach every piece
ISLAND_RADIUS = 0.09
ISLANDS_PER_AREA = 3

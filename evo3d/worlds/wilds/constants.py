"""The fixed numbers of the Wilds. They are tuned to give trade-offs, not measured in any animal.

Lengths are in field units and times in seconds, unless a name says steps.
"""

STEP_SECONDS = 0.1
STEPS_PER_SEASON = 200

# Rows of the world's declarations.
GRAZER, MIXED, HUNTER = range(3)
(
    SPEED, SIZE, VISION, METABOLISM, FERTILITY, LIFESPAN,
    AGGRESSION, EFFICIENCY, STAMINA, CAMOUFLAGE, BITE, MARKER,
) = range(12)  # fmt: skip
STARVED, HUNTED, AGED = range(3)
ROAM, SEEK_FOOD, EAT, SEEK_MATE, HUNT, FLEE, REST = range(7)

# What an animal's `target` is the id of.
NO_TARGET, PLACE, MEAL, CARCASS, ANIMAL = range(5)

# What each stream of random numbers is for.
FOUNDING, LANDSCAPE, PLANTING, DROPPING, TURN_ORDER, THINKING, BIRTHS = range(7)

# The kinds are only labels on aggression. No rule reads them.
MIXED_FROM, HUNTER_FROM = 0.35, 0.70

# The land. Each plot of about 1 × 1 holds at most one pond or rock, clear of its edges.
POND_CHANCE, ROCK_CHANCE = 0.25, 0.35
POND_RADII, ROCK_RADII = (0.16, 0.27), (0.05, 0.09)
PLOT_MARGIN = 0.13
SHORE = 0.05  # an animal's centre keeps this far from water and rock
FENCE_GAP = 0.1  # and this far from the fence
HILL_SPACING, HILL_HEIGHT = 0.75, 0.14

# Food.
BUSH_RADIUS = 0.06
BUSH_SPACING = 0.2
DROP_RADII = (0.07, 0.15)
PLACING_TRIES = 12
MEALS_A_BUSH = 6
MEAL_ENERGY = 12.0
MEAL_STEPS = 600  # until it rots
CARCASSES_PER_AREA = 40  # when there is no room for another, the oldest rots at once
CARCASS_ROT = 0.8  # energy a second
ROT_EVERY_STEPS = 10

# Behaviour.
MEMORIES = 3
REACH = 0.05  # to eat, bite or mate
CHASE_STEPS = 100
APPETITE_STEPS = 80  # how long one choice between meat and plants lasts
ROAM_STEPS, REST_STEPS = (30, 80), (15, 50)
RESTED = 0.8  # of its wind
TIRED_BELOW = 15.0  # energy
LARGEST_PREY = 1.25  # times its own size
LONGEST_STRIDE = 0.026
RESTING_UPKEEP = 0.6
PANIC_DISTANCE = 0.18
COVER_RADIUS = 0.12  # around a bush
BURROW_RANGE = 0.6  # within this of its burrow, an animal can always get to it
HUNTS_ABOVE = 0.28  # of aggression. Persistence grows from nothing here; carrion suits anyone

# Territory.
MOST_IN_TERRITORY = 5  # animals that hunt, the pair included
DOMINANCE = 0.12  # a rival this much less aggressive gives way

# Birth and growth.
CALL_SIGHTS = 3.3  # how far a mating call carries
MATING_ENERGY = 50.0
PARENTS_SHARE = 18.0  # from each
OLD_AGE_STEPS = 800  # it slows through the last of its life
NEWBORN_FLESH = 8.0
GROWS_ABOVE = 20.0  # energy
MUTATION_SPREAD = 0.15

# What the founders' genes are drawn from.
FOUNDER_GENES = (0.3, 0.7)
GRAZER_AGGRESSION, HUNTER_AGGRESSION = (0.0, 0.25), (0.75, 0.95)
HUNTER_HEAD_START = 0.2  # in speed and bite, as an established hunter would have
FOUNDER_ENERGY = (0.45, 0.9)  # of its store

import numpy as np
import pytest

from evo3d.render.colours import body_colours, colour_modes, legend
from evo3d.render.palette import colour, palette, rgb
from tests.render.staging import FOX, RABBIT, frame_of

SCALE = np.array([rgb(code) for code in palette().scale])
# Full protanopia and deuteranopia on linear light, in the model of Machado, Oliveira and Fernandes.
VISIONS = {
    "ordinary": np.eye(3),
    "protanopia": [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    "deuteranopia": [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
}
_TO_CONES = [(0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.63)]
_TO_OKLAB = [(0.2105, 0.7936, -0.0041), (1.978, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087)]
CLEARLY = 0.06  # in Oklab: about three times the least difference that can be seen


def seen(colours, vision):
    """In Oklab, whose first number is lightness."""
    light = (np.asarray(colours) ** 2.2 @ np.transpose(VISIONS[vision])).clip(0, 1)
    return np.cbrt(light @ np.transpose(_TO_CONES)) @ np.transpose(_TO_OKLAB)


def nearest(some, others, vision):
    return np.linalg.norm(seen(some, vision)[:, None] - seen(others, vision), axis=-1).min()


def coats(kind, seasons):
    born = 9000 - 200 * np.array(seasons)
    return body_colours(frame_of(len(born), step=9000, kind=kind, born=born), "age")


@pytest.mark.parametrize("kind", [RABBIT, FOX])
def test_age_runs_through_the_kinds_palette_and_stops_at_ten_seasons(kind):
    frame = frame_of(4, step=9000, kind=kind, born=9000 - 200 * np.array([0, 5, 10, 40]))
    young, middle, old = (rgb(code) for code in frame.world.kinds[kind].age_colours)
    assert body_colours(frame, "age") == pytest.approx(np.array([young, middle, old, old]))
    assert legend(frame, "age").ramps[kind].colours[::2] == (young, middle, old)


def test_energy_and_each_trait_span_the_scale():
    frame = frame_of(2, energy=[0, 16])
    assert body_colours(frame, "energy") == pytest.approx(SCALE[[0, -1]])
    for column, trait in enumerate(frame.world.traits):
        traits = np.ones((2, len(frame.world.traits)))
        traits[:, column] = trait.limits
        assert body_colours(frame_of(2, traits=traits), trait.name) == pytest.approx(SCALE[[0, -1]])
        ticks = legend(frame, trait.name).ramps[0].ticks
        assert (float(ticks[0]), float(ticks[-1])) == trait.limits


def test_the_simulation_does_confuse_red_with_green():
    red, green = [rgb("#c8503c")], [rgb("#6e8c3c")]
    assert nearest(red, green, "deuteranopia") < CLEARLY < nearest(red, green, "ordinary") / 3


@pytest.mark.parametrize("vision", VISIONS)
def test_the_scale_brightens_evenly_whatever_the_colour_vision(vision):
    steps = np.diff(seen(SCALE, vision)[:, 0])
    assert steps.min() > 0.5 * steps.max() > 0
    assert np.linalg.norm(np.diff(seen(SCALE, vision), axis=0), axis=1).min() > CLEARLY


@pytest.mark.parametrize("vision", VISIONS)
def test_kinds_and_their_ages_stay_apart_whatever_the_colour_vision(vision):
    ages = np.linspace(0, 10, 41)
    assert nearest(coats(RABBIT, ages), coats(FOX, ages), vision) > CLEARLY
    rabbits, foxes = ([rgb(kind.colour)] for kind in frame_of().world.kinds)
    assert nearest(rabbits, foxes, vision) > CLEARLY
    for kind in (RABBIT, FOX):
        young, middle, old = coats(kind, [0, 5, 10])
        assert nearest([young, old], [middle], vision) > CLEARLY


@pytest.mark.parametrize("vision", VISIONS)
def test_no_age_of_rabbit_sinks_into_the_grass(vision):
    assert nearest(coats(RABBIT, np.linspace(0, 10, 41)), [colour("grass")], vision) > 2 * CLEARLY


def test_a_family_shares_a_colour():
    first, second, other = body_colours(frame_of(3, family=[4, 4, 5]), "family").tolist()
    assert first == second != other


def test_every_mode_has_its_own_legend_even_with_nobody_alive():
    frame = frame_of(0)
    modes = colour_modes(frame.world)
    assert len({legend(frame, mode.name).title for mode in modes}) == len(modes) == 7
    assert all(body_colours(frame, mode.name).shape == (0, 3) for mode in modes)


def test_a_mode_left_over_from_another_world_shows_age():
    frame = frame_of()
    assert np.array_equal(body_colours(frame, "wingspan"), body_colours(frame, "age"))
    assert legend(frame, "wingspan") == legend(frame, "age")

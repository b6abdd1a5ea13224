import numpy as np
import pytest

from evo3d.render.colours import body_colours, colour_modes, legend
from evo3d.render.palette import palette, rgb
from tests.render.staging import FOX, RABBIT, frame_of

SCALE = np.array([rgb(code) for code in palette().scale])
# The share of red, green and blue in brightness: with ordinary sight, and roughly with no red
# cones and with no green ones.
BRIGHTNESS = [(0.21, 0.72, 0.07), (0.11, 0.8, 0.09), (0.29, 0.66, 0.05)]


@pytest.mark.parametrize("kind", [RABBIT, FOX])
def test_age_runs_through_the_kinds_palette_and_stops_at_ten_seasons(kind):
    frame = frame_of(4, step=9000, kind=kind, born=9000 - 200 * np.array([0, 5, 10, 40]))
    young, middle, old = (rgb(code) for code in frame.world.kinds[kind].age_colours)
    assert body_colours(frame, "age") == pytest.approx(np.array([young, middle, old, old]))
    assert legend(frame, "age").ramps[kind].colours == (young, middle, old)


def test_energy_and_each_trait_span_the_scale():
    frame = frame_of(2, energy=[0, 16])
    assert body_colours(frame, "energy") == pytest.approx(SCALE[[0, -1]])
    for column, trait in enumerate(frame.world.traits):
        traits = np.ones((2, len(frame.world.traits)))
        traits[:, column] = trait.limits
        assert body_colours(frame_of(2, traits=traits), trait.name) == pytest.approx(SCALE[[0, -1]])
        ticks = legend(frame, trait.name).ramps[0].ticks
        assert (float(ticks[0]), float(ticks[-1])) == trait.limits


@pytest.mark.parametrize("weights", BRIGHTNESS)
def test_the_scale_brightens_evenly_whatever_the_colour_vision(weights):
    steps = np.diff(np.cbrt(SCALE**2.2 @ weights))
    assert steps.min() > 0.5 * steps.max() > 0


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

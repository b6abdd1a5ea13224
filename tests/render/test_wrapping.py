"""Fields that wrap, and worlds made with the kit."""

from pathlib import Path

import numpy as np

import evo3d
from evo3d.render.colours import body_colours, colour_modes, legend
from evo3d.render.following import follow
from evo3d.render.landscape import Landscape
from evo3d.render.palette import colour
from evo3d.render.poses import Poser
from evo3d.render.view import View
from tests.render.staging import Screen, frame_of, play, poses_of, wrapping

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "wolf_sheep.py"


def test_only_a_field_that_does_not_wrap_has_a_fence():
    def paints(wraps, name):
        faces = Landscape(3, 1, wraps=wraps).tall_props()
        return faces[np.isclose(faces["paint"][:, 0], colour(name)).all(axis=1)]

    assert len(paints(False, "wood"))
    assert not len(paints(True, "wood"))
    assert (paints(True, "chalk")["normal"][..., 1] > 0.99).all()
    assert not Landscape.of(frame_of().scene).shows(wrapping(frame_of()).scene)


def test_an_animal_and_its_trail_go_round_the_edge_not_across_the_field():
    places = 0.85, 0.95, 0.05, 0.15
    frames = [wrapping(frame_of(step=n, x=x, odometer=n / 10)) for n, x in enumerate(places)]
    seen = list(play(Poser(), frames, View(trails=True), pictures=9))
    animals = np.concatenate([poses.animals for poses in seen])
    assert (np.abs(animals["x"] - 0.5) > 0.3).all()
    assert max(poses.trails["length"].max(initial=0) for poses in seen) < 0.3
    assert animals["presence"].min() < 0.2
    assert animals["presence"][-1] == 1


def test_animals_in_one_square_of_a_large_crowd_stand_apart():
    animals = poses_of(wrapping(frame_of(500))).animals[:3]
    assert np.abs(np.diff(animals["x"] + 1j * animals["y"])).min() > animals["radius"][0] / 2


def test_a_world_with_no_lineage_is_followed_coloured_and_drawn(gl):
    run, view, followed = evo3d.start(EXAMPLE, seed=1), View(close_look=True), set()
    for _ in range(40):
        run.step(1)
        frame = run.frame()
        follow(view, frame)
        assert frame.scene.row(view.selected) is not None
        followed.add(view.selected)
    assert len(followed) > 1
    for mode, label in colour_modes(frame.world):
        assert np.isfinite(body_colours(frame, mode)).all()
        assert legend(frame, mode).title.startswith(label)
    with Screen(gl) as screen:
        screen.draw(poses_of(frame, view), view)
        assert screen.habitat.pick(*screen.habitat.locate(view.selected)) == view.selected

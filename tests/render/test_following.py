import evo3d
from evo3d.render.following import follow, relatives
from evo3d.render.view import View
from tests.render.staging import frame_of


def test_close_look_with_nobody_selected_finds_an_animal_in_the_open():
    view = View(close_look=True)
    follow(view, frame_of(4, x=[0.5, 0.51, 0.52, 0.8]))
    assert view.selected == 3 and view.notice is None


def test_when_the_followed_animal_dies_it_says_why_and_moves_to_a_relative():
    run = evo3d.start("meadow", experiment="open-range")
    run.step(400)
    before = run.frame()
    run.step(40)
    after = run.frame()
    dead = [int(n) for n in before.scene.lives["id"] if after.scene.row(n) is None]
    mourned = next(n for n in dead if relatives(after, n).any())
    view = View(selected=mourned, close_look=True)
    for frame in (before, after, after):
        follow(view, frame)
    life = after.life(mourned)
    assert relatives(after, mourned)[after.scene.row(view.selected)]
    assert f"#{mourned} {after.world.deaths[life['fate']].phrase}" in view.notice
    assert f"relative #{view.selected}" in view.notice
    view.overview()
    follow(view, after)
    assert view.notice is None


def test_going_back_to_before_a_birth_does_not_claim_a_death():
    run = evo3d.start("meadow", experiment="open-range")
    run.step(199)
    before = run.frame()
    run.step(1)
    baby = run.frame().scene.lives[-1]
    view = View(selected=int(baby["id"]), close_look=True)
    for frame in (run.frame(), before, before):
        follow(view, frame)
    assert f"#{baby['id']} is not born yet" in view.notice and view.selected == baby["parent"]


def test_going_back_to_before_a_death_takes_back_the_news():
    view, both = View(selected=1, close_look=True), frame_of(2)
    for frame in (both, frame_of(step=9)):
        follow(view, frame)
    assert "#1 has died" in view.notice
    follow(view, both)
    assert view.notice is None


def test_outside_close_look_the_dead_stay_selected():
    view = View(selected=7)
    follow(view, frame_of())
    assert view.selected == 7


def test_a_new_run_clears_the_selection():
    view = View(selected=0, companion=1)
    follow(view, frame_of())
    follow(view, frame_of(run_number=1))
    assert view.selected is view.companion is None


def test_with_nobody_left_close_look_ends_and_says_so():
    view = View(selected=3, close_look=True)
    for _ in range(2):
        follow(view, frame_of(0))
    assert not view.close_look and "Nobody is left" in view.notice

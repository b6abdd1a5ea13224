"""Tools are logged, so they rewind, branch and save like any other change."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab.baseline import match
from evo3d.lab.families import fortunes, pedigree
from tests.contract.test_books import assert_sound
from tests.contract.test_repeatable import everything

TOOLS = ["release-grazer", "release-hunter", "plant-bush", "clear-bush"]
places = st.floats(-0.5, 3.5)
uses = st.tuples(st.sampled_from([0, 1, 70, 130, 200]), st.sampled_from(TOOLS), places, places)


@given(st.lists(uses, min_size=1, max_size=8))
def test_any_uses_keep_the_books_and_replay_exactly(tmp_path_factory, script):
    run, moments = evo3d.start("wilds"), {}
    start = run.creatures["speed"][run.creatures["kind"] == "hunter"].mean()
    for wait, *use in script:
        run.step(wait)
        before = everything(run)
        try:
            run.use(*use)
        except evo3d.InputError:
            assert everything(run) == before
        run.change({"meals": 3 + len(moments) % 2})
        assert_sound(run)
        moments[run.steps] = everything(run)
    run.step(250)
    path = tmp_path_factory.getbasetemp() / "tools.evo3d"
    run.save(path)
    for each in (run, evo3d.load(path)):
        assert everything(each) == everything(run)
        assert {step: everything(each.branch(step)) for step in moments} == moments
    found, at_zero = (
        run.explanation("speed", "hunter"),
        run.branch(0).explanation("speed", "hunter"),
    )
    assert found.before + found.change == pytest.approx(found.after, abs=1e-9)
    assert at_zero.before == pytest.approx(start) or run.branch(0).totals["arrivals"]


def test_a_release_is_counted_and_told_as_an_arrival():
    run = evo3d.start("wilds", "first-hunters")
    run.step(50)
    run.pin()
    for _ in range(2):
        run.use("release-hunter", 0.1, 0.1)
    run.step(200)
    assert (run.totals["arrivals"], run.history["arrivals"].tolist()) == (2, [0, 2])
    assert "Released: 2 hunters." in run.reports[0]
    assert "A hunter was released at (0.10, 0.10)." in [event["text"] for event in run.events]
    assert "released 2 times" in match(run.frame(), run.baseline).differences[0]
    assert run.explain("speed", "hunter")["arrived"] != 0
    assert fortunes(run.frame()).founded == run.settings["grazers"] + 2
    assert run.compare(2, 1).skipped_changes


def test_a_tool_that_cannot_be_used_says_why():
    run = evo3d.start("wilds")
    scene = run.frame().scene
    pond, bush = scene.land.ponds[0], scene.bushes[0]
    for use, says in [
        (("release-grazer", pond["x"], pond["y"]), "water or rock"),
        (("plant-bush", bush["x"], bush["y"]), "too near another bush"),
        (("clear-bush", -5, -5), "no bush"),
        (("relase-hunter", 1, 1), "Did you mean 'release-hunter'"),
        (("plant-bush", float("nan"), 1), "two numbers"),
    ]:
        with pytest.raises(evo3d.InputError, match=says):
            run.use(*use)
    assert run.changes == ()
    with pytest.raises(evo3d.InputError, match="no tools"):
        evo3d.start("meadow").use("plant-bush", 0.5, 0.5)


def test_both_parents_count_a_young_as_theirs():
    run = evo3d.start("wilds")
    run.step(600)
    young = run.frame().scene.lives[-1]
    for parent in ("parent", "mate"):
        assert young["id"] in pedigree(run.frame(), int(young[parent])).young["id"]

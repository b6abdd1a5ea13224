"""Season reports, the event log and families say only what the record holds."""

import re

import numpy as np

import evo3d
from evo3d.lab.events import recent_lives
from evo3d.lab.families import fortunes, pedigree


def after(steps, *arguments, **options):
    run = evo3d.start("meadow", *arguments, **options)
    run.step(steps)
    return run


def test_a_report_has_the_seasons_own_figures_and_its_energy_adds_up():
    run = after(650, "continuous-food")
    row = {name: column[3] for name, column in run.history.items()}
    text = run.reports[2]
    assert f"Born: {row['births']} grazers. Starved: {row['starved']} grazers." in text
    offered, collected, spent, _, before, held = (
        int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", text.split("Food")[1])
    )
    assert collected <= offered == round(row["food_offered"])
    assert abs(before + collected - spent - held) <= 2
    assert run.reports[3].startswith("Season 4 (so far: 50 of 200 steps)")


def test_seasonal_food_is_offered_in_the_season_that_can_eat_it():
    assert after(600).history["food_offered"].tolist() == [0, 550, 550, 550]


def test_reports_name_a_lost_kind_extinction_and_the_limit_apart():
    reports = after(3000, "predator-prey").reports
    assert sum("grazers died out, but other animals live on" in text for text in reports) == 1
    assert ["extinction" in text for text in reports] == [False] * (len(reports) - 1) + [True]
    assert "(partial" in reports[-1]
    assert "software limit of 40" in after(600, settings={"max_population": 40}).reports[-1]
    assert after(0).reports == []


def test_events_point_to_their_moments_and_animals():
    run = after(150, "predator-prey")
    run.change({"food": 100})
    run.step(3000)
    lives, events = run.individuals, {event["text"]: event for event in run.events}
    hunt, last = events["For the first time, a grazer was hunted."], events["The last grazer died."]
    assert hunt["step"] == lives["died"][lives["fate"] == "hunted"].min()
    assert last["step"] == lives["died"][lives["kind"] == "grazer"].max()
    assert all(lives["died"][event["animal"]] == event["step"] for event in (hunt, last))
    assert events["Food was changed from 110 to 100."]["step"] == 150
    assert run.events[-1]["type"] == "extinction"
    for event in recent_lives(run.frame(), 50):
        assert lives["born" if event.type == "birth" else "died"][event.animal] == event.step


def test_a_pedigree_leads_back_to_the_founder():
    run = after(3000)
    lives, youngest = run.individuals, int(run.creatures["id"][-1])
    line = run.ancestors(youngest)
    assert (len(line), line[-1]) == (lives["depth"][youngest], lives["family"][youngest])
    found = pedigree(run.frame(), line[0])
    assert youngest in found.young["id"]
    assert len(found.young) == lives["offspring"][line[0]]
    assert not found.pruned


def test_family_counts_match_the_individuals_and_one_family_takes_over():
    run = after(200 * 150 + 30, "scarcity")
    lives, found = run.individuals, fortunes(run.frame())
    alive = (lives["born"] <= found.steps[:, None]) & ~(lives["died"] <= found.steps[:, None])
    for founder, counts in zip(found.founders, found.counts, strict=True):
        assert ((alive & (lives["family"] == founder)).sum(axis=1) == counts).all()
    assert (found.counts.sum(axis=0) + found.others == alive.sum(axis=1)).all()
    assert found.surviving == len(np.unique(run.creatures["family"])) == 1
    assert [e["animal"] for e in run.events if e["type"] == "family"] == [found.founders[0]]

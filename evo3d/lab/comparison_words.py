"""Says what a repeat will compare, and what a finished one was for."""

import numpy as np

from evo3d.core.world import World
from evo3d.lab.baseline import setting_differences
from evo3d.lab.comparison import CONFOUNDED, NOT_REPLAYED, Comparison, Finding
from evo3d.lab.frame import Frame
from evo3d.lab.outcome import blocked_births, counted, listed
from evo3d.lab.quantities import Quantity
from evo3d.lab.replicates import Against, Plan, as_started
from evo3d.lab.setups import Setup

FROM_THE_START = (
    "These runs have your changed settings from the start, not from part way as this run does."
)
_NO_TOOLS = "No tool is used in them."
_HEADLINES = {
    "higher": "higher than the baseline",
    "lower": "lower than the baseline",
    "the same": "the same as the baseline",
    "selection for higher": "selection for higher values",
    "selection for lower": "selection for lower values",
}


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def headline(finding: Finding) -> str:
    verdict = _HEADLINES.get(finding.verdict, finding.verdict)
    return f"{sentence_case(finding.quantity.label)}: {verdict}"


def alone(comparison: Comparison, quantity: Quantity) -> tuple[str, str]:
    """A headline and a sentence for runs that have no baseline."""
    spread, what = comparison.experiment.spread(quantity), sentence_case(quantity.label)
    if spread.runs == 0:
        return f"{what}: no survivors", f"No run had any left after {comparison.length}."
    median, low, high = map(quantity.show, (spread.median, spread.low, spread.high))
    return f"{what}: typically {median}", (
        f"That is the median of {counted(spread.runs, 'run')} after {comparison.length}; they "
        f"ranged from {low} to {high}. There is no baseline to compare them with."
    )


def runs_table(comparison: Comparison, quantity: Quantity) -> tuple[list[str], list[list[str]]]:
    """Headings, and a row for every run: seed by seed, and within a seed arm by arm."""
    counts = [q for q in comparison.quantities if q.kind is not None and q.trait is None]
    shown = list(dict.fromkeys([*counts, quantity]))
    rows = [
        [seed, arm.name.capitalize(), _ending(comparison.world, arm.finals[index])]
        + [q.show(float(q.read(arm.finals[index]))) for q in shown]
        for index, seed in enumerate(comparison.seeds)
        for arm in comparison.arms
    ]
    return ["Seed", "Set-up", "How it ended", *(sentence_case(q.label) for q in shown)], rows


def intention(plan: Plan, against: Against) -> str:
    ours = f"“{plan.experiment.experiment.title}”"
    if plan.baseline is None:
        why = (
            "the pinned baseline started with the same settings"
            if against == "pinned"
            else "this experiment has no baseline of its own, and no setting was altered"
        )
        return (
            f"Runs {ours} alone, {len(plan.seeds)} times, because {why}. "
            "That shows how much runs vary by chance, and tells selection from drift."
        )
    sides = {
        "before": "your changed settings, in force from the start, with the settings before",
        "pinned": f"{ours} with the pinned baseline",
        "own": f"{ours} with the experiment’s own baseline",
    }[against]
    return (
        f"Compares {sides}, each run with the same {len(plan.seeds)} seeds. "
        f"What differs: {'; '.join(plan.differing_settings)}."
    )


def forewarnings(plan: Plan) -> str:
    confounded = len(plan.differing_settings) > 1
    return " ".join([CONFOUNDED] * confounded + [NOT_REPLAYED] * plan.skipped_changes)


def subject(comparison: Comparison) -> str:
    """Which set-up the results are for."""
    ours, theirs = comparison.experiment.setup, comparison.baseline
    text = (
        f"For “{ours.experiment.title}”, {counted(len(comparison.seeds), 'seed')} "
        f"from {comparison.seeds[0]}, {comparison.length} each."
    )
    return f"{text} {_differing(ours, theirs.setup)}." if theirs else text


def is_for(comparison: Comparison, frame: Frame) -> bool:
    """Whether it repeats the settings that a run began with, or those that it was changed to."""
    ours = comparison.experiment.setup
    return ours.world is frame.world and ours.settings in (
        as_started(frame).settings,
        frame.settings,
    )


def unlike(comparison: Comparison, frame: Frame) -> str:
    """Says so if the repeats began with settings that the run was only later changed to."""
    repeated = comparison.experiment.setup.settings
    if repeated != frame.settings or repeated == as_started(frame).settings:
        return ""
    used_tools = any(change.place for change in frame.changes)
    return " ".join([FROM_THE_START] + [_NO_TOOLS] * used_tools)


def _ending(world: World, tally: np.void) -> str:
    if not tally["count"].any():
        return f"Extinct in season {-(-tally['step'] // world.steps_per_season):,}"
    lost = (tally["count"] == 0) & tally["deaths"].any(axis=1)
    how = "no" if world.morph else "lost its"
    said = [f"{how} {kind.plural}" for kind, gone in zip(world.kinds, lost, strict=True) if gone]
    said += ["met the limit"] if blocked_births(world, tally) else []
    return sentence_case(listed(said) or "alive")


def _differing(ours: Setup, theirs: Setup) -> str:
    return "; ".join(setting_differences(ours.world, theirs.settings, ours.settings))

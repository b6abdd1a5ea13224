"""Says what a repeat will compare, and what a finished one was for."""

import numpy as np

from evo3d.core.world import World
from evo3d.lab.baseline import Baseline, setting_differences
from evo3d.lab.comparison import Comparison, Finding
from evo3d.lab.outcome import blocked_births, counted, listed
from evo3d.lab.quantities import Quantity
from evo3d.lab.replicates import Plan
from evo3d.lab.setups import Setup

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


def intention(plan: Plan, pinned: Baseline | None) -> str:
    """`pinned` is the baseline that the plan was made with, if any."""
    ours = f"“{plan.experiment.experiment.title}”"
    if plan.baseline is None:
        why = (
            "the pinned baseline started with the same settings"
            if pinned
            else "this experiment has no baseline of its own, and no setting was altered"
        )
        return (
            f"Runs {ours} alone, {len(plan.seeds)} times, because {why}. "
            "That shows how much runs vary by chance, and tells selection from drift."
        )
    against = "the pinned baseline" if pinned else "the experiment’s own baseline"
    return (
        f"Compares {ours} with {against}, each run with the same {len(plan.seeds)} seeds. "
        f"What differs: {_differing(plan.experiment, plan.baseline)}."
    )


def subject(comparison: Comparison) -> str:
    """Which set-up the results are for."""
    ours, theirs = comparison.experiment.setup, comparison.baseline
    text = (
        f"For “{ours.experiment.title}”, {counted(len(comparison.seeds), 'seed')} "
        f"from {comparison.seeds[0]}, {comparison.length} each."
    )
    return f"{text} {_differing(ours, theirs.setup)}." if theirs else text


def is_for(comparison: Comparison, setup: Setup) -> bool:
    """Whether a run that started so is one of those repeated as the experiment."""
    ours = comparison.experiment.setup
    same = ours.world is setup.world and ours.settings == setup.settings
    return same and setup.seed in comparison.seeds


def _ending(world: World, tally: np.void) -> str:
    if not tally["count"].any():
        return f"Extinct in season {-(-tally['step'] // world.steps_per_season):,}"
    lost = (tally["count"] == 0) & tally["deaths"].any(axis=1)
    said = [f"lost its {kind.plural}" for kind, gone in zip(world.kinds, lost, strict=True) if gone]
    said += ["met the limit"] if blocked_births(world, tally) else []
    return sentence_case(listed(said) or "alive")


def _differing(ours: Setup, theirs: Setup) -> str:
    return "; ".join(setting_differences(ours.world, theirs.settings, ours.settings))

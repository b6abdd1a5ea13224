"""Says what a repeat will compare, and what a finished one was for."""

from evo3d.lab.baseline import Baseline, setting_differences
from evo3d.lab.comparison import Comparison, Finding
from evo3d.lab.outcome import counted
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


def _differing(ours: Setup, theirs: Setup) -> str:
    return "; ".join(setting_differences(ours.world, theirs.settings, ours.settings))

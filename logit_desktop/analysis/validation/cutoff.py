"""Moving a yes/no model's cut-off, and what its answers then come to."""

from dataclasses import replace

from msgspec import structs

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.performance import Performance
from logit_desktop.model.decision import Decision
from logit_desktop.model.spec import CutoffRule
from logit_desktop.stats.cutoffs import Classification


def decision_by(analysis: Analysis, rule: CutoffRule, target: float = 1.0) -> Decision:
    return analysis.decision_under(replace(analysis.spec, cutoff_rule=rule, cutoff_target=target))


def dragged_to(decision: Decision, risk: float) -> Decision:
    """With no more digits than a hand can mean, and the band still between 0 and 1."""
    margin = decision.band + 1e-6
    return structs.replace(decision, cutoff=min(max(float(f"{risk:.3g}"), margin), 1 - margin))


def classification_of(performance: Performance) -> Classification:
    (cleared, alarms, open_others), (missed, found, open_events) = performance.confusion.tolist()
    return Classification(found, alarms, missed, cleared, open_events, open_others)

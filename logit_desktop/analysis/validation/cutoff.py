"""Choosing a yes/no model's cut-off by a rule, which sees the training rows and no others."""

import math

from msgspec import structs

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.performance import Performance
from logit_desktop.messages import UserError
from logit_desktop.model.decision import Decision
from logit_desktop.model.spec import CutoffRule, Kind
from logit_desktop.stats.cutoffs import Classification, Cutoffs


def decision_by(analysis: Analysis, rule: CutoffRule, value: float = 1.0) -> Decision:
    """`value` is the sensitivity to reach, or how many false alarms one miss is worth."""
    if analysis.model.kind is not Kind.BINARY:
        raise UserError("Only a yes/no model has a cut-off.")
    cutoffs, decision = _training_cutoffs(analysis), analysis.model.decision
    if rule is CutoffRule.SENSITIVITY:
        if not 0 < value <= 1:
            raise UserError("The sensitivity to reach must be above 0 and at most 1, such as 0.9.")
        found = cutoffs.by_sensitivity(value)
        if found and decision.band:
            # The undecided do not count as found, so the band must end where the events begin.
            found = math.nextafter(found - decision.band, 0)
    elif rule is CutoffRule.COST:
        if not 0 < value < math.inf:
            raise UserError("The cost of a miss must be a number above 0.")
        found = cutoffs.by_costs(false_negative=value, false_positive=1)
    else:
        found = cutoffs.by_youden()
    assert found is not None
    decision = structs.replace(decision, cutoff=found)
    decision.check()
    return decision


def dragged_to(decision: Decision, risk: float) -> Decision:
    """With no more digits than a hand can mean, and the band still between 0 and 1."""
    margin = decision.band + 1e-6
    return structs.replace(decision, cutoff=min(max(float(f"{risk:.3g}"), margin), 1 - margin))


def classification_of(performance: Performance) -> Classification:
    (cleared, alarms, open_others), (missed, found, open_events) = performance.confusion.tolist()
    return Classification(found, alarms, missed, cleared, open_events, open_others)


def _training_cutoffs(analysis: Analysis) -> Cutoffs:
    validation, training = analysis.validation, analysis.training
    if validation and validation.apparent.curves:
        return validation.apparent.curves[analysis.model.classes[1]].cutoffs
    return Cutoffs.of(training.scores.own[0], training.actual == 1, training.rows.people)

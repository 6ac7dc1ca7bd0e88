"""Choosing a yes/no model's cut-off by a rule, which sees the training rows and no others."""

import math

from msgspec import structs

from logit_desktop.messages import UserError
from logit_desktop.model.decision import Decision
from logit_desktop.model.spec import CutoffRule, Kind, Spec
from logit_desktop.stats.cutoffs import Cutoffs


def check_cutoff_rule(spec: Spec) -> None:
    rule, target = spec.cutoff_rule, spec.cutoff_target
    if rule and spec.kind is not Kind.BINARY:
        raise UserError("Only a yes/no model has a cut-off.")
    if rule is CutoffRule.SENSITIVITY and not 0 < target <= 1:
        raise UserError("The sensitivity to reach must be above 0 and at most 1, such as 0.9.")
    if rule is CutoffRule.COST and not 0 < target < math.inf:
        raise UserError("The cost of a miss must be a number above 0.")


def ruled_decision(spec: Spec, training: Cutoffs) -> Decision:
    """The Spec's decision, with the cut-off that its rule picks for these training rows."""
    if spec.cutoff_rule is CutoffRule.SENSITIVITY:
        found = training.by_sensitivity(spec.cutoff_target)
        if found and spec.decision.band:
            # The undecided do not count as found, so the band must end where the events begin.
            found = math.nextafter(found - spec.decision.band, 0)
    elif spec.cutoff_rule is CutoffRule.COST:
        found = training.by_costs(false_negative=spec.cutoff_target, false_positive=1)
    else:
        found = training.by_youden()
    assert found is not None
    return structs.replace(spec.decision, cutoff=found)

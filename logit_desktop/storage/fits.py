"""The fit list, out of a project and into it."""

from dataclasses import replace

import numpy as np
from msgspec import to_builtins

from logit_desktop.analysis.details.fit_summary import FitSummary
from logit_desktop.analysis.effects import Contrast, Effect
from logit_desktop.analysis.estimator import Inference
from logit_desktop.analysis.layout import Layout
from logit_desktop.model.predictors import AnyPredictor
from logit_desktop.storage import stored
from logit_desktop.storage.members import Packer, Unpacker, require
from logit_desktop.storage.project import ListedFit
from logit_desktop.storage.set_up import unpack_spec


def pack_fit(packer: Packer, fit: ListedFit) -> stored.Fit:
    summary, effects = packer.plain(replace(fit.summary, effects=())), fit.summary.effects
    del summary["effects"]
    summary["terms"] = sorted(map(sorted, fit.summary.terms))
    summary["filled"] = sorted(fit.summary.filled)
    predictors = {each.contrast.predictor.name: each.contrast.predictor for each in effects}
    return stored.Fit(
        number=fit.number,
        name=fit.name,
        is_ticked=fit.is_ticked,
        is_latest=fit.is_latest,
        is_of_table=fit.is_of_table,
        summary=packer.stored(summary, stored.FitSummary),
        predictors=packer.stored(tuple(predictors.values()), stored.Predictors),
        effects=tuple(
            stored.Effect(
                event=each.event,
                predictor=each.contrast.predictor.name,
                comparison=each.contrast.comparison,
                setting=each.contrast.setting,
                is_about_gaps=each.contrast.is_about_gaps,
                per_unit=packer.stored(each.per_unit, stored.Inference),
            )
            for each in effects
        ),
    )


def unpack_fit(unpacker: Unpacker, fit: stored.Fit) -> ListedFit:
    predictors = {
        each.name: each for each in unpacker.live(fit.predictors, tuple[AnyPredictor, ...])
    }
    effects = []
    for each in fit.effects:
        require(each.predictor in predictors, "an odds ratio has no predictor")
        predictor = predictors[each.predictor]
        contrast = Contrast(
            predictor, each.comparison, each.setting, np.empty(0), each.is_about_gaps
        )
        effects.append(Effect(each.event, contrast, unpacker.live(each.per_unit, Inference)))
    summary = replace(
        unpacker.live(to_builtins(fit.summary) | {"effects": ()}, FitSummary),
        spec=unpack_spec(unpacker, fit.summary.spec),
        effects=tuple(effects),
    )
    runs = Layout(summary.spec.kind, summary.classes, 0).runs
    require(tuple(summary.deviances) == runs, "a fit has other classes than its runs")
    return ListedFit(fit.number, fit.name, summary, fit.is_ticked, fit.is_latest, fit.is_of_table)

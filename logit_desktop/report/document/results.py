"""The results in brief, in a paper's words."""

from collections.abc import Iterator

import numpy as np

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.likelihood_ratios import model_test
from logit_desktop.analysis.details.validity import first_obstacle
from logit_desktop.analysis.fit_checks import proportional_odds
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.performance_tables import estimate_text
from logit_desktop.analysis.validation.evidence import Basis, Evidence
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.analysis.validation.tables import figure_text
from logit_desktop.digits import p_value, percent
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.spec import Kind, Penalty
from logit_desktop.report.document.methods import MOST_NAMED, names
from logit_desktop.stats.inference import Estimate

_WHERE = {
    Basis.HELD_OUT: "In the test set",
    Basis.CROSS_VALIDATED: "In cross-validation",
    Basis.CORRECTED: "After correction for optimism",
    Basis.APPARENT: "On the training rows themselves",
}


def participants(analysis: Analysis) -> str:
    """This and the other parts end without a stop, so that a table's number can follow."""
    noun, taking_part = analysis.model.noun, analysis.preparation.cohort.rows
    rows, total = len(taking_part), analysis.table.row_count
    text = f"All {total:,} rows of the table were analysed"
    if rows < total:
        text = f"Of the table's {total:,} rows, {rows:,} were analysed"
    if analysis.spec.counts:
        text += f", standing for {counted(taking_part.count, noun)}"
    return text


def events(analysis: Analysis) -> str:
    model = analysis.model

    def among(part: Performance) -> str:
        shares = [f"{n:,} ({percent(n / part.count, 1)})" for n in part.class_counts.tolist()]
        if model.kind is Kind.BINARY:
            return f"{shares[1]} had the event"
        pairs = zip(shares, model.classes, strict=True)
        return listed((f"{share} were {quoted(name)}" for share, name in pairs), MOST_NAMED)

    text = f"Of the {counted(analysis.training.count, model.noun)} used for training, "
    text += among(analysis.training)
    if analysis.test:
        text += f"; of the {analysis.test.count:,} in the test set, {among(analysis.test)}"
    return text


def size(analysis: Analysis) -> str:
    model, candidates = analysis.model, len(analysis.spec.predictors)
    encoder = model.encoder
    places = np.flatnonzero(model.weights[:, 1:].any(axis=0)).tolist()
    kept = {name: None for at in places for name in encoder.terms[at].columns}
    text = f"The model had {counted(len(places), 'term')} for {counted(len(kept), 'predictor')}"
    if 0 < len(kept) < candidates:
        text += f" of the {candidates:,}: {names(kept)}"
    return text


def fit(analysis: Analysis) -> Iterator[str]:
    """Whole sentences, where they hold."""
    attempt, found = analysis.attempt, analysis.statistics
    if first_obstacle(attempt):
        return
    if (test := model_test(analysis)) and found.nagelkerke is not None:
        kind = "penalized " * (attempt.class_runs[0].penalty is Penalty.FIRTH)
        yield (
            f"Against no predictors, the {kind}likelihood-ratio χ² was "
            f"{_chi_square(test['statistic'], test['df'], test['p'])}; Nagelkerke's R² was "
            f"{found.nagelkerke:z.3f} and the AIC {found.aic:,.1f}."
        )
    if brant := proportional_odds(analysis.problem):
        overall = _chi_square(brant.overall.statistic, brant.overall.df, brant.overall.p)
        yield f"Brant's test of proportional odds gave a χ² of {overall}."


def _chi_square(statistic: float, df: float, p: float) -> str:
    shown = p_value(p)
    chance = (f"p {shown}" if shown[0] == "<" else f"p = {shown}").replace(" ", "\xa0")
    freedom = counted(int(df), "degree of freedom", "degrees of freedom")
    return f"{statistic:,.2f} on {freedom} ({chance})"


def performance(analysis: Analysis, validation: Validation) -> str:
    lead, apparent = validation.lead, validation.apparent
    figures, found = lead.overall, []
    if figures.auc:
        found.append(f"the {auc_name(analysis)} was {_with_interval(figures.auc, 3)}")
    if figures.calibration_slope and lead is not apparent:
        found.append(f"the calibration slope was {_with_interval(figures.calibration_slope, 2)}")
    found.append(f"the Brier score was {figure_text(figures, 'brier')}")
    text = f"{_WHERE[lead.basis]}, {listed(found)}"
    if lead is not apparent and apparent.overall.auc:
        text += f"; the apparent {auc_name(analysis)} was {apparent.overall.auc.estimate:.3f}"
    return text


def auc_name(analysis: Analysis) -> str:
    return "AUC" if analysis.model.kind is Kind.BINARY else "mean AUC"


def source_of(evidence: Evidence) -> str:
    """As in "in the test set"."""
    where = _WHERE[evidence.basis]
    return where[0].lower() + where[1:]


def _with_interval(figure: Estimate, decimals: int) -> str:
    return estimate_text(figure, decimals).replace("(", "(95 % CI ")

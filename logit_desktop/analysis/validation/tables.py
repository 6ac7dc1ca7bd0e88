"""Validation as tables of text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.performance_tables import confusion_table, estimate_text
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.cutoff import classification_of
from logit_desktop.analysis.validation.evidence import Basis, Evidence, Figures
from logit_desktop.analysis.validation.external import Evaluation
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.digits import DASH, decimals_apart, p_value, percent
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.stats.cutoffs import Classification
from logit_desktop.stats.inference import Estimate, proportion

# By field of Figures: its name, and its decimals.
FIGURE_NAMES = {
    "auc": ("AUC", 3),
    "brier": ("Brier score", 3),
    "log_loss": ("Log loss", 3),
    "calibration_intercept": ("Calibration intercept", 2),
    "calibration_slope": ("Calibration slope", 2),
    "observed_over_expected": ("Observed / expected", 2),
}
_RATES = {
    "Sensitivity": "sensitivity",
    "Specificity": "specificity",
    "Positive predictive value": "positive_predictive_value",
    "Negative predictive value": "negative_predictive_value",
}
_RATIOS = {
    "Likelihood ratio +": "positive_likelihood_ratio",
    "Likelihood ratio −": "negative_likelihood_ratio",
}
_IN_BRIEF = ("auc", "calibration_slope", "observed_over_expected", "brier")
_INTERVALS = "Brackets hold 95 % intervals."


@dataclass(frozen=True)
class LeadingFigure:
    name: str
    value: str
    # Its basis, with its interval if it has one.
    remark: str


def leading_figures(model: Model, lead: Evidence) -> list[LeadingFigure]:
    found = []
    for name in leading_names(model, lead):
        value, _, limits = figure_text(lead.overall, name).removesuffix(")").partition(" (")
        remark = ", ".join(filter(None, (lead.basis, limits)))
        found.append(LeadingFigure(FIGURE_NAMES[name][0], value, remark))
    return found


def answer_tables(model: Model, evidence: Sequence[Evidence]) -> list[ResultTable]:
    """A yes/no model at its cut-off, or each of several classes."""
    if model.kind is Kind.BINARY:
        found = {e.basis: classification_of(e.performance) for e in evidence if e.performance}
        return [cutoff_table(found, any(each.has_own_cutoffs for each in evidence))]
    predicted = next(each for each in evidence if each.performance)
    return [class_table(evidence[0]), class_rate_table(model, predicted)]


def confusion_of(model: Model, evidence: Evidence) -> ResultTable:
    assert evidence.performance is not None
    return confusion_table(model, evidence.basis, evidence.performance.confusion.tolist())


def figure_text(figures: Figures, name: str) -> str:
    return estimate_text(getattr(figures, name), FIGURE_NAMES[name][1])


def leading_names(model: Model, lead: Evidence) -> list[str]:
    names = _IN_BRIEF if model.kind is Kind.BINARY else ("auc", "brier", "log_loss")
    return [name for name in names if getattr(lead.overall, name)]


def figure_table(model: Model, evidence: Sequence[Evidence]) -> ResultTable:
    rows = tuple(
        (title, *(figure_text(each.overall, name) for each in evidence))
        for name, (title, _) in FIGURE_NAMES.items()
        if any(getattr(each.overall, name) for each in evidence)
    )
    notes, bases = [_INTERVALS], [each.basis for each in evidence]
    if Basis.APPARENT in bases:
        notes.append("Apparent figures come from the training rows, and flatter the model.")
    if model.kind is not Kind.BINARY:
        notes.append("The AUC is the mean over the classes, and the Brier score is their sum.")
    elif Basis.CORRECTED in bases:
        notes.append("The corrected intercept is fitted together with the slope.")
    leading = frozenset((at, 1) for at in range(len(rows)) if len(evidence) > 1)
    headers = ("", *(each.capitalize() for each in bases))
    return ResultTable("Validation", headers, rows, " ".join(notes), emphasized=leading)


def class_table(evidence: Evidence) -> ResultTable:
    """Each class against the rest."""
    names = [n for n in _IN_BRIEF if any(getattr(f, n) for f in evidence.by_class.values())]
    rows = tuple(
        (event, *(figure_text(figures, name) for name in names))
        for event, figures in evidence.by_class.items()
    )
    headers = ("Class", *(FIGURE_NAMES[name][0] for name in names))
    return ResultTable(f"Each class against the rest, {evidence.basis}", headers, rows, _INTERVALS)


def class_rate_table(model: Model, evidence: Evidence) -> ResultTable:
    assert evidence.performance is not None
    counts, rows = evidence.performance.confusion, []
    for at, name in enumerate(model.classes):
        right, members, called = counts[at, at], counts[at].sum(), counts[:, at].sum()
        others = counts.sum() - members
        shares = (right, members), (others - called + right, others), (right, called)
        rows.append((name, *(_rate_text(proportion(int(a), int(b))) for a, b in shares)))
    title = f"Answers by class, {evidence.basis}"
    return ResultTable(title, ("Class", *list(_RATES)[:3]), tuple(rows))


def cutoff_table(found: Mapping[Basis, Classification], is_ruled: bool = False) -> ResultTable:
    parts = list(found.values())
    rows = [(title, *(_rate_text(getattr(p, n)) for p in parts)) for title, n in _RATES.items()]
    rows += [
        (title, *(estimate_text(getattr(part, name), 2) for part in parts))
        for title, name in _RATIOS.items()
    ]
    note = (
        "In cross-validation, the rule chose each fold's cut-off from the other folds."
        if is_ruled
        else "A cut-off tuned by hand to these rows makes even the cross-validated figures hopeful."
    )
    headers = ("", *(each.capitalize() for each in found))
    return ResultTable(
        "At the cut-off", headers, tuple(rows), note if Basis.CROSS_VALIDATED in found else ""
    )


def answer_table(model: Model, basis: Basis, found: Classification) -> ResultTable:
    """The confusion matrix of a yes/no model."""
    counts = [
        [found.true_negatives, found.false_positives, found.undecided_non_events],
        [found.false_negatives, found.true_positives, found.undecided_events],
    ]
    return confusion_table(model, basis, counts)


def hosmer_lemeshow_table(validation: Validation) -> ResultTable | None:
    found = validation.hosmer_lemeshow
    if found is None:
        return None
    test = found.test
    return ResultTable(
        "Hosmer-Lemeshow test, apparent",
        ("Chi-square", "Degrees of freedom", "p-value"),
        ((f"{test.statistic:.2f}", str(test.df), p_value(test.p)),),
        "A small p says that the risks do not fit even the training rows. A large one proves "
        "little.",
        word_columns=0,
    )


def sample_size_table(analysis: Analysis, validation: Validation) -> ResultTable | None:
    size, model = validation.sample_size, analysis.model
    if size is None:
        return None
    needs = {
        "To need under 10 % shrinkage": size.for_shrinkage,
        "For little optimism in R²": size.for_optimism,
        "For the overall risk within 5 points": size.for_overall_risk,
        "Needed": size.people,
        "Trained on": model.training_rows,
    }
    whose = "" if model.kind is Kind.BINARY else " of the most demanding class"
    return ResultTable(
        "Sample size, by Riley's criteria",
        ("", f"{model.noun.capitalize()}s"),
        tuple((name, f"{count:,}") for name, count in needs.items()),
        f"From the number of terms ({len(analysis.preparation.encoder.terms)}), and the share and "
        f"{validation.lead.basis} AUC{whose}.",
        emphasized=frozenset({(3, 0), (3, 1)}),
    )


def subgroup_table(evaluation: Evaluation) -> ResultTable:
    model = evaluation.model
    names = leading_names(model, evaluation.evidence)
    rows = tuple(
        (level, f"{each.performance.count:,}", *(figure_text(each.overall, n) for n in names))
        for level, each in evaluation.subgroups.items()
        if each.performance
    )
    headers = (evaluation.by, f"{model.noun.capitalize()}s", *(FIGURE_NAMES[n][0] for n in names))
    note = f"{_INTERVALS} Small subgroups differ by chance alone."
    return ResultTable("Subgroups", headers, rows, note)


def _rate_text(rate: Estimate | None) -> str:
    if rate is None or rate.interval is None:
        return DASH
    low, high = (100 * limit for limit in rate.interval)
    decimals = decimals_apart((low, high), 0)
    return f"{percent(rate.estimate, max(decimals, 1))} ({low:.{decimals}f} to {high:.{decimals}f})"

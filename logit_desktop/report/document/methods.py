"""The methods, in a paper's words. They say what was done, which may be less than was asked."""

from collections.abc import Iterable, Iterator, Sequence

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.crude import Crude
from logit_desktop.analysis.details.validity import first_obstacle
from logit_desktop.analysis.privacy import condition_text
from logit_desktop.analysis.survey import penalty_folds
from logit_desktop.analysis.validation.result import Resampling, Validation
from logit_desktop.analysis.weight_tables import is_profiled_throughout
from logit_desktop.digits import brief, exact, percent, rounded
from logit_desktop.engine import Cost, StopReason
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model import terms
from logit_desktop.model.decision import Rule
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.model.spec import (
    Coding,
    CutoffRule,
    Gaps,
    Intervals,
    Kind,
    Normalization,
    Penalty,
    Split,
)
from logit_desktop.report.document.cleaning import CLEANED
from logit_desktop.version import VERSION

MOST_NAMED = 30
_SCALINGS = {
    Normalization.GAUSSIAN: "standardized",
    Normalization.MIN_MAX: "scaled to run from 0 to 1",
}


def methods(analysis: Analysis, validation: Validation, crude: Sequence[Crude]) -> list[str]:
    """A paragraph each on the rows, the predictors, the fit and its test."""
    cleaning = [each.message for each in analysis.notices if each.code == CLEANED]
    paragraphs = (
        (_outcome(analysis), *_rows(analysis), *cleaning, _gaps(analysis)),
        _predictors(analysis),
        (*_fit(analysis), *_inference(analysis, crude)),
        (*_testing(analysis, validation), _answer(analysis, validation), _software(analysis)),
    )
    return [" ".join(sentences) for sentences in paragraphs]


def names(items: Iterable[str]) -> str:
    return listed(map(quoted, items), MOST_NAMED)


def knots_of(encoder: Encoder) -> dict[str, tuple[float, ...]]:
    return {each.column: each.knots for each in encoder.terms if isinstance(each, terms.Spline)}


def knot_text(encoder: Encoder, name: str, knots: Sequence[float]) -> str:
    return listed((encoder.by_name[name].value_text(knot) for knot in knots), MOST_NAMED)


def _was(items: Sequence[object]) -> str:
    return "was" if len(items) == 1 else "were"


def _outcome(analysis: Analysis) -> str:
    model = analysis.model
    opening = f"The outcome was {quoted(model.outcome)}"
    if model.kind is Kind.ORDINAL:
        return f"{opening}, with its classes ordered from low to high as {names(model.classes)}."
    if model.kind is not Kind.BINARY:
        return f"{opening}, with the classes {names(model.classes)}."
    other, event = model.classes
    rest = f"{names(model.rest)} together" if model.rest else quoted(other)
    return f"{opening}, and the event was {quoted(event)}, as against {rest}."


def _rows(analysis: Analysis) -> Iterator[str]:
    spec, cohort = analysis.spec, analysis.preparation.cohort
    if spec.classes and set(analysis.table[spec.outcome].categories.levels) - set(spec.classes):
        yield "Rows of any other class were left out."
    if spec.conditions:
        wanted = listed(
            (condition_text(analysis.table, spec, each) for each in spec.conditions), MOST_NAMED
        )
        yield f"Only rows with {wanted} were eligible."
    if by_hand := dict(cohort.losses).get("Left out by hand"):
        yield f"The analyst left out {counted(by_hand, 'row')} by hand."
    if spec.counts:
        yield (
            f"Each row stood for the number of {spec.noun}s in {quoted(spec.counts)} "
            "(frequency weights)."
        )


def _gaps(analysis: Analysis) -> str:
    spec, cohort = analysis.spec, analysis.preparation.cohort
    lost = dict(cohort.losses).get("A missing value", 0)
    rows = cohort.rows.indices
    gapped = [name for name in spec.predictors if analysis.table[name].missing[rows].any()]
    if not (lost or gapped):
        return "No eligible row lacked the outcome or a predictor."
    left_out = f"{counted(lost, 'row')} {'was' if lost == 1 else 'were'} left out"
    if spec.gaps is Gaps.LEAVE_OUT:
        return f"Only complete cases were analysed: {left_out} for a missing value."
    needed = "outcome or count" if spec.counts else "outcome"
    sentences = [f"For a missing {needed}, {left_out}."] if lost else []
    if gapped:
        is_marked = any(isinstance(t, terms.WasMissing) for t in analysis.preparation.encoder.terms)
        sentences.append(
            f"Missing values of {names(gapped)} were replaced by the training rows' median or "
            "commonest level (single imputation)"
            f"{', with an indicator of the missing values as a further term' * is_marked}."
        )
    return " ".join(sentences)


def _predictors(analysis: Analysis) -> Iterator[str]:
    spec, encoder = analysis.spec, analysis.preparation.encoder
    which = "candidate predictor" if spec.select_backward else "predictor"
    count = len(spec.predictors)
    subject = which if count == 1 else f"{count:,} {which}s"
    yield f"The {subject} {_was(spec.predictors)} {names(spec.predictors)}."
    yield from _shapes(encoder)
    yield from _scaling(encoder)
    if categories := [each for each in encoder.predictors if isinstance(each, CategoryPredictor)]:
        levels = (f"{quoted(each.reference)} for {quoted(each.name)}" for each in categories)
        how = "were coded as indicators against a reference level"
        if spec.coding is Coding.EFFECT:
            how = "had effect (sum-to-zero) coding, with −1 at a reference level"
        yield f"Categorical predictors {how}: {listed(levels, MOST_NAMED)}."
    pairs = dict.fromkeys(each.columns for each in encoder.terms if isinstance(each, terms.Product))
    if crossed := [" × ".join(map(quoted, pair)) for pair in pairs]:
        subject = "The interaction" if len(crossed) == 1 else "The interactions"
        yield f"{subject} {listed(crossed, MOST_NAMED)} {_was(crossed)} included."
    kept = set(analysis.model.encoder.terms)
    removed = {step.removed for step in analysis.problem.selection}
    if idle := [t.name for t in encoder.terms if t not in kept and t.group not in removed]:
        yield f"Terms that were constant or collinear were dropped: {names(idle)}."


def _shapes(encoder: Encoder) -> Iterator[str]:
    splines = knots_of(encoder)
    squared = [each.column for each in encoder.terms if isinstance(each, terms.Square)]
    logged = [name for name in encoder.by_name if name in encoder.logged]
    if splines:
        knots = "; ".join(
            f"{quoted(name)}, with knots at {knot_text(encoder, name, places)}"
            for name, places in splines.items()
        )
        subject = "A restricted cubic spline" if len(splines) == 1 else "Restricted cubic splines"
        yield f"{subject} {_was(list(splines))} used for {knots}."
    if squared:
        yield f"A quadratic term was added for {names(squared)}."
    if logged:
        yield f"The natural logarithm was taken of {names(logged)}."
    bent = {*splines, *squared, *logged}
    if any(isinstance(p, NumberPredictor) and p.name not in bent for p in encoder.predictors):
        yield f"{'Other continuous' if bent else 'Continuous'} predictors entered linearly."


def _scaling(encoder: Encoder) -> Iterator[str]:
    used = {each.normalization for each in encoder.predictors if isinstance(each, NumberPredictor)}
    if scalings := [words for how, words in _SCALINGS.items() if how in used]:
        yield (
            f"For fitting, {'some ' * (Normalization.NONE in used)}continuous values were "
            f"{' or '.join(scalings)}; coefficients are given in the original units."
        )


def _fit(analysis: Analysis) -> Iterator[str]:
    spec, model, attempt = analysis.spec, analysis.model, analysis.attempt
    runs = attempt.class_runs
    subject = {
        Kind.BINARY: "A binary logistic regression model",
        Kind.ONE_VS_ALL: "For each class, a binary logistic regression model of that class "
        "against the rest",
        Kind.MULTINOMIAL: "A multinomial logistic regression model, with "
        f"{quoted(model.classes[0])} as the reference class,",
        Kind.ORDINAL: "An ordinal (proportional-odds) logistic regression model",
    }[model.kind]
    firth = [each.event for each in runs if each.penalty is Penalty.FIRTH]
    others = [each for each in runs if each.penalty is not Penalty.FIRTH]
    how = "maximum likelihood"
    if spec.penalty.shrinks:
        how = f"penalized maximum likelihood, with {_shrinkage(analysis)}"
    elif not others:
        how = "Firth's penalized likelihood"
    elif others[0].cost is not Cost.CROSS_ENTROPY:
        how = "minimizing the squared error of the probabilities"
    yield f"{subject} was fitted by {how}."
    if firth and others:
        yield (
            f"For {names(firth)}, Firth's penalized likelihood was used instead, because the "
            "predictors separated the classes."
        )
    elif firth and spec.penalty is Penalty.AUTO:
        yield "Firth's method was chosen because the predictors separated the classes."
    if spec.penalty.shrinks:
        yield _strength(analysis)
    if model.kind is Kind.ONE_VS_ALL:
        yield "The classes' probabilities were rescaled to add up to 1."
    if spec.optimizer != "auto" or spec.settings:
        yield _optimizer(analysis)
    if any(each.is_unbounded for each in runs):
        yield "The predictors separated the classes, so no finite best coefficients exist."
    elif attempt.reason is StopReason.STOPPED:
        yield "The analyst stopped the fit before it had ended."
    elif not all(map(attempt.is_at_optimum, runs)):
        yield "The fit ended short of the optimum."
    if steps := analysis.problem.selection:
        yield (
            "Predictors were chosen by backward elimination on Akaike's information criterion "
            f"(AIC), which removed {names(step.removed for step in steps[1:]) or 'none'}; "
            "intervals and p-values do not allow for this selection."
        )


def _shrinkage(analysis: Analysis) -> str:
    spec = analysis.spec
    if spec.penalty is Penalty.ELASTIC_NET:
        return f"an elastic-net penalty (lasso share {brief(spec.mix)}) on the standardized terms"
    return f"a {spec.penalty} penalty on the standardized terms"


def _strength(analysis: Analysis) -> str:
    spec, equations = analysis.spec, analysis.model.equations
    if spec.strength is not None:
        return f"The penalty's strength was set to λ = {brief(spec.strength)}."
    found = rounded(equations[0].strength or 0)
    if spec.kind is Kind.ONE_VS_ALL:
        each = (f"{rounded(e.strength or 0)} for {quoted(e.event)}" for e in equations)
        found = listed(each, MOST_NAMED)
    folds = len(penalty_folds(analysis.problem))
    return (
        f"The penalty's strength (λ = {found}) was that with the least log loss in {folds}-fold "
        "cross-validation."
    )


def _optimizer(analysis: Analysis) -> str:
    run = analysis.attempt.class_runs[0].run
    settings = "; ".join(
        f"{each.label.lower()}: {value if isinstance(value, str) else exact(float(value))}"
        for each in run.optimizer.settings
        for value in [run.settings[each.name]]
    )
    return (
        f"The optimizer was {quoted(run.optimizer.label)} ({settings}), which took "
        f"{counted(analysis.attempt.steps, 'step')}."
    )


def _inference(analysis: Analysis, crude: Sequence[Crude]) -> Iterator[str]:
    reason = first_obstacle(analysis.attempt)
    if any(each.interval for each in analysis.coefficients):
        source = "from the profile likelihood where Firth's method was used, and otherwise Wald's"
        if not analysis.is_profiled:
            source = "Wald's"
        elif is_profiled_throughout(analysis):
            source = "from the profile likelihood"
        yield (f"The model's 95 % confidence intervals (CI) and two-sided p-values are {source}.")
        if reason:
            yield f"Some classes have none, because {reason}."
    else:
        because = f", because {reason}" if reason else ""
        yield f"The model has no confidence intervals (CI) or p-values{because}."
    if crude:
        source = "profile-likelihood" if analysis.spec.intervals is Intervals.PROFILE else "Wald"
        has_firth = any(each.is_firth and not each.is_separated for each in crude)
        kind = "" if has_firth else f", with {source} intervals"
        unshrunk = "an unpenalized" if analysis.spec.penalty.shrinks and not has_firth else "a"
        yield f"Crude odds ratios come from {unshrunk} model of each predictor alone{kind}."


def _testing(analysis: Analysis, validation: Validation) -> Iterator[str]:
    spec = analysis.spec
    if analysis.test:
        yield _split(analysis, analysis.test.count)
    else:
        yield f"All {counted(analysis.training.count, spec.noun)} were used for training."
    whole = f", keeping rows with the same {quoted(spec.groups)} together" if spec.groups else ""
    if (folds := validation.cross_validation) and folds.evidence:
        method = folds.method.replace(f" by {spec.groups}", "") if spec.groups else folds.method
        yield (
            f"The model was validated internally by stratified {method} of the training rows"
            f"{whole}, with the predictions of all folds pooled{_mishaps(folds)}."
        )
    if (bootstrap := validation.bootstrap) and bootstrap.evidence:
        yield (
            "Performance was corrected for optimism by Harrell's bootstrap, with "
            f"{counted(bootstrap.refits, 'resample')} of the training rows{whole}"
            f"{_mishaps(bootstrap)}; the corrected figures have no intervals or plots."
        )
    if any(each.evidence for each in validation.resamplings):
        yield "Each refit repeated the coding, any selection or tuning, and the fit."
    elif not analysis.test:
        yield "The model was not validated, so its performance is apparent, and optimistic."
    each_class = "" if spec.kind is Kind.BINARY else ", for each class against the rest"
    yield (
        "Discrimination was measured by the area under the ROC curve (AUC) with DeLong's interval, "
        "calibration by its slope and plot, overall accuracy by the Brier score, and usefulness by "
        f"net benefit{each_class}."
    )


def _mishaps(resampling: Resampling) -> str:
    mishaps = ["it was stopped early"] * resampling.was_stopped
    if resampling.failed:
        mishaps.append(f"{resampling.failed:,} of {counted(resampling.refits, 'refit')} failed")
    return f" ({listed(mishaps)})" if mishaps else ""


def _split(analysis: Analysis, tested: int) -> str:
    spec, trained = analysis.spec, analysis.training.count
    how = {
        Split.PER_CLASS: f"by drawing {spec.test_per_class:,} of each class at random",
        Split.BY_DATE: f"by taking the latest by {quoted(spec.dates)}",
        Split.BY_GROUP: f"by drawing whole groups of {quoted(spec.groups)} at random",
    }.get(spec.split, "at random within each class")
    return (
        f"A test set of {counted(tested, spec.noun)} ({percent(tested / (tested + trained))}) was "
        f"held out {how}, and the other {trained:,} were used for training."
    )


def _answer(analysis: Analysis, validation: Validation) -> str:
    model, spec = analysis.model, analysis.spec
    decision = model.decision
    if model.rule is Rule.CASCADE:
        order = names(model.classes[at] for at in decision.asking_order(model.classes))
        return (
            f"The predicted class was the first of {order} whose own model gave over 50 %, and "
            "otherwise none."
        )
    if model.kind is not Kind.BINARY:
        return "The predicted class was that with the highest probability."
    lower, upper = (brief(100 * (decision.cutoff + side * decision.band)) for side in (-1, 1))
    text = f"The event was predicted at a probability of {upper} % or more"
    if decision.band:
        text += f", and {spec.noun}s from {lower} % up to that were left undecided"
    if spec.cutoff_rule is None:
        return f"{text}."
    aim = {
        CutoffRule.YOUDEN: "to maximize Youden's index",
        CutoffRule.SENSITIVITY: f"to reach a sensitivity of {brief(100 * spec.cutoff_target)} %",
        CutoffRule.COST: "to minimize the cost of errors, with one missed event worth "
        f"{brief(spec.cutoff_target)} false alarms",
    }[spec.cutoff_rule]
    folds = validation.cross_validation
    again = ", and chosen again within each fold" if folds and folds.evidence else ""
    return f"{text}; this cut-off was chosen on the training rows {aim}{again}."


def _software(analysis: Analysis) -> str:
    return f"The analysis used Logit Desktop {VERSION}, with random seed {analysis.spec.seed}."

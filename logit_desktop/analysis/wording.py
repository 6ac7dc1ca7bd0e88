"""A model and its results in plain sentences."""

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.validation.evidence import Basis
from logit_desktop.analysis.validation.verdict import bootstrap_flatters
from logit_desktop.data.summary import Summary
from logit_desktop.digits import brief, duration, percent
from logit_desktop.engine import StopReason
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.decision import NOT_RECOGNIZED, Rule
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind, Spec, Split


def headline(analysis: Analysis) -> str:
    """The most honest figure that there is so far."""
    model, validation = analysis.model, analysis.validation
    judged = analysis.test or analysis.training
    which = "that it had not seen" if analysis.test else "that it was trained on"
    if validation and validation.lead.basis is Basis.CROSS_VALIDATED:
        judged, which = validation.lead.performance or judged, "in cross-validation"
    elif validation and validation.lead.basis is Basis.CORRECTED:
        corrected, apparent = validation.lead.overall.auc, validation.apparent.overall.auc
        assert corrected is not None and apparent is not None
        if bootstrap_flatters(analysis, validation):
            return (
                f"The bootstrap corrects the AUC from {apparent.estimate:.3f} to "
                f"{corrected.estimate:.3f}, which is likely still too high for new {model.noun}s."
            )
        return (
            f"Expect an AUC of {corrected.estimate:.3f} on new {model.noun}s, corrected by the "
            f"bootstrap from {apparent.estimate:.3f} on those that it was trained on."
        )
    commonest = analysis.commonest_class
    return (
        f"Right for {judged.right:,} of {counted(judged.count, model.noun)} {which} "
        f"({percent(judged.accuracy)}); always answering {quoted(model.classes[commonest])} "
        f"gets {judged.class_counts[commonest]:,}."
    )


def basis(analysis: Analysis) -> str:
    """What the model answers, from which rows, and by which rule."""
    model = analysis.model
    text = f"{aim(model)}, learned from {counted(model.training_rows, model.noun)}. {rule(model)}"
    spec, validation = analysis.spec, analysis.validation
    if analysis.test and spec.split is Split.BY_DATE:
        dates, rows = analysis.table[spec.dates].categories, analysis.test.rows.indices
        first = dates.levels[dates.codes[rows].min()]
        return f"{text} It was tested on those with {spec.dates} from {first} on."
    if analysis.test:
        return text
    if validation and validation.method:
        return f"{text} It was tested by {validation.method}."
    if spec.folds or spec.resamples:
        return f"{text} Until it has been validated, these figures flatter the model."
    return f"{text} No rows were held out, so these figures flatter the model."


def leading_auc(analysis: Analysis) -> str:
    """As in "cross-validated AUC 0.69"; empty until the model has been validated."""
    lead = analysis.validation and analysis.validation.lead
    return f"{lead.basis} AUC {lead.overall.auc.estimate:.2f}" if lead and lead.overall.auc else ""


def promise(spec: Spec, classes: tuple[str, ...]) -> str:
    """What a set-up is going to predict."""
    if spec.kind is Kind.BINARY:
        return f"Predicts the probability that {spec.outcome} = {spec.event}."
    if spec.kind is Kind.ORDINAL:
        return f"Predicts {spec.outcome}, in the order {' < '.join(classes)}."
    against = f", against {classes[0]}" if spec.kind is Kind.MULTINOMIAL and classes else ""
    return f"Predicts the probability of each class of {spec.outcome}{against}."


def aim(model: Model) -> str:
    if model.kind is Kind.BINARY:
        return f"The probability that {model.outcome} = {model.classes[1]}"
    if model.kind is Kind.MULTINOMIAL:
        return f"A multinomial model of {model.outcome}, against {quoted(model.classes[0])}"
    if model.kind is Kind.ORDINAL:
        return f"An ordinal model of {model.outcome} ({' < '.join(model.classes)})"
    return f"One yes/no model for each class of {model.outcome}"


def rule(model: Model) -> str:
    decision = model.decision
    if model.kind is Kind.BINARY:
        upper = f"{brief(100 * (decision.cutoff + decision.band))} %"
        text = f"The answer is {quoted(model.classes[1])} at {upper} or more"
        if decision.band:
            text += f", and undecided from {brief(100 * (decision.cutoff - decision.band))} %"
        return text + "."
    if model.rule is Rule.HIGHEST:
        return "The class with the highest probability is the answer."
    order = " → ".join(model.classes[at] for at in decision.asking_order(model.classes))
    return (
        f"The models are asked in turn ({order}), and the first above 50 % is the answer. "
        f"If none is, the answer is {quoted(NOT_RECOGNIZED)}."
    )


def ending(attempt: Attempt) -> str:
    """As in "converged in 6 steps, 2 ms"."""
    link = "in" if attempt.reason is StopReason.CONVERGED else "after"
    return f"{attempt.reason} {link} {counted(attempt.steps, 'step')}, {duration(attempt.seconds)}"


def held_at(model: Model, values: dict[str, float], most: int = 6) -> str:
    """As in "age = 58 and sex = male"."""
    by_name = model.encoder.by_name
    return listed((by_name[name].setting_text(value) for name, value in values.items()), most)


def column_facts(summary: Summary) -> list[str]:
    missing = f"{summary.missing:,}" if summary.missing else "none"
    facts = [f"{counted(summary.count, 'value')}, {missing} missing"]
    if numbers := summary.numbers:
        facts.append(f"Mean {brief(numbers.mean)}, SD {brief(numbers.sd)}")
        facts.append(f"Median {brief(numbers.median)}")
        facts.append(f"From {brief(numbers.minimum)} to {brief(numbers.maximum)}")
    if dates := summary.first_and_last_date:
        facts.append(f"From {dates[0]} to {dates[1]}")
    return facts

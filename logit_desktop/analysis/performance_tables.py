"""How well a model does, and its confusion matrices, as tables."""

from collections.abc import Callable, Iterable

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.evidence import Basis, Evidence
from logit_desktop.digits import DASH, decimals_apart, percent
from logit_desktop.messages import quoted
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.stats.inference import Estimate

_HEADINGS = {Basis.HELD_OUT: "Test rows", Basis.APPARENT: "Training rows"}


def _judged(analysis: Analysis) -> dict[str, Evidence]:
    """By heading, the most honest first."""
    if analysis.validation:
        found = analysis.validation.evidence
    else:
        parts = {Basis.HELD_OUT: analysis.test, Basis.APPARENT: analysis.training}
        found = [Evidence.at_once(basis, part) for basis, part in parts.items() if part]
    return {_HEADINGS.get(each.basis, each.basis.capitalize()): each for each in found}


def performance_table(analysis: Analysis) -> ResultTable:
    model, parts, commonest = analysis.model, _judged(analysis), analysis.commonest_class

    def counts(name: str, figure: Callable[[Performance], str]) -> tuple[str, ...]:
        return (name, *(figure(p.performance) if p.performance else DASH for p in parts.values()))

    def estimates(name: str, figures: Iterable[Estimate | None]) -> tuple[str, ...]:
        return (name, *map(estimate_text, figures))

    rows = [
        counts(f"{model.noun.capitalize()}s", lambda part: f"{part.count:,}"),
        counts("Accuracy", lambda part: percent(part.accuracy, 1)),
        counts(
            f"Always answering {quoted(model.classes[commonest])}",
            lambda part: percent(part.class_counts[commonest] / part.count, 1),
        ),
        estimates("AUC", (part.overall.auc for part in parts.values())),
    ]
    note = "Brackets hold 95 % intervals."
    if model.kind is not Kind.BINARY:
        rows += [
            estimates(
                f"AUC, {name} against the rest", (p.by_class[name].auc for p in parts.values())
            )
            for name in model.classes
        ]
        note += " The overall AUC is the mean over the classes."
    rows.append(estimates("Brier score", (part.overall.brier for part in parts.values())))
    return ResultTable("How well it does", ("", *parts), tuple(rows), note)


def estimate_text(figure: Estimate | None, decimals: int = 3) -> str:
    if figure is None:
        return DASH
    decimals = decimals_apart(figure.interval, decimals)
    value, *limits = (
        f"{each:z.{decimals}f}".replace("-", "−")
        for each in (figure.estimate, *(figure.interval or ()))
    )
    return f"{value} ({' to '.join(limits)})" if limits else value


def confusion_tables(analysis: Analysis) -> list[ResultTable]:
    parts = {n: p.performance.confusion for n, p in _judged(analysis).items() if p.performance}
    unanswered = any(counts[:, -1].any() for counts in parts.values())
    return [
        confusion_table(analysis.model, name.lower(), counts.tolist(), unanswered)
        for name, counts in parts.items()
    ]


def confusion_table(
    model: Model, whose: str, counts: list[list[int]], with_unanswered: bool = False
) -> ResultTable:
    answers = [f"Answered {name}" for name in model.classes]
    if model.kind is not Kind.BINARY:
        answers = list(model.classes)
    answers += model.answers[-1:] if with_unanswered or any(row[-1] for row in counts) else ()
    return ResultTable(
        f"Confusion matrix, {whose}",
        ("" if model.kind is Kind.BINARY else "Answered:", *answers),
        tuple(
            (f"Actually {actual}", *(f"{count:,}" for count in row[: len(answers)]))
            for actual, row in zip(model.classes, counts, strict=True)
        ),
        emphasized=frozenset((at, at + 1) for at in range(len(model.classes))),
    )

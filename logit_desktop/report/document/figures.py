"""Which figures a report has, with their captions and descriptions."""

from collections.abc import Iterator, Sequence

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.crude import Crude
from logit_desktop.analysis.details.ratios import ratio_pages
from logit_desktop.analysis.details.risk import Curve, risk_curves, risk_note
from logit_desktop.analysis.nomogram import nomogram, nomogram_classes
from logit_desktop.analysis.validation.evidence import Basis, Evidence
from logit_desktop.analysis.validation.tables import figure_text
from logit_desktop.jobs import Job
from logit_desktop.messages import UserError, counted, listed
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Product, Spline, Square
from logit_desktop.report.document.content import (
    Block,
    EvidenceChart,
    Figure,
    ForestChart,
    Paragraph,
    RiskChart,
)
from logit_desktop.report.document.results import auc_name, source_of

# Of forest plots, and of risk curves. Nobody reads more, and the tables hold every figure.
MOST_OF_A_KIND = 6
MOST_SCALES = 22


def forest_figures(analysis: Analysis, crude: Sequence[Crude]) -> Iterator[Block]:
    pages = ratio_pages(analysis, crude)
    for title, rows in list(pages.items())[:MOST_OF_A_KIND]:
        shown = listed(dict.fromkeys(row.name for row in rows))
        has_lines = any(each and each.interval for r in rows for each in (r.crude, r.adjusted))
        yield Figure(
            ForestChart(title, rows),
            f"{title}.{' Lines are 95 % confidence intervals.' * has_lines}",
            f"Forest plot of the crude and adjusted odds ratios of {shown}. The table of odds "
            "ratios gives the numbers.",
        )
    yield from _left_off(len(pages), "forest plot")


def varying_effects(model: Model) -> list[tuple[str, str]]:
    """Each predictor to plot the risk along, with its interaction partner if it has one."""
    encoder = model.encoder

    def is_category(name: str) -> bool:
        return isinstance(encoder.by_name[name], CategoryPredictor)

    crossings = dict.fromkeys(t.columns for t in encoder.terms if isinstance(t, Product))
    pairs = [(one, other) for one, other in (sorted(each, key=is_category) for each in crossings)]
    curved = dict.fromkeys(t.column for t in encoder.terms if isinstance(t, Spline | Square))
    along = {name for name, _ in pairs}
    return [(name, "") for name in curved if name not in along] + pairs


def risk_figures(analysis: Analysis) -> Job[list[Block]]:
    model, blocks = analysis.model, list[Block]()
    wanted = varying_effects(model)
    for name, partner in wanted[:MOST_OF_A_KIND]:
        found = yield from risk_curves(model, name, partner)
        by = listed(each.shown_name for each in (found.predictor, found.partner) if each)
        # Classes and a partner's values cannot both be told apart in one plot.
        plots: dict[str, list[Curve]] = {}
        for curve in found.curves:
            is_apart = partner or model.kind is Kind.BINARY
            of = f"{model.outcome} = {curve.event}" if is_apart else "each class"
            plots.setdefault(of, []).append(curve)
        blocks += [
            Figure(
                RiskChart(model, found, curves),
                f"Predicted risk of {of}, by {by}. {risk_note(analysis, found)}".strip(),
                f"Plot of how the predicted risk of {of} changes with {by}.",
            )
            for of, curves in plots.items()
        ]
    count = sum(len(model.events) if partner else 1 for _, partner in wanted)
    return [*blocks[:MOST_OF_A_KIND], *_left_off(count, "risk curve")]


def nomogram_figures(model: Model) -> list[Figure]:
    """None for a model that has none, or whose nomogram would not be legible on one page."""
    events = nomogram_classes(model) or ("",)
    if len(events) > MOST_OF_A_KIND:
        return []
    try:
        found = [nomogram(model, event) for event in events]
    except UserError:
        return []
    return [
        Figure(
            each,
            f"{each.title}.",
            "A scale of points for each predictor, and one that turns their total into a "
            "probability. The equation gives the same answers.",
        )
        for each in found
        if len(each.predictors) + len(each.risks) <= MOST_SCALES
    ]


def _left_off(count: int, kind: str) -> Iterator[Paragraph]:
    if count > MOST_OF_A_KIND:
        yield Paragraph(
            f"This report leaves out {counted(count - MOST_OF_A_KIND, f'more {kind}')}, which "
            "Logit Desktop shows under Results."
        )


def evidence_figures(analysis: Analysis, evidence: Evidence) -> list[Figure]:
    if not evidence.curves:
        return []
    model, where = analysis.model, source_of(evidence)
    if evidence.basis is Basis.CROSS_VALIDATED and analysis.spec.repeats > 1:
        where += " (the first repeat)"
    if model.kind is not Kind.BINARY:
        where += ", for each class against the rest"
    area = f"The {auc_name(analysis)} is {figure_text(evidence.overall, 'auc')}."
    spread = f" Bars along the bottom show where the {model.noun}s' risks lie."
    return [
        Figure(
            EvidenceChart("roc", model, evidence),
            f"Receiver operating characteristic (ROC) curve {where}.",
            f"Sensitivity plotted against 1 − specificity. {area}",
        ),
        Figure(
            EvidenceChart("calibration", model, evidence),
            f"Calibration {where}. Points are groups of similar predicted risk; well-calibrated "
            f"risks follow the dashed line.{spread * (model.kind is Kind.BINARY)}",
            "Observed risk plotted against predicted risk, with the diagonal of perfect agreement.",
        ),
        Figure(
            EvidenceChart("decision", model, evidence),
            f"Decision curve {where}. The model helps where its net benefit is above both that "
            "of treating all (solid grey) and that of treating none (dashed).",
            "Net benefit plotted against the risk at which one would treat.",
        ),
    ]

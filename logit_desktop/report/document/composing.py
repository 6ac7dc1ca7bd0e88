"""What goes into a report, and in which order."""

import platform
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

import numpy as np
import scipy

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.baseline import baseline, baseline_table
from logit_desktop.analysis.details.crude import Crude, crude_effects
from logit_desktop.analysis.details.likelihood_ratios import part_table, part_tests
from logit_desktop.analysis.details.ratios import ratio_table
from logit_desktop.analysis.details.row_counts import row_count_table, row_counts
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.privacy import condition_text
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.evidence import Evidence, weigh
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.analysis.validation.tables import figure_table, sample_size_table
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.analysis.weight_tables import weight_table
from logit_desktop.digits import brief
from logit_desktop.jobs import Job, Progress, Stopped
from logit_desktop.messages import quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Square
from logit_desktop.report.document import figures, results
from logit_desktop.report.document.content import (
    Block,
    Bullet,
    Formula,
    Heading,
    Paragraph,
    Part,
    Report,
    Table,
)
from logit_desktop.report.document.methods import knot_text, knots_of, methods, names
from logit_desktop.report.document.privacy import (
    notice_texts,
    without_small_groups,
)
from logit_desktop.report.document.tripod import tripod_blocks
from logit_desktop.version import VERSION

_RATIO_HEADERS = ("Crude OR (95 %\xa0CI)", "p", "Adjusted OR (95 %\xa0CI)", "p")
_READING_THE_EQUATION = {
    Kind.BINARY: "",
    Kind.ONE_VS_ALL: " Divide each class's probability by their sum, so that they add up to 1.",
    Kind.MULTINOMIAL: "",
    Kind.ORDINAL: " A class's own probability is its line below less that of the class before it; "
    "the highest class has what is left of 1.",
}


def compose(analysis: Analysis) -> Job[Report]:
    """All but the drawings. A model that has not been validated yet is validated first."""
    if analysis.validation is None:
        found = yield from validate(analysis)
        if found.was_stopped:
            raise Stopped
        analysis = analysis.validated(found)
    validation, model = analysis.validation, analysis.model
    assert validation is not None
    cohort, findings = analysis.preparation.cohort, Findings.of_training(analysis, validation)
    crude = yield from crude_effects(analysis.attempt)
    flow = Table(_flow_table(analysis))
    people = yield from baseline(cohort)
    described = Table(without_small_groups(baseline_table(cohort, people), people.sizes))
    ratios = _ratio_tables(analysis, crude)
    effects = yield from _effect_blocks(analysis, crude)
    drawn = yield from _with_curves(model, findings.drawn)
    yield Progress("Writing the report")
    coefficients = Table(_coefficient_table(analysis))
    measures = Table(replace(figure_table(model, findings.evidence), title="Performance"))
    in_brief: list[Part] = [f"{results.participants(analysis)} (", flow, "; ", described]
    in_brief.append(f" describes them). {results.events(analysis)}. {results.size(analysis)} (")
    in_brief += [coefficients, *(("; odds ratios in ", ratios[0]) if ratios else ()), "). "]
    in_brief += [f"{sentence} " for sentence in results.fit(analysis)]
    in_brief += [f"{results.performance(analysis, validation)} (", measures, ")."]
    size = sample_size_table(analysis, validation)
    further = (*_answer_tables(findings), findings.confusion, size)
    blocks: list[Block] = [
        Heading("Methods"),
        *map(Paragraph, methods(analysis, validation, crude)),
        Heading("Results"),
        Paragraph(*in_brief),
        *(Heading("Participants", 2), flow, described),
        *(
            (Heading("Effects of the predictors", 2), *ratios, *effects)
            if ratios or effects
            else ()
        ),
        *(Heading("The model", 2), Table(_predictor_table(model)), coefficients),
        *_equation_blocks(model),
        *figures.nomogram_figures(model),
        *(Heading("Validation", 2), Paragraph(findings.verdict), measures),
        *(Table(each) for each in further if each),
        *figures.evidence_figures(analysis, drawn),
        *_notice_blocks(analysis),
        *_software_blocks(analysis),
        *tripod_blocks(analysis, validation),
    ]
    subject = model.outcome + f" = {model.classes[1]}" * (model.kind is Kind.BINARY)
    subtitle = f"From {quoted(analysis.table.name)}, {date.today().isoformat()}."
    return Report(f"Logistic regression model of {subject}", subtitle, blocks)


def _with_curves(model: Model, evidence: Evidence) -> Job[Evidence]:
    """Validation leaves them out for callers that have no window."""
    if evidence.curves or evidence.performance is None:
        return evidence
    drawn = yield from weigh(evidence.basis, model, evidence.performance, drawn=True)
    return replace(evidence, curves=drawn.curves)


def _flow_table(analysis: Analysis) -> ResultTable:
    stages = {
        f"Not {each}": f"Not {condition_text(analysis.table, analysis.spec, each)}"
        for each in analysis.spec.conditions
    }
    counts = [
        replace(each, stage=stages.get(each.stage, each.stage))
        for each in row_counts(analysis.preparation)
    ]
    found = row_count_table(analysis.preparation, counts)
    return replace(found, note=found.note * any(each.is_loss for each in counts))


def _for_a_journal(model: Model, found: ResultTable, *figure_headers: str) -> ResultTable:
    """With a journal's words over the first columns of figures.

    Where each class has rows of its own, they go under a heading, which saves a column.
    """
    start, end = found.word_columns, found.word_columns + len(figure_headers)
    headers = (*found.headers[:start], *figure_headers, *found.headers[end:])
    if model.kind in (Kind.BINARY, Kind.ORDINAL):
        return replace(found, headers=headers)
    rows, bold = list[tuple[str, ...]](), set()
    for event, members in groupby(found.rows, key=lambda row: row[0]):
        bold.add((len(rows), 0))
        rows += [(event, *[""] * (len(headers) - 2)), *(row[1:] for row in members)]
    return ResultTable(
        found.title, headers[1:], tuple(rows), found.note, found.word_columns - 1, frozenset(bold)
    )


def _ratio_tables(analysis: Analysis, crude: Sequence[Crude]) -> list[Table]:
    """None, if every predictor is curved."""
    found = _for_a_journal(analysis.model, ratio_table(analysis, crude), *_RATIO_HEADERS)
    note = found.note.replace("the Summary says", "the methods say")
    note += " Each class is set against the rest." * (analysis.model.kind is Kind.ONE_VS_ALL)
    note += " OR, odds ratio; CI, confidence interval."
    return [Table(replace(found, note=note))] if found.rows else []


def _effect_blocks(analysis: Analysis, crude: Sequence[Crude]) -> Job[list[Block]]:
    """Curves and interactions have no one odds ratio or p, so they get tests and plots."""
    blocks: list[Block] = [*figures.forest_figures(analysis, crude)]
    if figures.varying_effects(analysis.model):
        if tests := (yield from part_tests(analysis.attempt)):
            blocks.append(Table(part_table(analysis, tests)))
        blocks += yield from figures.risk_figures(analysis)
    return blocks


def _coefficient_table(analysis: Analysis) -> ResultTable:
    """Without the last column, of normalized weights, which only training has a use for."""
    found = _for_a_journal(analysis.model, weight_table(analysis), "Coefficient")
    end = -1 if any(each.se is not None for each in analysis.coefficients) else -2
    note = found.note
    if analysis.model.kind is Kind.ORDINAL:
        note += " A term that names two classes is the threshold between them."
    return replace(
        found,
        title="Coefficients, on the scale of log odds",
        headers=found.headers[:end],
        rows=tuple(row[:end] for row in found.rows),
        note=note,
    )


def _predictor_table(model: Model) -> ResultTable:
    encoder = model.encoder
    forms = dict.fromkeys(encoder.logged, "Natural logarithm")
    forms |= {each.column: "Quadratic" for each in encoder.terms if isinstance(each, Square)}
    for name, knots in knots_of(encoder).items():
        forms[name] = f"Spline, knots at {knot_text(encoder, name, knots)}"

    def cells(each: AnyPredictor) -> tuple[str, ...]:
        if isinstance(each, CategoryPredictor):
            return f"Category, against {quoted(each.reference)}", names(each.levels)
        return forms.get(each.name, "Linear"), f"{each.range_text} {each.unit}".strip()

    has_labels = any(each.label for each in encoder.predictors)
    return ResultTable(
        "The predictors in the model",
        ("Column", *["Meaning"] * has_labels, "Form", "Values in training"),
        tuple((p.name, *[p.label] * has_labels, *cells(p)) for p in encoder.predictors),
        "Outside these values, the model has not been tried.",
        3 + has_labels,
    )


def _equation_blocks(model: Model) -> Iterator[Block]:
    yield Heading("The full equation", 2)
    yield Paragraph(f"Values are in their original units.{_READING_THE_EQUATION[model.kind]}")
    yield from map(Formula, equation_lines(model))


def _answer_tables(findings: Findings) -> list[ResultTable]:
    """A caption must stand without the page around it."""
    model = findings.model
    if model.kind is not Kind.BINARY:
        return findings.answer_tables
    (at_cutoff,) = findings.answer_tables
    title = f"Classification at a cut-off of {brief(100 * model.decision.cutoff)} %"
    note = f"Brackets hold 95 % intervals. {at_cutoff.note}".strip()
    return [replace(at_cutoff, title=title, note=note)]


def _notice_blocks(analysis: Analysis) -> Iterator[Block]:
    yield Heading("Notices")
    if texts := notice_texts(analysis):
        yield Paragraph(
            "Logit Desktop raised these while reading the file and making the model. Any that "
            "quoted a cell or a row is given here without it."
        )
        yield from map(Bullet, texts)
    else:
        yield Paragraph("Logit Desktop raised none while reading the file and making the model.")


def _software_blocks(analysis: Analysis) -> Iterator[Block]:
    yield Heading("Software and seed")
    yield Paragraph(
        f"Logit Desktop {VERSION}, with Python {platform.python_version()}, NumPy "
        f"{np.__version__} and SciPy {scipy.__version__}. Every random draw follows from the "
        f"seed, which was {analysis.spec.seed}."
    )

"""Crude and adjusted odds ratios, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.details.crude import Crude
from logit_desktop.analysis.details.validity import absence, sentences
from logit_desktop.analysis.effects import Effect
from logit_desktop.analysis.estimator import Inference
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.weight_tables import by_class, odds_of, ratio_texts
from logit_desktop.digits import DASH
from logit_desktop.messages import counted, listed, quoted
from logit_desktop.model.predictors import AnyPredictor
from logit_desktop.model.spec import Kind

MOST_IN_PLOT = 20


@dataclass(frozen=True)
class RatioRow:
    event: str
    predictor: AnyPredictor
    comparison: str
    # Whether the user chooses the step that it is given for.
    has_step: bool
    # Of the log of each odds ratio.
    crude: Inference | None
    adjusted: Inference | None
    is_separated: bool

    @property
    def name(self) -> str:
        return self.predictor.shown_name


def effect_key(effect: Effect) -> tuple[str, str, str, str]:
    """What two fits' odds ratios share if they answer the same question."""
    contrast = effect.contrast
    return effect.event, contrast.predictor.name, contrast.comparison, contrast.setting


def ratio_rows(analysis: Analysis, crude: Sequence[Crude]) -> list[RatioRow]:
    """Under an interaction, the crude ratio holds at no one setting, and has a row of its own."""
    model, rows = analysis.model, []
    alone = {effect_key(each.effect): each for each in crude}
    together = {effect_key(each): each for each in analysis.effects}
    for key, effect in ({key: each.effect for key, each in alone.items()} | together).items():
        is_separated = key in alone and alone[key].is_separated
        has_crude = key in alone and not is_separated
        rows.append(
            RatioRow(
                effect.event,
                effect.contrast.predictor,
                effect.describe(model.per),
                has_step=not effect.contrast.comparison,
                crude=alone[key].effect.log_odds(model.per) if has_crude else None,
                adjusted=effect.log_odds(model.per) if key in together else None,
                is_separated=is_separated,
            )
        )
    events = {name: at for at, name in enumerate(("", *model.classes))}
    names = {name: at for at, name in enumerate(model.encoder.by_name)}
    return sorted(rows, key=lambda row: (events[row.event], names[row.predictor.name]))


def ratio_pages(analysis: Analysis, crude: Sequence[Crude]) -> dict[str, list[RatioRow]]:
    """By title, as many rows of one class as a forest plot can show."""
    model, pages, by_event = analysis.model, {}, dict[str, list[RatioRow]]()
    for row in ratio_rows(analysis, crude):
        by_event.setdefault(row.event, []).append(row)
    for event, rows in by_event.items():
        title = f"Odds ratios for {odds_of(model).replace('each class', event, 1)}"
        if model.kind is Kind.ONE_VS_ALL:
            title += " against the rest"
        for first in range(0, len(rows), MOST_IN_PLOT):
            page = rows[first : first + MOST_IN_PLOT]
            part = f" ({first + 1} to {first + len(page)} of {len(rows)})"
            pages[title + part * (len(page) < len(rows))] = page
    return pages


def ratio_cells(log_odds: Inference | None) -> tuple[str, str]:
    """An odds ratio with its interval in brackets, and its p."""
    if log_odds is None:
        return DASH, DASH
    ratio, interval, p = ratio_texts(log_odds)
    return f"{ratio} ({interval})" if log_odds.interval else ratio, p


def ratio_table(analysis: Analysis, crude: Sequence[Crude]) -> ResultTable:
    model, rows = analysis.model, ratio_rows(analysis, crude)
    cells: list[tuple[str, ...]] = [
        (
            row.name,
            row.comparison,
            *(("separated", DASH) if row.is_separated else ratio_cells(row.crude)),
            *ratio_cells(row.adjusted),
        )
        for row in rows
    ]
    headers = ("Predictor", "Comparison", "Crude", "p", "Adjusted", "p")
    title = f"Crude and adjusted odds ratios for {odds_of(model)}"
    events, note = [row.event for row in rows], _note(analysis, crude, rows)
    return by_class(model, title, headers, cells, events, note, 2)


def _note(analysis: Analysis, crude: Sequence[Crude], rows: Sequence[RatioRow]) -> str:
    model, attempt = analysis.model, analysis.attempt
    notes = [
        "Crude is the predictor alone; adjusted is with the others unchanged. Both are from the "
        f"same {counted(analysis.training.count, 'training row')}. Brackets hold 95 % intervals.",
        absence(attempt, "adjusted intervals or p-values"),
    ]
    if analysis.spec.penalty.shrinks:
        notes.append("The crude ratios are not shrunk.")
    if attempt.has_firth:
        notes.append("The adjusted ratios use Firth's method where the Summary says so.")
    firth = {
        c.effect.contrast.predictor.name: 0 for c in crude if c.is_firth and not c.is_separated
    }
    if firth:
        notes.append(f"The crude fits of {listed(map(quoted, firth))} use Firth's method.")
    if any(row.is_separated for row in rows):
        notes.append(
            "“Separated” means that the predictor alone rules a class in or out without fail, so "
            "it has no finite crude odds ratio."
        )
    shown = {row.predictor.name for row in rows}
    if curved := [quoted(name) for name in model.encoder.by_name if name not in shown]:
        notes.append(f"A curve has no single odds ratio: read the risk curve of {listed(curved)}.")
    if analysis.spec.select_backward:
        notes.append("After selection, the p-values are too small.")
    return sentences(*notes)

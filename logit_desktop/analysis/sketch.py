"""A model of points that were clicked onto a blank plot."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.analysis import make_attempt
from logit_desktop.analysis.boundary import Axis, Regions, Slice
from logit_desktop.analysis.equation import equation_lines
from logit_desktop.analysis.preparation import prepare
from logit_desktop.analysis.proposal import with_classes
from logit_desktop.data.columns import CategoryColumn, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job
from logit_desktop.messages import UserError, counted
from logit_desktop.model.spec import Shape, Spec, Split
from logit_desktop.model.split import FEWEST_PER_CLASS

SIDE = 10.0
CLASSES = ("A", "B", "C", "D")


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    # A position in CLASSES.
    group: int


@dataclass(frozen=True, eq=False)
class SketchFit:
    cut: Slice
    regions: Regions
    # For each of the model's classes, its position in CLASSES.
    groups: list[int]
    summary: str


def fit_sketch(dots: Sequence[Dot], with_squares: bool) -> Job[SketchFit]:
    counts = Counter(dot.group for dot in dots)
    groups = sorted(group for group, count in counts.items() if count >= FEWEST_PER_CLASS)
    if len(groups) < 2:
        raise UserError(f"Place at least {FEWEST_PER_CLASS} points of each of two classes.")
    needed = 6 if with_squares else 4
    if sum(counts[group] for group in groups) < needed:
        raise UserError(f"With squares, place at least {needed} points.")
    codes = np.array([dot.group for dot in dots], dtype=np.int32)
    columns = (
        NumberColumn(name="x", values=np.array([dot.x for dot in dots])),
        NumberColumn(name="y", values=np.array([dot.y for dot in dots])),
        CategoryColumn(name="class", codes=codes, levels=CLASSES),
    )
    table, names = Table("Sketch", columns), tuple(CLASSES[group] for group in groups)
    spec = Spec(
        outcome="class",
        event=names[-1],
        predictors=("x", "y"),
        shapes=dict.fromkeys("xy", Shape.SQUARE) if with_squares else {},
        split=Split.NONE,
    )
    preparation = yield from prepare(table, with_classes(table, spec, names))
    attempt = yield from make_attempt(preparation)
    model, rows = attempt.model, preparation.training.indices
    answers = model.answer(model.score(model.encoder.read_rows(table, rows)))
    right = int((answers == preparation.outcome.actual[rows]).sum())
    summary = f"Right for {right} of {counted(len(rows), 'point')}."
    if attempt.has_firth:
        summary += " A class is fully separated, so Firth's method keeps its weights finite."
    elif len(groups) == 2:
        summary += f"   {equation_lines(model)[0]}"
    across, up = (Axis(predictor, 0, SIDE) for predictor in preparation.encoder.predictors)
    cut = Slice(across, up, {})
    return SketchFit(cut, cut.regions(model), groups, summary)


def example_dots(name: str) -> list[Dot]:
    """Made-up points: "clouds", "ring" or "three"."""
    random = np.random.default_rng(1)
    if name == "ring":
        angles = np.linspace(0, 2 * np.pi, 26, endpoint=False)
        ring = 5 + np.array([np.cos(angles), np.sin(angles)]).T * random.normal(3.2, 0.6, (26, 1))
        clusters = [ring, random.normal(5, 1.1, (18, 2))]
    else:
        centres = [(3.6, 4), (6.2, 6)] if name == "clouds" else [(3, 3.5), (7, 3.5), (5, 7)]
        clusters = [random.normal(centre, 1.25, (16, 2)) for centre in centres]
    return [
        Dot(x, y, group)
        for group, cluster in enumerate(clusters)
        for x, y in cluster.clip(0.2, SIDE - 0.2).tolist()
    ]

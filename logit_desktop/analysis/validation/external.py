"""External validation: a trained model against another table, overall and by subgroup."""

from dataclasses import dataclass

import numpy as np

from logit_desktop.analysis.encoding import scored
from logit_desktop.analysis.labelled import labelled_rows
from logit_desktop.analysis.performance import Performance
from logit_desktop.analysis.review import MOST_CLASSES, review
from logit_desktop.analysis.validation.evidence import Basis, Evidence, weigh
from logit_desktop.arrays import Mask
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import Notice, UserError, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.rows import Rows
from logit_desktop.model.scores import Scores

NO_VALUE = "(missing)"


@dataclass(frozen=True, eq=False)
class Evaluation:
    model: Model
    table: Table
    performance: Performance
    evidence: Evidence
    # The column whose values are the subgroups, if any.
    by: str
    subgroups: dict[str, Evidence]
    notices: tuple[Notice, ...]


def evaluate(model: Model, table: Table, by: str = "", drawn: bool = True) -> Job[Evaluation]:
    yield Progress("Scoring the rows")
    if by and review(table[by]).class_count is None:
        raise UserError(f"{quoted(by)} has over {MOST_CLASSES} values, too many for subgroups.")
    labelled = labelled_rows(model, table)
    notices, people = labelled.notices, labelled.people
    logits = scored(model, labelled.inputs).logits
    people = people * np.isfinite(logits).all(axis=0)
    if not people.any():
        raise UserError(f"{quoted(table.name)} has nobody that the model can answer for.")

    def measure(is_chosen: Mask) -> Performance:
        chosen = np.flatnonzero(is_chosen)
        rows = Rows.counted(labelled.indices[chosen], people[chosen])
        scores = Scores(model.kind, logits.take(chosen, axis=1))
        return Performance.of(model, rows, labelled.actual[chosen], scores)

    performance = measure(people > 0)
    evidence = yield from weigh(Basis.EXTERNAL, model, performance, drawn)
    subgroups = {}
    if by:
        column = table[by].categories
        codes = column.codes[labelled.indices]
        for code, level in (*enumerate(column.levels), (-1, NO_VALUE)):
            if (members := (codes == code) & (people > 0)).any():
                subgroups[level] = yield from weigh(Basis.EXTERNAL, model, measure(members), False)
    return Evaluation(model, table, performance, evidence, by, subgroups, notices)


def subgroup_columns(model: Model, table: Table) -> list[str]:
    return [c.name for c in table.columns if c.name != model.outcome and review(c).can_be_outcome]

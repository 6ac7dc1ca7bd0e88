"""The count of rows from the file to the fit."""

from dataclasses import dataclass

from logit_desktop.analysis.preparation import Preparation
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.model.rows import Rows


@dataclass(frozen=True)
class RowCount:
    stage: str
    rows: int
    # How many people they stand for, once that is known.
    people: int | None = None
    is_loss: bool = False


def row_counts(preparation: Preparation) -> list[RowCount]:
    cohort, training, test = preparation.cohort, preparation.training, preparation.test

    def kept(stage: str, rows: Rows) -> RowCount:
        return RowCount(stage, len(rows), rows.count)

    counts = [
        RowCount("In the table", cohort.table.row_count),
        *(RowCount(reason, rows, is_loss=True) for reason, rows in cohort.losses),
        kept("Taking part", cohort.rows),
    ]
    if unseen := cohort.rows.count - training.count - test.count:
        rows = preparation.left_out_count - sum(lost for _, lost in cohort.losses)
        counts.append(RowCount("Held out, with a level that training lacks", rows, unseen, True))
    if len(test):
        counts.append(kept("Held out for the test", test))
    return [*counts, kept("Used for training", training)]


def row_count_table(preparation: Preparation, counts: list[RowCount]) -> ResultTable:
    has_counts = bool(preparation.spec.counts)

    def cells(each: RowCount) -> tuple[str, ...]:
        figures = [each.rows, *[each.people] * has_counts]
        sign = "−" * each.is_loss
        return each.stage, *("" if figure is None else f"{sign}{figure:,}" for figure in figures)

    note = "A row that is left out counts once, under the first reason that applies."
    if has_counts and len(preparation.test):
        note += " The split divides the counts, so a row can be in both training and test."
    headers = ("", "Rows", *[f"{preparation.spec.noun.capitalize()}s"] * has_counts)
    bold = frozenset((len(counts) - 1, place) for place in range(len(headers)))
    return ResultTable(
        "From the table to the fit", headers, tuple(map(cells, counts)), note, 1, bold
    )

"""The door for Python programs, which the command line also goes through."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import BinaryIO, Unpack

from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.analysis.choices import Choices, spec_from
from logit_desktop.analysis.proposal import unproposed_notices
from logit_desktop.analysis.scoring import expected_kinds, score_table
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.jobs import finish
from logit_desktop.messages import Notice, counted, listed, quoted
from logit_desktop.model.model import Model
from logit_desktop.storage.model_file import load_model

__all__ = ["fit", "load_model", "predict_file"]


def fit(
    data: str | PathLike[str],
    outcome: str,
    event: object = None,
    *,
    reading: ReadOptions = AUTOMATIC,
    **choices: Unpack[Choices],
) -> Analysis:
    """Train a model on a file. Whatever is not given is what the window would propose."""
    from logit_desktop.data.reading import read_table

    read = finish(read_table(Path(data), reading))
    spec = spec_from(read.table, outcome, event, choices)
    analysis = finish(train(read.table, spec))
    is_proposed = choices.get("predictors") is None
    passed_over = unproposed_notices(read.table, spec) if is_proposed else []
    return replace(analysis, earlier_notices=(*read.notices, *passed_over))


def predict_file(
    model: Model,
    data: str | PathLike[str],
    out: str | PathLike[str] | BinaryIO,
    reading: ReadOptions = AUTOMATIC,
) -> tuple[Notice, ...]:
    """Write a file's rows and columns as they are, with the model's answers beside them."""
    from logit_desktop.data.export import write_scored
    from logit_desktop.data.reading import read_table

    destination = Path(out) if isinstance(out, str | PathLike) else out
    if isinstance(destination, Path):
        refuse_to_overwrite(destination, Path(data))
    options = replace(reading, kinds={**expected_kinds(model), **reading.kinds})
    read = finish(read_table(Path(data), options, keep_written=True))
    assert read.written is not None
    added = score_table(model, read.table)
    write_scored(read.written, added, destination)
    notices = [each for each in read.notices if each.code != "unreadable"]
    if unscored := int(added[0].missing.sum()):
        message = f"No prediction for {counted(unscored, 'row')}. The last column says why."
        notices.append(Notice("rows-left-out", message))
    if taken := [quoted(column.name) for column in added if column.name in read.table]:
        message = f"The file already has {listed(taken)}, so the new columns' names are numbered."
        notices.append(Notice("names-taken", message))
    return tuple(notices)

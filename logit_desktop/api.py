"""The door for Python programs, which the command line also goes through."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, Unpack

from logit_desktop.analysis import details as further
from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.analysis.choices import Choices, spec_from
from logit_desktop.analysis.corrections import Corrections
from logit_desktop.analysis.proposal import unproposed_notices
from logit_desktop.analysis.scoring import options_for
from logit_desktop.analysis.validation import adjusting, external
from logit_desktop.analysis.validation.external import Evaluation
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.data.censored import STAND_INS
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.jobs import finish
from logit_desktop.messages import Notice, UserError
from logit_desktop.model.model import Model
from logit_desktop.report.document.cleaning import cleaning_notices
from logit_desktop.storage.model_file import load_model

__all__ = [
    "compare",
    "details",
    "evaluate",
    "fit",
    "load_model",
    "predict_file",
    "recalibrate",
    "shrink",
]


def fit(
    data: str | PathLike[str],
    outcome: str,
    event: object = None,
    *,
    reading: ReadOptions = AUTOMATIC,
    limits: str | None = None,
    **choices: Unpack[Choices],
) -> Analysis:
    """Train and validate a model. Whatever is not given is what the window would propose."""
    from logit_desktop.analysis.laboratory import limit_edits, read_with_limits
    from logit_desktop.data.reading import read_table

    if share := _limit_share(limits):
        numbering = partial(limit_edits, share=share)
        read, edits = finish(read_with_limits(Path(data), reading, numbering))
    else:
        read, edits = finish(read_table(Path(data), reading)), []
    spec = spec_from(read.table, outcome, event, choices)
    analysis = finish(train(read.table, spec))
    analysis = analysis.validated(finish(validate(analysis, drawn=False)))
    is_proposed = choices.get("predictors") is None
    passed_over = unproposed_notices(read.table, spec) if is_proposed else []
    corrections = Corrections.of(edits, reading, read.table.names)
    # The count of edits is for the window alone.
    cleaning = cleaning_notices(read.table, (), corrections, [spec.outcome, *spec.predictors])
    return replace(analysis, earlier_notices=(*read.notices, *cleaning, *passed_over))


def details(analysis: Analysis) -> dict[str, Any]:
    """All that the Results page has beyond its summary, as `logit fit --details --json` adds it."""
    return further.detail_figures(finish(further.details(analysis)))


def compare(*analyses: Analysis) -> dict[str, Any]:
    """Fits side by side, with a likelihood-ratio test for those that are nested."""
    return further.comparison_figures(further.compare(*analyses))


def predict_file(
    model: Model,
    data: str | PathLike[str],
    out: str | PathLike[str] | BinaryIO,
    reading: ReadOptions = AUTOMATIC,
    *,
    limits: str | None = None,
) -> tuple[Notice, ...]:
    """Write a file's rows and columns as they are, with the model's answers beside them."""
    from logit_desktop.analysis.batch.job import score_file

    destination = Path(out) if isinstance(out, str | PathLike) else out
    corrections = Corrections(limit_share=_limit_share(limits))
    job = score_file(model, Path(data), destination, reading, corrections)
    return finish(job).all_notices


def evaluate(
    model: Model,
    data: str | PathLike[str],
    by: str = "",
    reading: ReadOptions = AUTOMATIC,
    *,
    limits: str | None = None,
) -> Evaluation:
    """Test a model on a file of new rows with their outcomes, and in each subgroup of `by`."""
    from logit_desktop.analysis.correcting import RepeatCorrections
    from logit_desktop.analysis.laboratory import read_with_limits
    from logit_desktop.data.reading import read_table

    options = options_for(model, reading)
    if share := _limit_share(limits):
        correcting = RepeatCorrections(model, Corrections(limit_share=share))
        read, _ = finish(read_with_limits(Path(data), options, lambda _: [correcting]))
        # Cells that are still no numbers are refused in what follows.
        notices = (
            *(n for n in read.notices if n.code != "unreadable"),
            *correcting.journal.notices,
        )
    else:
        read = finish(read_table(Path(data), options))
        notices = read.notices
    found = finish(external.evaluate(model, read.table, by, drawn=False))
    return replace(found, notices=(*notices, *found.notices))


def _limit_share(limits: str | None) -> float | None:
    if limits is not None and limits not in STAND_INS:
        raise UserError(f"`limits` is one of {', '.join(STAND_INS)}, and not {limits!r}.")
    return STAND_INS[limits] if limits else None


def recalibrate(evaluation: Evaluation) -> Model:
    """A new model, whose risks suit the rows that the old one was evaluated on."""
    return finish(adjusting.recalibrate(evaluation.model, evaluation.performance))


def shrink(analysis: Analysis) -> Model:
    """A new model, with weights shrunk by the corrected or cross-validated calibration slope."""
    return finish(adjusting.shrink(analysis))

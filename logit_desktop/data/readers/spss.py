"""SPSS data files."""

from pathlib import Path

from logit_desktop.data.grid import Grid
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.readers.labelled import read_labelled
from logit_desktop.jobs import Job


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    return read_labelled("read_sav", "SPSS file", source, options, most_rows, user_missing=True)

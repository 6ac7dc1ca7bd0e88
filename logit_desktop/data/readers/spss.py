"""SPSS data files."""

from functools import partial
from pathlib import Path

import pyreadstat

from logit_desktop.data.grid import Grid
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.readers.labelled import read_labelled
from logit_desktop.jobs import Job


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    read_file = partial(pyreadstat.read_sav, user_missing=True)
    return read_labelled(read_file, "SPSS file", source, options, most_rows)

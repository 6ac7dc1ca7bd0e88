"""SAS data sets and transport files."""

from pathlib import Path

from logit_desktop.data.grid import Grid
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.readers.labelled import read_labelled
from logit_desktop.jobs import Job


def read(source: Path, options: ReadOptions, most_rows: int | None) -> Job[Grid]:
    is_data_set = source.suffix.lower() == ".sas7bdat"
    function = "read_sas7bdat" if is_data_set else "read_xport"
    return read_labelled(function, "SAS file", source, options, most_rows)

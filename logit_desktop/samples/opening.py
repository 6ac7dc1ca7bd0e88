"""A sample as a Table with its Spec."""

from dataclasses import replace
from pathlib import Path

import msgspec

from logit_desktop.data.table import Table
from logit_desktop.jobs import Job
from logit_desktop.model.spec import Spec
from logit_desktop.samples.catalog import Sample


def open_sample(sample: Sample) -> Job[tuple[Table, Spec]]:
    from logit_desktop.data.reading import read_table

    data = sample.data
    table = (yield from read_table(Path(__file__).with_name(data.file))).table
    columns = tuple(
        replace(
            column, label=data.labels.get(column.name, ""), unit=data.units.get(column.name, "")
        )
        for column in table.columns
    )
    spec = msgspec.convert({**data.question, **sample.set_up}, Spec)
    return replace(table, name=sample.title, columns=columns), spec

"""Giving a number to every result such as <5 in a file, for callers that have no window."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from logit_desktop.analysis.table_edits import Edit, UnreadableAsMissing, using_limits
from logit_desktop.data.columns import unreadable_cells
from logit_desktop.data.names import spelled_as
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.reading import Reading, read_table
from logit_desktop.data.source import Source
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import unreadable_notice
from logit_desktop.jobs import Job


def limit_edits(table: Table, share: float) -> list[Edit]:
    """What the window's buttons would do in each column, with this share of a lower limit."""
    edits = (using_limits(each, share) for each in table.columns if each.kind == "number")
    return [each for each in edits if each.names]


def read_with_limits(
    source: Source, options: ReadOptions, numbering: Callable[[Table], Sequence[Edit]]
) -> Job[tuple[Reading, list[Edit]]]:
    """Other text goes missing only after `numbering`'s edits, or the limits would go with it."""
    read = yield from read_table(source, replace(options, unreadable_as_missing=()))
    table, done = replace(read.table, read_with=options), list(numbering(read.table))
    for edit in done:
        table = edit.apply(table)
    asked = (name for name in options.unreadable_as_missing if name in read.table.names)
    # An edit may have given a column the model's spelling.
    dropped = {spelled_as(table.names, name) for name in asked}
    for column in filter(unreadable_cells, table.columns):
        if column.name in dropped:
            done.append(UnreadableAsMissing(column.name))
            table = done[-1].apply(table)
    left = [unreadable_notice(table, each) for each in table.columns if unreadable_cells(each)]
    others = (each for each in read.notices if each.code != "unreadable")
    return replace(read, table=table, notices=(*left, *others), options=options), done

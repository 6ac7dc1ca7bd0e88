"""Giving a number to every result such as <5 in a file, for callers that have no window."""

from dataclasses import replace

from logit_desktop.analysis.table_edits import Edit, UnreadableAsMissing, using_limits
from logit_desktop.data.columns import unreadable_cells
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.reading import Reading, read_table
from logit_desktop.data.source import Source
from logit_desktop.data.unreadable import unreadable_notice
from logit_desktop.jobs import Job


def read_with_limits(
    source: Source, options: ReadOptions, share: float | None
) -> Job[tuple[Reading, list[Edit]]]:
    """`share` of a lower limit stands in. The edits are those that the window would have made."""
    if share is None:
        return (yield from read_table(source, options)), []
    # Other text goes missing only afterwards, or the limits would go with it.
    read = yield from read_table(source, replace(options, unreadable_as_missing=()))
    table, done = replace(read.table, read_with=options), list[Edit]()
    for column in filter(unreadable_cells, read.table.columns):
        edits = list[Edit]()
        if column.kind == "number" and (numbering := using_limits(column, share)).names:
            edits.append(numbering)
        if column.name in options.unreadable_as_missing:
            edits.append(UnreadableAsMissing(column.name))
        for edit in edits:
            table = edit.apply(table)
        done += edits
    left = [unreadable_notice(table, each) for each in table.columns if unreadable_cells(each)]
    others = (each for each in read.notices if each.code != "unreadable")
    return replace(read, table=table, notices=(*left, *others), options=options), done

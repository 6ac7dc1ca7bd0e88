"""Set-ups, edits and notices, out of a project and into it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

import msgspec
import numpy as np

from logit_desktop.analysis import table_edits
from logit_desktop.arrays import Indices
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.table import Table
from logit_desktop.data.unreadable import MOST_MARKED
from logit_desktop.engine import OPTIMIZERS
from logit_desktop.messages import Cell, Notice, Remedy, UserError, quoted
from logit_desktop.model.spec import Spec
from logit_desktop.storage import stored
from logit_desktop.storage.members import Mismatch, Packer, Unpacker, require

EDITS: dict[type[table_edits.Edit], type[stored.AnyEdit]] = {
    table_edits.SetCell: stored.SetCell,
    table_edits.ClearCells: stored.ClearCells,
    table_edits.RenameColumn: stored.RenameColumn,
    table_edits.SetUnit: stored.SetUnit,
    table_edits.ChangeKind: stored.ChangeKind,
    table_edits.RenameLevels: stored.RenameLevels,
    table_edits.AddRows: stored.AddRows,
    table_edits.RemoveRows: stored.RemoveRows,
    table_edits.AddColumn: stored.AddColumn,
    table_edits.RemoveColumn: stored.RemoveColumn,
    table_edits.UnreadableAsMissing: stored.UnreadableAsMissing,
    table_edits.CodesAsMissing: stored.CodesAsMissing,
}
_LIVE_EDITS = {saved: live for live, saved in EDITS.items()}


def pack_edit(packer: Packer, edit: table_edits.Edit) -> stored.AnyEdit:
    return packer.stored(edit, EDITS[type(edit)])


def unpack_edit(unpacker: Unpacker, edit: stored.AnyEdit) -> table_edits.Edit:
    return unpacker.live(edit, _LIVE_EDITS[type(edit)])


def unpack_spec(unpacker: Unpacker, spec: stored.Spec) -> Spec:
    check_optimizer(spec.optimizer, spec.settings)
    # A whole number of steps stays one, as a fit's name shows it.
    return replace(unpacker.live(spec, Spec), settings=spec.settings)


def check_optimizer(name: str, settings: Mapping[str, float | str]) -> None:
    """Another version may have other optimizers, with other settings."""
    require(name in OPTIMIZERS, f"this version has no optimizer {quoted(name)}")
    try:
        OPTIMIZERS[name].complete(settings)
    except UserError as error:
        raise Mismatch(f"this version has other settings for {quoted(name)}") from error


def pack_notices(packer: Packer, notices: tuple[Notice, ...]) -> tuple[stored.Notice, ...]:
    return tuple(
        packer.stored(vars(notice) | {"cells": _blocks(notice.cells)}, stored.Notice)
        for notice in notices
    )


def _blocks(cells: tuple[Cell, ...]) -> list[tuple[str, Indices]]:
    return [
        (column, np.fromiter((cell.row for cell in block), np.int64))
        for column, block in groupby(cells, attrgetter("column"))
    ]


def unpack_notices(
    unpacker: Unpacker, notices: tuple[stored.Notice, ...], table: Table
) -> tuple[Notice, ...]:
    return tuple(unpack_notice(unpacker, notice, table) for notice in notices)


def unpack_notice(unpacker: Unpacker, notice: stored.Notice, table: Table | None) -> Notice:
    remedies = unpacker.live(notice.remedies, tuple[Remedy, ...])
    # Blocks may share one member, so the file's size does not bound their cells.
    cells = islice(_cells(unpacker, notice.cells, table), MOST_MARKED) if table else ()
    typed = tuple(_typed(unpacker, each) for each in remedies)
    return Notice(notice.code, notice.message, typed, notice.severity, tuple(cells))


def _cells(unpacker: Unpacker, blocks: stored.Cells, table: Table) -> Iterator[Cell]:
    for column, array in blocks:
        rows = unpacker.array(array, "int64", None)[:MOST_MARKED]
        if column in table:
            inside = rows[(rows >= 0) & (rows < table.row_count)]
            yield from (Cell(column, row) for row in inside.tolist())


def _typed(unpacker: Unpacker, remedy: Remedy) -> Remedy:
    """A remedy's changes get their types as part of a whole set-up."""
    is_for_spec = remedy.target == "spec"
    fields = Packer().plain(Spec() if is_for_spec else AUTOMATIC) | dict(remedy.changes)
    whole: Any = (
        unpacker.live(msgspec.convert(fields, stored.Spec), Spec)
        if is_for_spec
        else unpacker.live(msgspec.convert(fields, stored.ReadOptions), ReadOptions)
    )
    if "optimizer" in remedy.changes:
        check_optimizer(whole.optimizer, whole.settings)
    return replace(remedy, changes={name: getattr(whole, name) for name in remedy.changes})

"""Set-ups, edits and notices, out of a project and into it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from logit_desktop.analysis import table_edits
from logit_desktop.data.options import AUTOMATIC, ReadOptions
from logit_desktop.data.table import Table
from logit_desktop.engine import OPTIMIZERS
from logit_desktop.messages import Notice, Remedy
from logit_desktop.model.spec import Spec
from logit_desktop.storage import stored
from logit_desktop.storage.members import Packer, Unpacker, require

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
    require(name in OPTIMIZERS, "it names an unknown optimizer")
    OPTIMIZERS[name].complete(settings)


def pack_notices(packer: Packer, notices: tuple[Notice, ...]) -> tuple[stored.Notice, ...]:
    return packer.stored(notices, tuple[stored.Notice, ...])


def unpack_notices(
    unpacker: Unpacker, notices: tuple[stored.Notice, ...], table: Table | None
) -> tuple[Notice, ...]:
    return tuple(
        replace(
            notice,
            remedies=tuple(_typed(unpacker, each) for each in notice.remedies),
            cells=tuple(
                cell
                for cell in notice.cells
                if table and cell.column in table and cell.row < table.row_count
            ),
        )
        for notice in unpacker.live(notices, tuple[Notice, ...])
    )


def _typed(unpacker: Unpacker, remedy: Remedy) -> Remedy:
    """A remedy's changes get their types as part of a whole set-up."""
    is_for_spec = remedy.target == "spec"
    fields = Packer().plain(Spec() if is_for_spec else AUTOMATIC) | dict(remedy.changes)
    whole: Any = (
        unpacker.live(msgspec.convert(fields, stored.Spec), Spec)
        if is_for_spec
        else unpacker.live(msgspec.convert(fields, stored.ReadOptions), ReadOptions)
    )
    return replace(remedy, changes={name: getattr(whole, name) for name in remedy.changes})

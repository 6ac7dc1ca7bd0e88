"""Reading another file with outcomes as the training table was read, and asking about the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from logit_desktop.analysis.correcting import RepeatCorrections, needed_names, unsettled_columns
from logit_desktop.analysis.corrections import REPEATED, Corrections
from logit_desktop.analysis.table_edits import Edit, UnreadableAsMissing
from logit_desktop.data.censored import WHOLE
from logit_desktop.data.columns import Column, unreadable_cells
from logit_desktop.data.options import AUTOMATIC
from logit_desktop.data.unreadable import (
    MOST_NAMED,
    examples,
    has_limits,
    limit_corrections,
)
from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.editing import AS_WRITTEN, as_edit, limit_choices
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.notice_strip import Alert, Button
from logit_desktop.gui.work import Work, editing
from logit_desktop.messages import Notice, listed, quoted
from logit_desktop.model.model import Model


@dataclass
class Settling:
    window: QWidget
    session: Session
    files: FileActions
    model: Model
    corrections: Corrections
    use: Callable[["Settling", Work], object]
    _as_read: Work = field(init=False)

    def read(self, path: Path) -> None:
        self.files.read(
            path, replace(AUTOMATIC, kinds=self.corrections.kinds(self.model)), self._take
        )

    def refuse(self, notice: Notice) -> None:
        rows = self._as_read
        assert rows.reading is not None and rows.path is not None
        self.files.settle(rows.path, rows.reading.options, self._take, notice)

    def alerts(self, rows: Work) -> list[Alert]:
        """What reading found, less what is about columns that the model has no use for."""
        names = needed_names(self.model)
        return [
            Alert(notice, self._buttons(rows, notice))
            for notice in rows.notices
            if not notice.cells or notice.cells[0].column in names
        ]

    def ask_about_codes(self, rows: Work, go_on: Callable[[], object]) -> None:
        """For a use that has no place for the file's notices."""
        alert = next((a for a in self.alerts(rows) if a.notice.code == "missing-code"), None)
        if alert is None:
            go_on()
            return
        answers = {each.text: each.action for each in alert.buttons}
        asking.ask(self.window, alert.notice.message, answers | {"Keep as real values": go_on})

    def _buttons(self, rows: Work, notice: Notice) -> tuple[Button, ...]:
        if notice.code == REPEATED:
            return (Button(AS_WRITTEN, partial(self._correct, self.corrections.as_written())),)
        return tuple(
            Button(remedy.label, partial(self._edit, rows, edit))
            for remedy in notice.remedies
            if (edit := as_edit(notice, remedy))
        )

    def _take(self, rows: Work) -> None:
        self._as_read = rows
        self._correct(self.corrections)

    def _correct(self, corrections: Corrections) -> None:
        self.corrections, edit = corrections, RepeatCorrections(self.model, corrections)

        def go_on(rows: Work) -> None:
            self._ask_or_use(replace(rows, notices=(*edit.journal.notices, *rows.notices)))

        self.session.run(editing(self._as_read, edit), go_on)

    def _edit(self, rows: Work, *edits: Edit) -> None:
        self.session.run(editing(rows, *edits), self._ask_or_use)

    def _ask_or_use(self, rows: Work) -> None:
        columns = unsettled_columns(self.model, rows.table)
        if not columns:
            self.use(self, rows)
            return
        question, answers = _about(rows, columns), dict[str, Callable[[], object]]()
        if limits := [
            text for each in columns if has_limits(each) for text in limit_corrections(each, WHOLE)
        ]:
            question += "\n\nFor results beyond a limit, do as was done for training."
            for text, share in limit_choices(limits).items():
                answers[text] = partial(self._correct, replace(self.corrections, limit_share=share))
        missing = (UnreadableAsMissing(each.name) for each in columns)
        answers["Mark as missing"] = partial(self._edit, rows, *missing)
        asking.ask(self.window, question, answers)


def _about(rows: Work, columns: Sequence[Column]) -> str:
    lines = [f"The model needs numbers where {quoted(rows.name)} has text."]
    for each in columns[:MOST_NAMED]:
        cells = examples(rows.table, each, sorted(unreadable_cells(each)))
        lines.append(f"In {quoted(each.name)}: {cells}.")
    if more := columns[MOST_NAMED:]:
        lines.append(f"Also in {listed(quoted(each.name) for each in more)}.")
    return "\n\n".join(lines)

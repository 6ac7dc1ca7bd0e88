"""Testing or updating the model with the rows of another file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import Work
from logit_desktop.jobs import calling
from logit_desktop.messages import Notice

if TYPE_CHECKING:
    from logit_desktop.model.model import Model


@dataclass(frozen=True)
class NewRows:
    window: QWidget
    session: Session
    files: FileActions

    def ask_to_test(self) -> None:
        self._ask(self._test)

    def ask_to_update(self) -> None:
        self._ask(self._update)

    def _ask(self, use: Callable[[Model, Work], object]) -> None:
        from logit_desktop.analysis.scoring import expected_kinds
        from logit_desktop.data.options import AUTOMATIC

        def read(path: Path) -> None:
            if model := self.session.model:
                options = replace(AUTOMATIC, kinds=expected_kinds(model))
                self.files.read(path, options, partial(use, model))

        asking.ask_to_open(self.window, "New Rows, with Their Outcomes", asking.TABLES, read)

    def _test(self, model: Model, rows: Work) -> None:
        from logit_desktop.analysis.validation.external import Evaluation, evaluate
        from logit_desktop.gui.dialogs.external import ExternalDialog  # pyqtgraph is slow to import

        def show(found: Evaluation) -> None:
            asking.show_dialog(ExternalDialog(self.window, self.session, found, rows))

        refused = partial(self._refused, rows, partial(self._test, model))
        self.session.run(evaluate(model, rows.table), show, refused)

    def _update(self, model: Model, rows: Work) -> None:
        from logit_desktop.analysis.labelled import labelled_rows
        from logit_desktop.gui.dialogs.update import UpdateDialog  # pyqtgraph is slow to import

        self.session.run(
            calling("Checking the rows", partial(labelled_rows, model, rows.table)),
            lambda _: asking.show_dialog(
                UpdateDialog(self.window, self.session, model, rows.table)
            ),
            partial(self._refused, rows, partial(self._update, model)),
        )

    def _refused(self, rows: Work, again: Callable[[Work], object], notice: Notice) -> None:
        assert rows.reading is not None and rows.path is not None
        self.files.settle(rows.path, rows.reading.options, again, notice)

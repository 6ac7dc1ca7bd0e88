"""Testing or updating the model with the rows of another file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from logit_desktop.gui.dialogs import asking
from logit_desktop.gui.file_actions import FileActions
from logit_desktop.gui.session import Session
from logit_desktop.gui.work import Work
from logit_desktop.jobs import calling

if TYPE_CHECKING:
    from logit_desktop.gui.settling import Settling


@dataclass(frozen=True)
class NewRows:
    window: QWidget
    session: Session
    files: FileActions

    def ask_to_test(self) -> None:
        self._ask(self._test)

    def ask_to_update(self) -> None:
        self._ask(self._update)

    def _ask(self, use: Callable[[Settling, Work], object]) -> None:
        from logit_desktop.gui.editing import corrections_of  # numpy is slow to import
        from logit_desktop.gui.settling import Settling

        def read(path: Path) -> None:
            if model := self.session.model:
                corrections = corrections_of(self.session.last_work)
                Settling(self.window, self.session, self.files, model, corrections, use).read(path)

        asking.ask_to_open(self.window, "New Rows, with Their Outcomes", asking.TABLES, read)

    def _test(self, settling: Settling, rows: Work) -> None:
        from logit_desktop.analysis.validation.external import Evaluation, evaluate
        from logit_desktop.gui.dialogs.external import ExternalDialog  # pyqtgraph is slow to import

        def show(found: Evaluation) -> None:
            alerts = settling.alerts(rows)
            asking.show_dialog(ExternalDialog(self.window, self.session, found, alerts))

        self.session.run(evaluate(settling.model, rows.table), show, settling.refuse)

    def _update(self, settling: Settling, rows: Work) -> None:
        from logit_desktop.analysis.labelled import labelled_rows
        from logit_desktop.gui.dialogs.update import UpdateDialog  # pyqtgraph is slow to import

        model, table = settling.model, rows.table

        def show() -> None:
            asking.show_dialog(UpdateDialog(self.window, self.session, model, table))

        checking = calling("Checking the rows", partial(labelled_rows, model, table))
        self.session.run(checking, lambda _: settling.ask_about_codes(rows, show), settling.refuse)

"""The cases that the user kept, side by side."""

from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QKeySequence

from logit_desktop.analysis.form import Form
from logit_desktop.analysis.kept_cases import AnsweredCases
from logit_desktop.gui.dialogs.asking import ask
from logit_desktop.gui.file_actions import EXPORTS
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.pages.predict_views import CaseView
from logit_desktop.gui.widgets.basic import button, column, holding, paragraph, row
from logit_desktop.gui.widgets.clipboard import add_action
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.messages import counted
from logit_desktop.model.model import Model


class KeptView(CaseView):
    def __init__(self, hand_on: HandOn) -> None:
        super().__init__()
        self._hand_on, self._session = hand_on, hand_on.session
        self._answered: AnsweredCases | None = None
        self._view = ResultView(most_in_view=4)
        self._view.setSizePolicy(self.sizePolicy())
        self._view.activated.connect(self._put_in_form)
        remove = add_action(self._view, "&Remove", self._remove, QKeySequence.StandardKey.Delete)
        remove.setShortcuts([*remove.shortcuts(), QKeySequence("Backspace")])
        self._hint = paragraph(role="muted")
        self._tools = holding(
            row(
                button("Remove", self._remove, "link", "Remove the selected cases."),
                None,
                button("Copy", self._view.copy, "link", "Copy this table, for Word or Excel."),
                button("Export…", self._export, "link", "Write these cases as CSV or Excel."),
            )
        )
        inside = column((self._view, 1), self._hint, self._tools, spacing=4, margin=10)
        self.setLayout(column(holding(inside, "card")))

    def present(self, model: Model, form: Form) -> None:
        kept, former = self._session.kept_cases, self._answered
        if former and former.model is model and former.kept is kept:
            return
        self._answered = AnsweredCases(model, kept, former)
        self._view.present(self._answered.to_compare())
        self._tools.setEnabled(bool(kept))
        self._hint.setText(
            "Double-click a case to put it in the form. Answers follow the present model."
            if kept
            else "Press Keep under the form, and the case is listed here to compare and export."
        )

    def _put_in_form(self, index: QModelIndex) -> None:
        assert self._answered is not None
        self._session.type_case(dict(self._answered.kept[index.row()].typed))

    def _remove(self) -> None:
        rows = {index.row() for index in self._view.selectionModel().selectedRows()}
        staying = tuple(c for row, c in enumerate(self._session.kept_cases) if row not in rows)
        if rows:
            question = f"Remove {counted(len(rows), 'case')} from the list?"
            ask(self, question, {"Remove": lambda: self._session.keep_cases(staying)})

    def _export(self) -> None:
        def write(path: Path) -> None:
            from logit_desktop.data.export import export_table  # polars is slow to import

            assert self._answered is not None
            export_table(self._answered.to_export(), path)
            cases = counted(len(self._answered.kept), "case")
            self._hand_on.announce(f"Exported {cases} to {path.name}.")

        self._hand_on.ask_where("Export Cases", " cases", EXPORTS, write)

"""The selected column: its name, unit and type, and what it holds."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from logit_desktop.analysis import table_edits, wording
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.data.columns import CategoryColumn, Column, NumberColumn
from logit_desktop.data.summary import Summary, summarize
from logit_desktop.gui.dialogs.asking import show_dialog
from logit_desktop.gui.dialogs.levels import LevelsDialog
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, form, paragraph
from logit_desktop.gui.widgets.fields import Choice, TextField
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import calling
from logit_desktop.plots.histogram import HistogramPlot

KINDS = {"number": "Number", "category": "Category", "text": "Text or ID", "date": "Date"}


class ColumnPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._column: Column | None = None
        self._summarizer = Worker(self)
        self._name = TextField(
            "Name", partial(self._edit, table_edits.RenameColumn), session.refuse
        )
        self._unit = TextField("Unit", partial(self._edit, table_edits.SetUnit), session.refuse)
        self._unit.setPlaceholderText("such as mg/dL")
        self._kind = Choice("Type", partial(self._edit, table_edits.ChangeKind))
        self._levels = button("Rename or Merge Values…", self._edit_levels)
        self._correct = button("Correct the Marked Cells…", self._edit_levels, "primary")
        self._form = form(self._name, self._kind, self._unit)
        self._label, self.facts = paragraph(bold=True), paragraph(role="muted")
        self._histogram = HistogramPlot()
        self._histogram.setMaximumHeight(230)
        # Under a long list of notices the plot gives way, so that the window need not grow.
        self._histogram.setMinimumHeight(0)
        self._histogram.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        buttons = self._levels, self._correct
        parts = self._label, self._form, *buttons, self.facts, (self._histogram, 100), None
        self.setLayout(column(*parts, spacing=6))
        self.setFixedWidth(max(self.fontMetrics().averageCharWidth() * 32, 225))
        session.opened.connect(self._forget)

    def present(self, shown: Column) -> None:
        self._name.present(shown.name)
        self._unit.present(shown.unit)
        self._kind.present(KINDS, shown.kind)
        if shown is not self._column:
            self._column = shown
            self._label.setText(shown.label or "Column")
            self._form.setRowVisible(self._unit, isinstance(shown, NumberColumn))
            self._levels.setVisible(isinstance(shown, CategoryColumn))
            self._correct.setVisible(isinstance(shown, NumberColumn) and bool(shown.unreadable))
            job = calling("Summarizing", partial(summarize, shown))
            self._summarizer.start(job, partial(self._describe, shown))

    def _forget(self) -> None:
        self._column = None

    def _describe(self, shown: Column, summary: Summary) -> None:
        self.facts.setText("\n".join(wording.column_facts(summary)))
        has_bars = bool(summary.numbers or summary.level_counts)
        self._histogram.setVisible(has_bars)
        if has_bars:
            self._histogram.draw(
                f"{shown.name} ({shown.unit})" if shown.unit else shown.name, summary
            )

    def _edit(self, make: Callable[..., Edit], value: object) -> None:
        if self._column is not None:
            self._session.edit(make(self._column.name, value))

    def _edit_levels(self) -> None:
        if self._column is not None:
            rename = partial(self._edit, table_edits.RenameLevels)
            show_dialog(LevelsDialog(self, self._column, rename))

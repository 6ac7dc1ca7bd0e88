"""Which rows take part: missing values, counts, the filter, and rows left out by hand."""

from logit_desktop.analysis.gaps import COSTS
from logit_desktop.analysis.proposal import with_counts
from logit_desktop.data.columns import NumberColumn
from logit_desktop.gui.dialogs.asking import show_dialog
from logit_desktop.gui.dialogs.condition import ConditionDialog
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, form, label, paragraph
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.removable import RemovableList
from logit_desktop.messages import counted
from logit_desktop.model.conditions import Condition
from logit_desktop.model.spec import Gaps

GAPS = {
    Gaps.LEAVE_OUT: "Leave the row out",
    Gaps.FILL: "Fill in",
    Gaps.FILL_AND_MARK: "Fill in, and mark",
}


class CohortSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._gaps = Choice("If missing", lambda gaps: session.change(gaps=gaps))
        self._cost = paragraph(role="muted")
        self._counts = Choice(
            "Counts",
            lambda name: session.set_spec(with_counts(self.spec, name)),
            "Frequency weights: a column that says how many people each row stands for.",
        )
        self._limits = RemovableList(self._remove)
        add = button("Add a filter…", self._ask, "link", "Use only the rows that meet a condition.")
        parts = form(self._gaps), self._cost, form(self._counts), self._limits, add
        self.setLayout(column(label("Which rows", bold=True), *parts, spacing=4))

    def present(self) -> None:
        spec, table = self.spec, self.table
        self._gaps.present(GAPS, spec.gaps)
        self._cost.setText(COSTS[spec.gaps])
        numbers = [
            c.name for c in table.columns if isinstance(c, NumberColumn) or c.name == spec.counts
        ]
        names = {name: name for name in numbers if name != spec.outcome}
        self._counts.present({"": "One for each row", **names}, spec.counts)
        limits: dict[Condition | None, str] = {each: f"Only {each}" for each in spec.conditions}
        if spec.excluded:
            limits[None] = f"{counted(len(spec.excluded), 'row')} left out by hand"
        self._limits.present(limits)

    def _ask(self) -> None:
        show_dialog(ConditionDialog(self, self.table, self._add))

    def _add(self, condition: Condition) -> None:
        self.session.change(conditions=tuple(dict.fromkeys((*self.spec.conditions, condition))))

    def _remove(self, condition: Condition | None) -> None:
        if condition is None:
            self.session.change(excluded=())
        else:
            self.session.change(conditions=tuple(c for c in self.spec.conditions if c != condition))

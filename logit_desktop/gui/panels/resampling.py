"""The finer points of cross-validation and the bootstrap."""

from logit_desktop.analysis.validation.scheme import MOST_REPEATS, Scheme
from logit_desktop.gui.panels.rows import GroupChoice
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Count


class ResamplingSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._repeats = Count(
            "Repeats",
            1,
            MOST_REPEATS,
            lambda repeats: session.change(repeats=repeats),
            "Deals the folds anew this many times, so that the figures owe less to one deal.",
        )
        self._groups = GroupChoice("Keep together", session)
        self._form = form(self._repeats, self._groups)
        self.setLayout(column(label("Validation", bold=True), self._form, spacing=4))

    def present(self) -> None:
        spec = self.spec
        self.setVisible(Scheme.of(spec).refits)
        self._repeats.present(spec.repeats)
        self._groups.offer(self.table, spec, "Single rows")
        self._form.setRowVisible(self._repeats, spec.folds > 0)

"""The cut-off: drag it, type it or have a rule choose it, and see at once what follows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from logit_desktop.analysis.validation.consequences import Consequences
from logit_desktop.analysis.validation.cutoff import decision_by, dragged_to
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.digits import exact
from logit_desktop.gui.panels.method import BAND_TIP, CUTOFF_TIP
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, label, row, scrolling
from logit_desktop.gui.widgets.fields import Choice, NumberField, describe
from logit_desktop.gui.widgets.findings import View
from logit_desktop.gui.widgets.table_card import TableCards
from logit_desktop.messages import UserError
from logit_desktop.model.decision import Decision
from logit_desktop.model.spec import CutoffRule
from logit_desktop.plots.cutoff import CutoffPlot
from logit_desktop.plots.hundred import HundredPicture

RULES = {
    CutoffRule.YOUDEN: "Youden's index",
    CutoffRule.SENSITIVITY: "A target sensitivity",
    CutoffRule.COST: "The cost of a miss",
}
# The name and tip of the number that a rule needs.
ASKS = {
    CutoffRule.SENSITIVITY: ("Target", "The share of events to find, such as 0.9."),
    CutoffRule.COST: ("False alarms", "How many false alarms are as bad as one missed event."),
}


class CutoffView(View):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._findings: Findings | None = None
        self._decision = Decision()
        self._values = {CutoffRule.SENSITIVITY: 0.9, CutoffRule.COST: 5.0}
        self._cutoff = self._field("Cut-off", partial(session.decide, "cutoff"), CUTOFF_TIP)
        self._band = self._field("Undecided ±", partial(session.decide, "band"), BAND_TIP)
        tip = "A rule sees only the training rows. Youden's index weighs both errors alike."
        self._rule = Choice("Choose by", lambda _: self._present_rule(), tip)
        self._rule.setMinimumContentsLength(16)
        self._rule.present(RULES, CutoffRule.YOUDEN)
        self._value = self._field("Target", self._keep_value, "")
        self._value.returnPressed.connect(self._choose)
        self._value_caption = label()
        controls = row(
            *_captioned(self._cutoff, self._band, self._rule),
            self._value_caption,
            self._value,
            button("Choose", self._choose),
            None,
            spacing=6,
        )
        self._plot, self._hundred = CutoffPlot(), HundredPicture()
        self._plot.dragged.connect(lambda risk: self._show(dragged_to(self._decision, risk)))
        self._plot.dropped.connect(lambda: session.change(decision=self._decision))
        self._cards = TableCards()
        pictures = column((self._plot, 1), self._hundred)
        self.setLayout(column(controls, (row((pictures, 1), (scrolling(self._cards), 1)), 1)))
        self._present_rule()

    def present(self, findings: Findings) -> None:
        is_new = self._findings is None or self._findings.drawn.curves is not findings.drawn.curves
        self._findings = findings
        work = self._session.work
        if is_new and work and (rule := work.spec.cutoff_rule):
            self._values[rule] = work.spec.cutoff_target
            self._rule.present(RULES, rule)
            self._present_rule()
        self._show(findings.model.decision)

    def _show(self, decision: Decision) -> None:
        """While the line is being dragged, this is ahead of the set-up."""
        assert self._findings is not None
        self._decision, model = decision, self._findings.model
        found = Consequences.of(self._findings, decision)
        self._cutoff.present(exact(float(f"{decision.cutoff:.4g}")))
        self._band.present_number(decision.band)
        self._plot.draw(found.curves, decision)
        self._hundred.draw(model, found.leading, found.basis)
        self._cards.present(found.tables)

    def _field(self, name: str, on_entry: Callable[[float], object], tip: str) -> NumberField:
        field = NumberField(name, on_entry, self._session.refuse, tip)
        field.setFixedWidth(self.fontMetrics().horizontalAdvance("0.0000000"))
        return field

    def _present_rule(self) -> None:
        rule = self._rule.value
        for part in (self._value_caption, self._value):
            part.setVisible(rule in ASKS)
        if rule in ASKS:
            describe(self._value, *ASKS[rule])
            self._value_caption.setText(ASKS[rule][0])
            self._value.present_number(self._values[rule])

    def _keep_value(self, value: float) -> None:
        self._values[self._rule.value] = value

    def _choose(self) -> None:
        rule, analysis = self._rule.value, self._session.analysis
        if not analysis or (rule in ASKS and not self._value.commit()):
            return
        target, spec = self._values.get(rule, 1.0), analysis.spec
        if (rule, target) != (spec.cutoff_rule, spec.cutoff_target):
            try:
                decision = decision_by(analysis, rule, target)
                self._session.change(decision=decision, cutoff_rule=rule, cutoff_target=target)
            except UserError as error:
                self._session.refuse(error.notice)


def _captioned(*fields: QWidget) -> list[QWidget]:
    return [part for field in fields for part in (label(field.accessibleName()), field)]

"""The penalty, and how a yes/no model's probability becomes an answer."""

from functools import partial

from msgspec import structs

from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Choice, NumberField
from logit_desktop.model.spec import Kind, Penalty

PENALTIES = {Penalty.AUTO: "Firth's, if needed", Penalty.NONE: "None", Penalty.FIRTH: "Firth's"}


class AnswerSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._penalty = Choice(
            "Penalty",
            lambda penalty: session.change(penalty=penalty),
            "Firth's method keeps weights finite when a predictor separates the classes fully.",
        )
        self._cutoff = NumberField(
            "Cut-off",
            partial(self._decide, "cutoff"),
            session.refuse,
            "The event is the answer from this probability up: a number between 0 and 1.",
        )
        self._band = NumberField(
            "Undecided ±",
            partial(self._decide, "band"),
            session.refuse,
            "A probability this close to the cut-off gets the answer “Undecided”; 0 for never.",
        )
        self._form = form(self._penalty, self._cutoff, self._band)
        self.setLayout(column(label("Model", bold=True), self._form, spacing=4))

    def present(self) -> None:
        spec = self.spec
        self._penalty.present(PENALTIES, spec.penalty)
        self._cutoff.present_number(spec.decision.cutoff)
        self._band.present_number(spec.decision.band)
        for field in (self._cutoff, self._band):
            self._form.setRowVisible(field, spec.kind is Kind.BINARY)

    def _decide(self, name: str, value: float) -> None:
        decision = structs.replace(self.spec.decision, **{name: value})
        decision.check()
        self.session.change(decision=decision)

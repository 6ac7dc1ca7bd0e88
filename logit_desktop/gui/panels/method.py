"""The penalty, selection, the kind of interval, and how a probability becomes an answer."""

from functools import partial

from logit_desktop.data.typed_number import read_typed_number
from logit_desktop.digits import exact
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Choice, NumberField, Switch, TextField
from logit_desktop.model.spec import Intervals, Kind, Penalty

PENALTIES = {
    Penalty.AUTO: "Firth's, if needed",
    Penalty.NONE: "None",
    Penalty.FIRTH: "Firth's",
    Penalty.RIDGE: "Ridge",
    Penalty.LASSO: "Lasso",
    Penalty.ELASTIC_NET: "Elastic net",
}
INTERVALS = {Intervals.WALD: "Wald", Intervals.PROFILE: "Profile likelihood"}
CUTOFF_TIP = "The event is the answer from this probability up: a number between 0 and 1."
BAND_TIP = "A probability this close to the cut-off gets the answer “Undecided”; 0 for never."


class MethodSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._penalty = Choice(
            "Penalty",
            lambda penalty: session.change(penalty=penalty),
            "Firth's method keeps weights finite when a predictor separates the classes. Ridge "
            "shrinks all weights, to predict better from few rows; the lasso also drops weak ones.",
        )
        self._strength = TextField(
            "Strength",
            lambda text: session.change(strength=read_typed_number(text) if text.strip() else None),
            session.refuse,
            "How hard the weights are shrunk. Leave it empty, and cross-validation chooses.",
        )
        self._strength.setPlaceholderText("cross-validated")
        self._mix = NumberField(
            "Lasso share",
            lambda mix: session.change(mix=mix),
            session.refuse,
            "From 0, which is ridge, to 1, which is the lasso.",
        )
        self._intervals = Choice(
            "Intervals",
            lambda intervals: session.change(intervals=intervals),
            "Wald's are the usual ones. The profile likelihood's are slower, and more accurate "
            "with few events.",
        )
        self._select = Switch(
            "Backward selection by AIC",
            lambda is_wanted: session.change(select_backward=is_wanted),
            "Removes predictors one at a time, for as long as that lowers the AIC.",
        )
        self._cutoff = NumberField(
            "Cut-off", partial(session.decide, "cutoff"), session.refuse, CUTOFF_TIP
        )
        self._band = NumberField(
            "Undecided ±", partial(session.decide, "band"), session.refuse, BAND_TIP
        )
        fields = self._penalty, self._strength, self._mix, self._intervals, self._cutoff, self._band
        self._form = form(*fields)
        self.setLayout(column(label("Method", bold=True), self._form, self._select, spacing=4))

    def present(self) -> None:
        spec = self.spec
        self._penalty.present(PENALTIES, spec.penalty)
        self._strength.present("" if spec.strength is None else exact(spec.strength))
        self._mix.present_number(spec.mix)
        self._intervals.present(INTERVALS, spec.intervals)
        self._select.setChecked(spec.select_backward)
        model = self.session.model
        chosen = model and spec.cutoff_rule and float(f"{model.decision.cutoff:.4g}")
        self._cutoff.present_number(chosen or spec.decision.cutoff)
        self._band.present_number(spec.decision.band)
        self._form.setRowVisible(self._strength, spec.penalty.shrinks)
        self._form.setRowVisible(self._mix, spec.penalty is Penalty.ELASTIC_NET)
        self._form.setRowVisible(self._intervals, not spec.penalty.shrinks)
        for field in (self._cutoff, self._band):
            self._form.setRowVisible(field, spec.kind is Kind.BINARY)

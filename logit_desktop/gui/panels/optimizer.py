"""How the weights are found: the optimizer, its own settings, and the cost."""

from functools import partial

from logit_desktop.engine import OPTIMIZERS, Cost, Optimizer, Setting
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import add_field, column, form, label, paragraph
from logit_desktop.gui.widgets.fields import Choice, NumberField
from logit_desktop.gui.widgets.layout_items import keep_rows

COSTS = {Cost.CROSS_ENTROPY: "Cross-entropy", Cost.SQUARED_ERROR: "Squared error"}
_FIXED_ROWS = 2


class OptimizerSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._optimizer = Choice(
            "Optimizer",
            lambda name: session.change(optimizer=name, settings={}),
            "The method that searches for the best weights. Automatic finds them exactly.",
        )
        self._cost = Choice(
            "Cost",
            lambda cost: session.change(cost=cost),
            "The measure of error that training makes small. Cross-entropy is the standard, and "
            "the only one that gives intervals and p-values.",
        )
        self._summary = paragraph(role="muted")
        self._form = form(self._optimizer, self._cost)
        self._form.setRowWrapPolicy(self._form.RowWrapPolicy.WrapLongRows)
        self._fields: dict[Setting, Choice | NumberField] = {}
        self._shown: Optimizer | None = None
        self.setLayout(column(label("Training", bold=True), self._form, self._summary, spacing=4))

    def present(self) -> None:
        spec = self.spec
        optimizer = OPTIMIZERS[spec.optimizer]
        self._optimizer.present({n: each.label for n, each in OPTIMIZERS.items()}, spec.optimizer)
        self._cost.present(COSTS, spec.cost)
        if optimizer is not self._shown:
            self._build_fields(optimizer)
        for setting, field in self._fields.items():
            value = spec.settings.get(setting.name, setting.default)
            if isinstance(field, Choice):
                field.present({choice: choice.capitalize() for choice in setting.choices}, value)
            else:
                field.present_number(float(value))

    def _build_fields(self, optimizer: Optimizer) -> None:
        self._shown, self._fields = optimizer, {}
        keep_rows(self._form, _FIXED_ROWS)
        is_automatic = optimizer.name == "auto"
        self._summary.setText(optimizer.summary)
        self._summary.setVisible(not is_automatic)
        previous: Choice | NumberField = self._cost
        for setting in () if is_automatic else optimizer.settings:
            change = partial(self._change, setting)
            field = (
                Choice(setting.label, change, setting.help)
                if setting.choices
                else NumberField(setting.label, change, self.session.refuse, setting.help)
            )
            add_field(self._form, field)
            self.setTabOrder(previous, field)
            self._fields[setting] = previous = field

    def _change(self, setting: Setting, value: float | str) -> None:
        settings = {**self.spec.settings, setting.name: setting.check(value)}
        if value == setting.default:
            del settings[setting.name]
        self.session.change(settings=settings)

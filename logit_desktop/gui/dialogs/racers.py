"""Choosing the optimizers, rates and step limits of a race."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QGridLayout, QLineEdit, QWidget

from logit_desktop.analysis.race import Racer, check_field_size
from logit_desktop.analysis.race_entries import first_field, own_settings, racers_of
from logit_desktop.digits import exact
from logit_desktop.engine import OPTIMIZERS, Optimizer
from logit_desktop.engine.settings import START
from logit_desktop.gui.widgets.basic import column, form, label, paragraph, row
from logit_desktop.gui.widgets.fields import Choice, describe
from logit_desktop.gui.work import Work
from logit_desktop.messages import UserError

LISTED = {"rate": "Learning rates", "steps": "Step limits"}


class RaceDialog(QDialog):
    def __init__(
        self, parent: QWidget, work: Work, start: Callable[[tuple[Racer, ...]], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Race Optimizers")
        self._spec, self._start_race = work.spec, start
        racers = work.racers or first_field(work.spec)
        self._ticks: dict[str, QCheckBox] = {}
        self._lists: dict[str, dict[str, QLineEdit]] = {}
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(14)
        for place, title in enumerate(("Optimizer", *LISTED.values())):
            grid.addWidget(label(title, bold=True), 0, place)
        for place, optimizer in enumerate(OPTIMIZERS.values(), start=1):
            self._add_row(
                grid, place, optimizer, [s for name, s in racers if name == optimizer.name]
            )
        self._start = Choice(START.label, lambda _: None, START.help)
        first = next((s["start"] for _, s in racers if "start" in s), START.default)
        self._start.present({choice: choice.capitalize() for choice in START.choices}, first)
        self._problem = paragraph(role="problem")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Start the Race", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        advice = paragraph(
            "All racers train on the same rows, with the cost of your set-up. To race one "
            "optimizer against itself, type several values with spaces between: 0.01 0.1 1.",
            "muted",
        )
        start_row = row(form(self._start), None)
        self.setLayout(
            column(advice, grid, start_row, self._problem, buttons, spacing=10, margin=14)
        )

    def _add_row(
        self, grid: QGridLayout, place: int, optimizer: Optimizer, runs: list[Any]
    ) -> None:
        tick = self._ticks[optimizer.name] = QCheckBox(f"{optimizer.label} ({optimizer.name})")
        describe(tick, optimizer.label, optimizer.summary)
        tick.setChecked(bool(runs))
        grid.addWidget(tick, place, 0)
        self._lists[optimizer.name] = {}
        for setting in optimizer.settings:
            if setting.name in LISTED:
                usual = own_settings(self._spec, optimizer.name).get(setting.name, setting.default)
                values = dict.fromkeys(run.get(setting.name, usual) for run in runs or [{}])
                field = QLineEdit(" ".join(exact(float(value)) for value in values))
                describe(field, f"{LISTED[setting.name]} of {optimizer.name}", setting.help)
                field.textEdited.connect(lambda _: tick.setChecked(True))
                grid.addWidget(field, place, 1 + list(LISTED).index(setting.name))
                self._lists[optimizer.name][setting.name] = field

    def _finish(self) -> None:
        racers: list[Racer] = []
        try:
            for name, tick in self._ticks.items():
                if tick.isChecked():
                    typed = {key: field.text() for key, field in self._lists[name].items()}
                    racers += racers_of(self._spec, name, self._start.value, typed)
            check_field_size(racers)
        except UserError as error:
            self._problem.setText(str(error))
            return
        self.accept()
        self._start_race(tuple(racers))

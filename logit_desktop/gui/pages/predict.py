"""A new case, and the model's answer as it is typed."""

import math

import numpy as np
from PySide6.QtGui import QShowEvent

from logit_desktop.analysis import wording
from logit_desktop.analysis.boundary import Points, slice_through
from logit_desktop.analysis.form import Form, read_form, typical_case
from logit_desktop.analysis.verdicts import Verdict
from logit_desktop.digits import DASH, chance
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.predict_form import CaseForm
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.axis_choosers import AxisChoosers
from logit_desktop.gui.widgets.bars import Bar, BarList
from logit_desktop.gui.widgets.basic import (
    button,
    column,
    holding,
    label,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.messages import DISCLAIMER
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.plots.boundary import BoundaryPlot

MOST_BARS = 8


class PredictPage(Page):
    invitation = "Press Train, and then type in a new case here."

    def __init__(self, session: Session, hand_on: HandOn) -> None:
        super().__init__(session)
        self._model: Model | None = None
        self._points: Points | None = None
        self._title = label(bold=True)
        self.form = CaseForm(lambda name, text: session.type_case({**session.case, name: text}))
        typical = button("Typical", self._fill, "link", "Fill in middle values from training.")
        heading = row(self._title, None, typical, button("Clear", self._clear, "link"), spacing=2)
        self._save = button(
            "Save Model…", hand_on.files.ask_to_save_model, tip="The file holds none of your rows."
        )
        self.form.setContentsMargins(0, 0, 4, 0)
        fields = scrolling(self.form)
        self.form.setAutoFillBackground(False)
        fields.viewport().setAutoFillBackground(False)
        left = holding(column(heading, (fields, 1), self._save, margin=10), "card")
        left.setFixedWidth(max(self.fontMetrics().averageCharWidth() * 38, 260))

        self.figure = label(scale=2.4, bold=True)
        self.figure.setAccessibleName("Result")
        self.answer = paragraph(scale=1.15, bold=True)
        self.answer.setAccessibleName("Answer")
        self._detail, self._rule = paragraph(), paragraph(role="muted")
        self._bars = BarList()
        words = column(None, self.answer, self._detail, None, spacing=1)
        top = row(self.figure, (words, 1), spacing=16)
        card = holding(column(top, self._bars, self._rule, spacing=4, margin=10), "card")
        self.plot = BoundaryPlot("New case")
        self._axes = AxisChoosers(self.refresh_if_visible)
        self._held = paragraph(role="muted")
        right = column(card, (self.plot, 1), self._axes, self._held, spacing=6)
        self.set_content(row(left, (right, 1), spacing=10))
        session.case_changed.connect(self.refresh_if_visible)
        session.opened.connect(self._axes.forget)

    def present(self) -> bool:
        latest = self.session.latest if self.session.work else None
        model = self.session.model or (latest.model if latest else None)
        if model is None:
            return False
        if model is not self._model:
            self._model, self._points = model, None
            self._title.setText(f"New {model.noun}")
            if latest:
                preparation = latest.attempt.problem.preparation
                self._points = Points.of(preparation, preparation.training)
        form = read_form(model, self.session.case)
        self.form.present(model.encoder.predictors, self.session.case, form)
        self._present_answer(model, form)
        self._present_plot(model, form)
        return True

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.session.case and self.form.fields and not event.spontaneous():
            next(iter(self.form.fields.values())).setFocus()

    def _present_answer(self, model: Model, form: Form) -> None:
        self._rule.setText(f"{wording.rule(model)} {DISCLAIMER}")
        prediction = None if self.is_out_of_date else form.prediction
        self._bars.setVisible(prediction is not None)
        if prediction is None or form.scores is None:
            self.figure.setText(DASH)
            self.answer.setText(form.waiting or "Train again for an answer.")
            self._detail.setText(f"{wording.aim(model)}.")
            return
        self.answer.setText(f"Answer: {prediction.prediction}")
        limits = prediction.interval
        interval = f" (95 % interval {chance(limits[0])} to {chance(limits[1])})" if limits else ""
        if model.kind is Kind.BINARY:
            self.figure.setText(chance(prediction.probability, model.threshold))
            self._detail.setText(f"{wording.aim(model)}{interval}.")
            bar = Bar(1, prediction.probability, model.threshold)
            self._bars.present([(model.classes[1], bar, "")])
            return
        verdict = Verdict.of(model, form.scores)
        winner = verdict.winner
        self.figure.setText(chance(winner.deciding, model.threshold) if winner else DASH)
        self._detail.setText(
            f"The probability that {model.outcome} = {winner.name}{interval}."
            if winner
            else "No class's model is above 50 %."
        )
        likeliest = sorted(verdict.votes, key=lambda v: (not v.is_answer, -v.deciding))[:MOST_BARS]
        self._bars.present(
            [
                (
                    v.name,
                    Bar(v.position, v.deciding, model.threshold, not v.was_asked),
                    verdict.remark(v),
                )
                for v in verdict.votes
                if v in likeliest
            ]
        )

    def _present_plot(self, model: Model, form: Form) -> None:
        across, up = self._axes.axes_for(model)
        by_name = model.encoder.by_name
        known = {n: by_name[n].typical if math.isnan(v) else v for n, v in form.values.items()}
        values = known if form.prediction else {}
        shown = {name: np.array([value]) for name, value in values.items()}
        cut = slice_through(model, across, up, shown, form.values)
        self.plot.lay_out("Decision boundary" if up else "S-curve", model, cut, self._points)
        place = None
        if form.scores is not None:
            height = values[up] if up else float(model.deciding_probabilities(form.scores).max())
            place = values[across], height
        self.plot.mark_case(place)
        self.plot.draw(model)
        self._held.setText(f"Drawn for {wording.held_at(model, cut.held)}." if cut.held else "")
        self._held.setVisible(bool(cut.held))

    def _fill(self) -> None:
        if self._model:
            self.session.type_case(typical_case(self._model))

    def _clear(self) -> None:
        self.session.type_case({})

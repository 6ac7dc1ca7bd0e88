"""The pictures and tables that explain the answer."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QWidget

from logit_desktop.analysis import wording
from logit_desktop.analysis.boundary import Points, leading_predictors, slice_through
from logit_desktop.analysis.form import Form
from logit_desktop.analysis.nomogram import nomogram, nomogram_classes
from logit_desktop.analysis.pushes import pushes
from logit_desktop.analysis.steps import calculation
from logit_desktop.analysis.what_if import what_if
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.axis_choosers import AxisChoosers
from logit_desktop.gui.widgets.basic import (
    button,
    column,
    holding,
    label,
    paragraph,
    row,
    scrolling,
)
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.table_card import TableCards
from logit_desktop.messages import UserError
from logit_desktop.model.model import Model
from logit_desktop.plots.boundary import BoundaryPlot
from logit_desktop.plots.hundred import HundredPicture
from logit_desktop.plots.nomogram import NomogramPicture
from logit_desktop.plots.pushes import PushesPicture
from logit_desktop.plots.what_if import WhatIfPlot

Refresh = Callable[[], object]


class CaseView(QWidget):
    # Shown in the view's place until the form has an answer. Empty if the view needs none.
    invitation = ""

    def present(self, model: Model, form: Form) -> None:
        raise NotImplementedError


class WhyView(CaseView):
    invitation = "Fill in the form, to see a hundred such cases and what drives the answer."

    def __init__(self) -> None:
        super().__init__()
        self._hundred, self._pushes = HundredPicture("A hundred like this"), PushesPicture()
        pictures = column(self._hundred, (self._pushes, 1), spacing=6)
        self.setLayout(column(scrolling(holding(pictures))))

    def present(self, model: Model, form: Form) -> None:
        assert form.prediction is not None
        self._hundred.draw_chances(model, list(form.prediction.probabilities.values()))
        self._pushes.draw(pushes(model, form.values), model.classes)


class WhatIfView(CaseView):
    invitation = "Fill in the form, to see how the answer would change with any one value."

    def __init__(self, refresh: Refresh) -> None:
        super().__init__()
        self._plot = WhatIfPlot()
        self._field = Choice("If this were different", lambda _: refresh())
        note = "The other values stay as typed. This shows association, not what a treatment does."
        chooser = row(label(self._field.accessibleName()), (self._field, 1))
        self.setLayout(column(chooser, (self._plot, 1), paragraph(note, "muted"), spacing=6))

    def present(self, model: Model, form: Form) -> None:
        assert form.scores is not None
        names = {name: each.title for name, each in model.encoder.by_name.items()}
        name = self._field.value if self._field.value in names else leading_predictors(model)[0]
        self._field.present(names, name)
        risks = model.deciding_probabilities(form.scores)[:, 0]
        self._plot.draw(model, what_if(model, form.values, name), form.values[name], risks)


class BoundaryView(CaseView):
    def __init__(self, session: Session, refresh: Refresh) -> None:
        super().__init__()
        self._session = session
        self._model: Model | None = None
        self._points: Points | None = None
        self._plot = BoundaryPlot("New case")
        self._axes = AxisChoosers(refresh)
        self._held = paragraph(role="muted")
        self.setLayout(column((self._plot, 1), self._axes, self._held, spacing=6))
        session.opened.connect(self._axes.forget)

    def present(self, model: Model, form: Form) -> None:
        if model is not self._model:
            latest = self._session.latest if self._session.work else None
            self._model = model
            rows = latest.preparation if latest else None
            self._points = Points.of(rows, rows.training) if rows else None
        across, up = self._axes.axes_for(model)
        by_name = model.encoder.by_name
        known = {n: by_name[n].typical if math.isnan(v) else v for n, v in form.values.items()}
        values = known if form.prediction else {}
        shown = {name: np.array([value]) for name, value in values.items()}
        cut = slice_through(model, across, up, shown, form.values)
        self._plot.lay_out("Decision boundary" if up else "S-curve", model, cut, self._points)
        place = None
        if form.scores is not None:
            height = values[up] if up else float(model.deciding_probabilities(form.scores).max())
            place = values[across], height
        self._plot.mark_case(place)
        self._plot.draw(model)
        self._held.setText(f"Drawn for {wording.held_at(model, cut.held)}." if cut.held else "")
        self._held.setVisible(bool(cut.held))


class StepsView(CaseView):
    invitation = "Fill in the form, to see the calculation step by step."

    def __init__(self) -> None:
        super().__init__()
        self._cards = TableCards(spacing=6)
        self.setLayout(column(scrolling(self._cards)))

    def present(self, model: Model, form: Form) -> None:
        self._cards.present(calculation(model, form.values))


class NomogramView(CaseView):
    def __init__(self, hand_on: HandOn, refresh: Refresh) -> None:
        super().__init__()
        self._shown: tuple[Model, str] | None = None
        self._picture, self._obstacle = NomogramPicture(), paragraph(role="muted")
        self._class = Choice("Class", lambda _: refresh(), "Each class has a nomogram of its own.")
        self._class.setMinimumContentsLength(18)
        self._save = button("Save Picture…", hand_on.save_nomogram, "link")
        sheet = scrolling(holding(column(self._picture, self._obstacle, None)))
        self.setLayout(column((sheet, 1), row(self._class, None, self._save), spacing=4))

    def present(self, model: Model, form: Form) -> None:
        classes = nomogram_classes(model)
        event = self._class.present_options({each: each for each in classes}) or ""
        if self._shown and self._shown[0] is model and self._shown[1] == event:
            return
        self._shown, obstacle = (model, event), ""
        try:
            self._picture.draw(nomogram(model, event))
        except UserError as error:
            obstacle = str(error)
        self._obstacle.setText(obstacle)
        self._picture.setVisible(not obstacle)
        self._save.setVisible(not obstacle)
        self._class.setVisible(bool(classes) and not obstacle)

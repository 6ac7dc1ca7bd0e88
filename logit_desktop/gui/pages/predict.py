"""A new case, and the model's answer as it is typed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton

from logit_desktop.analysis.form import Form, KeptCase, read_form, typical_case
from logit_desktop.analysis.kept_cases import MOST_KEPT, next_name
from logit_desktop.gui.hand_on import HandOn
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.predict_answer import AnswerCard
from logit_desktop.gui.pages.predict_cases import KeptView
from logit_desktop.gui.pages.predict_form import CaseForm
from logit_desktop.gui.pages.predict_views import (
    BoundaryView,
    CaseView,
    NomogramView,
    StepsView,
    WhatIfView,
    WhyView,
)
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import (
    button,
    column,
    holding,
    label,
    paint_later,
    paragraph,
    row,
    small_tabs,
)
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.widgets.lazy_stack import LazyStack
from logit_desktop.messages import Notice
from logit_desktop.model.model import Model

KEPT = "Kept cases"
VIEW_DELAY_MS = 25


class PredictPage(Page):
    invitation = "Press Train, and then type in a new case here."

    def __init__(self, session: Session, hand_on: HandOn) -> None:
        super().__init__(session)
        self._model: Model | None = None
        self._read = Form({}, {}, {})
        self._title = label(bold=True)
        self.form = CaseForm(lambda name, text: session.type_case({**session.case, name: text}))
        typical = button("Typical", self._fill, "link", "Fill in middle values from training.")
        heading = row(self._title, None, typical, button("Clear", self._clear, "link"), spacing=2)
        self._name = QLineEdit(placeholderText="Name (optional)")
        self._name.setAccessibleName("Name for the kept case")
        self._name.returnPressed.connect(self._keep_case)
        self._keep = button("Keep", self._keep_case, tip="List this case, to compare and export.")
        score = button("Score a File…", hand_on.score_file, tip="Answer for every row of a table.")
        share = QPushButton("Hand On", autoDefault=False)
        share.setMenu(menu := QMenu(share))
        hand_on.offer_in(menu)
        keeping, giving = row((self._name, 1), self._keep, spacing=6), row(score, share, spacing=6)
        left = holding(
            column(heading, (self.form, 1), keeping, giving, spacing=6, margin=10), "card"
        )
        left.setFixedWidth(max(self.fontMetrics().averageCharWidth() * 42, 282))

        refresh = self._present_view
        self._makers: dict[str, Callable[[], CaseView]] = {
            "Why": WhyView,
            "What if": lambda: WhatIfView(refresh),
            "Boundary": lambda: BoundaryView(session, refresh),
            "Steps": StepsView,
            "Nomogram": lambda: NomogramView(hand_on, refresh),
            KEPT: lambda: KeptView(hand_on),
        }
        self._answer = AnswerCard()
        self._waiting = paragraph(role="muted")
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._pile = LazyStack({title: partial(self._make, title) for title in self._makers})
        self._pile.addWidget(self._waiting)
        self.tabs = small_tabs("About the answer", self._makers)
        self.tabs.currentChanged.connect(lambda _: self._change_view())
        right = column(self._answer, self.tabs, (self._pile, 1), spacing=6)
        self.set_content(row(left, (right, 1), spacing=10))
        self._later = QTimer(self, singleShot=True, interval=VIEW_DELAY_MS)
        self._later.timeout.connect(self._present_view)
        session.case_changed.connect(self._follow_typing)
        session.opened.connect(self._forget)

    def present(self) -> bool:
        latest = self.session.latest if self.session.work else None
        self._model = model = self.session.model or (latest.model if latest else None)
        if model is None:
            return False
        self._title.setText(f"New {model.noun}")
        self._present_answer(model)
        self._present_view()
        return True

    def _follow_typing(self) -> None:
        """The answer comes at once. The picture beneath, which takes longer, follows it."""
        if self._model and self.isVisible():
            self._present_answer(self._model)
            self._later.start()

    def _present_answer(self, model: Model) -> None:
        form = read_form(model, self.session.case)
        self.form.present(model.encoder.predictors, self.session.case, form)
        if self.is_out_of_date:
            form = Form(form.values, {}, {}, waiting="Train again for an answer.")
        self._keep.setEnabled(form.prediction is not None)
        self._answer.present(model, form)
        self._read = form

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.session.case and self.form.fields and not event.spontaneous():
            next(iter(self.form.fields.values())).setFocus()

    def _change_view(self) -> None:
        paint_later(self._pile)
        self._present_view()

    def _present_view(self) -> None:
        model, form = self._model, self._read
        if model is None:
            return
        title = list(self._makers)[self.tabs.currentIndex()]
        view = self._pile.view(title)
        if view.invitation and form.prediction is None:
            self._waiting.setText(view.invitation)
            self._pile.setCurrentWidget(self._waiting)
        else:
            self._pile.setCurrentWidget(view)
            view.present(model, form)

    def _make(self, title: str) -> CaseView:
        offer_pictures(view := self._makers[title](), self.session.refuse)
        return view

    def _keep_case(self) -> None:
        model, kept = self._model, self.session.kept_cases
        if model is None or not self._keep.isEnabled():
            return
        if len(kept) >= MOST_KEPT:
            message = f"The list holds {MOST_KEPT} cases. For more, use Score a File."
            self.session.refuse(Notice("too-large", message, severity="error"))
            return
        case = KeptCase(self._name.text().strip() or next_name(model, kept), self.session.case)
        self._name.clear()
        self.session.keep_cases((*kept, case))
        self.tabs.setCurrentIndex(list(self._makers).index(KEPT))

    def _forget(self) -> None:
        self._model = None
        self.tabs.setCurrentIndex(0)

    def _fill(self) -> None:
        if self._model:
            self.session.type_case(typical_case(self._model))

    def _clear(self) -> None:
        self.session.type_case({})
        next(iter(self.form.fields.values())).setFocus()

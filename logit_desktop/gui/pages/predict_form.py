"""A field for each of a model's columns, in raw units."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from logit_desktop.analysis.form import Form, field_hint
from logit_desktop.gui.widgets.basic import (
    Scrolling,
    clear,
    column,
    holding,
    paragraph,
    row,
    set_role,
)
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.model.predictors import AnyPredictor, NumberPredictor

LAYOUT_MS = 30
HINT_LETTERS = 24


class CaseForm(Scrolling):
    def __init__(self, on_entry: Callable[[str, str], object]) -> None:
        rows = column()
        rows.setContentsMargins(0, 0, 4, 0)
        super().__init__(sheet := holding(column(rows, None)))
        self._rows = rows
        self._on_entry = on_entry
        self._predictors: tuple[AnyPredictor, ...] = ()
        self.fields: dict[str, QLineEdit | Choice] = {}
        self._notes: dict[str, tuple[QLabel, QLabel]] = {}
        self._shown: dict[str, tuple[str, str, str]] = {}
        for part in (sheet, self.viewport()):
            part.setAutoFillBackground(False)

    def present(
        self, predictors: tuple[AnyPredictor, ...], typed: Mapping[str, str], form: Form
    ) -> None:
        built = self._build(predictors) if predictors != self._predictors else None
        for predictor in predictors:
            name, text = predictor.name, typed.get(predictor.name, "")
            remark = form.errors.get(name) or form.cautions.get(name, "")
            state = text, field_hint(predictor, text, form), remark
            # With hundreds of fields, only the one that changed is worth a call to Qt.
            if state != self._shown.get(name):
                self._shown[name] = state
                self._present_field(
                    predictor, *state, "problem" if name in form.errors else "caution"
                )
        # Only now, since each change to a field that is in view has all of them laid out again.
        if built:
            clear(self._rows)
            self._rows.addWidget(built)
            built.show()

    def _present_field(
        self, predictor: AnyPredictor, text: str, hint: str, remark: str, role: str
    ) -> None:
        field = self.fields[predictor.name]
        if isinstance(field, QLineEdit):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        elif not isinstance(predictor, NumberPredictor):
            unknown = {"": "(not known)"} if predictor.had_gaps else {}
            field.present(unknown | {level: level for level in predictor.levels}, text)
        field.setAccessibleDescription(f"{remark} {hint}".strip())
        hints, remarks = self._notes[predictor.name]
        set_role(remarks, role)
        for note, words in ((hints, hint), (remarks, remark)):
            note.setText(words)
            note.setVisible(bool(words))
        # A label of fixed size changes its text without all the fields being laid out again. It is
        # as tall as with its echo, so that they stay in place while the user types.
        metrics, room = hints.fontMetrics(), QRect(0, 0, hints.maximumWidth(), 0)
        needed = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, hint).height()
        hints.setFixedHeight(max(needed, 2 * metrics.lineSpacing()) + 2)
        if remark and field.hasFocus():
            # Once the form has made room for it.
            QTimer.singleShot(LAYOUT_MS, remarks, partial(self.ensureWidgetVisible, remarks, 0, 4))

    def _build(self, predictors: tuple[AnyPredictor, ...]) -> QWidget:
        sheet = holding(rows := column(spacing=5))
        self._predictors, self.fields, self._notes, self._shown = predictors, {}, {}, {}
        for predictor in predictors:
            enter = partial(self._on_entry, predictor.name)
            field: QLineEdit | Choice
            if isinstance(predictor, NumberPredictor):
                # Not a spin box, which would round, clamp, and never be empty.
                field = QLineEdit(placeholderText="not known" * predictor.had_gaps)
                field.setAccessibleName(predictor.title)
                field.textEdited.connect(enter)
            else:
                field = Choice(predictor.title, enter)
                field.setPlaceholderText("Choose…")
            notes = paragraph(role="muted", scale=0.88), paragraph()
            notes[0].setFixedWidth(HINT_LETTERS * self.fontMetrics().averageCharWidth())
            entry = row((field, 1), notes[0], spacing=6)
            # One widget, so that a warning above it has one thing to move and nothing to lay out.
            rows.addWidget(holding(column(paragraph(predictor.title), entry, notes[1], spacing=1)))
            self.fields[predictor.name], self._notes[predictor.name] = field, notes
        return sheet

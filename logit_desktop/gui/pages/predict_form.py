"""A field for each of a model's columns, in raw units."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from logit_desktop.analysis.form import Form
from logit_desktop.gui.widgets.basic import clear, column, paragraph, set_role
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.model.predictors import AnyPredictor, NumberPredictor


class CaseForm(QWidget):
    def __init__(self, on_entry: Callable[[str, str], object]) -> None:
        super().__init__()
        self._on_entry = on_entry
        self._predictors: tuple[AnyPredictor, ...] = ()
        self.fields: dict[str, QLineEdit | Choice] = {}
        self._remarks: dict[str, QLabel] = {}
        self._rows = column(spacing=8)
        self.setLayout(column(self._rows, None))

    def present(
        self, predictors: tuple[AnyPredictor, ...], typed: Mapping[str, str], form: Form
    ) -> None:
        if predictors != self._predictors:
            self._build(predictors)
        for predictor in predictors:
            name, field = predictor.name, self.fields[predictor.name]
            if isinstance(field, QLineEdit):
                if field.text() != typed.get(name, ""):
                    field.setText(typed.get(name, ""))
            elif not isinstance(predictor, NumberPredictor):
                unknown = {"": "(not known)"} if predictor.had_gaps else {}
                levels = {level: level for level in predictor.levels}
                field.present(unknown | levels, typed.get(name, ""))
            remark = form.errors.get(name) or form.cautions.get(name, "")
            self._remarks[name].setText(remark)
            self._remarks[name].setVisible(bool(remark))
            set_role(self._remarks[name], "problem" if name in form.errors else "caution")

    def _build(self, predictors: tuple[AnyPredictor, ...]) -> None:
        clear(self._rows)
        self._predictors, self.fields, self._remarks = predictors, {}, {}
        for predictor in predictors:
            enter = partial(self._on_entry, predictor.name)
            field: QLineEdit | Choice
            if isinstance(predictor, NumberPredictor):
                # Not a spin box, which would round, clamp, and never be empty.
                ending = ", or leave empty" if predictor.had_gaps else " in training"
                field = QLineEdit(placeholderText=predictor.range_text + ending)
                field.setAccessibleName(predictor.title)
                field.textEdited.connect(enter)
            else:
                field = Choice(predictor.title, enter)
                field.setPlaceholderText("Choose…")
            remark = paragraph()
            self._rows.addLayout(column(paragraph(predictor.title), field, remark, spacing=2))
            self.fields[predictor.name], self._remarks[predictor.name] = field, remark

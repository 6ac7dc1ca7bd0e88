"""The card with the model's answer for the case in the form."""

from PySide6.QtWidgets import QFrame

from logit_desktop.analysis import wording
from logit_desktop.analysis.cases import leading_chance
from logit_desktop.analysis.form import Form
from logit_desktop.analysis.verdicts import Verdict
from logit_desktop.digits import chances
from logit_desktop.gui.widgets.bars import Bar, BarList
from logit_desktop.gui.widgets.basic import column, label, paragraph, row
from logit_desktop.messages import DISCLAIMER, listed
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind

MOST_BARS = 5


class AnswerCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._figure = label(scale=2.4, bold=True)
        self._figure.setAccessibleName("Result")
        self._answer = paragraph(scale=1.15, bold=True)
        self._answer.setAccessibleName("Answer")
        self._detail, self._rule = paragraph(), paragraph(role="muted")
        self._bars, self._caution = BarList(), paragraph(role="caution")
        words = column(None, self._answer, self._detail, None, spacing=1)
        top = row(self._figure, (words, 1), spacing=16)
        self.setLayout(column(top, self._bars, self._caution, self._rule, spacing=4, margin=10))

    def present(self, model: Model, form: Form) -> None:
        self._rule.setText(f"{wording.rule(model)} {DISCLAIMER}")
        prediction = form.prediction
        # The field itself may have scrolled out of view.
        doubtful = listed(model.encoder.by_name[name].shown_name for name in form.cautions)
        self._caution.setText(f"Check {doubtful}: the model saw few or no such values.")
        self._caution.setVisible(bool(prediction and doubtful))
        self._bars.setVisible(prediction is not None)
        self._figure.setText(leading_chance(model, form))
        if prediction is None or form.scores is None:
            self._answer.setText(form.waiting)
            self._detail.setText(f"{wording.aim(model)}.")
            return
        self._answer.setText(f"Answer: {prediction.prediction}")
        limits = prediction.interval
        interval = f" (95 % interval {chances(limits)})" if limits else ""
        if model.kind is Kind.BINARY:
            self._detail.setText(f"{wording.aim(model)}{interval}.")
            bar = Bar(1, prediction.probability, model.threshold)
            self._bars.present([(model.classes[1], bar, "")])
            return
        verdict = Verdict.of(model, form.scores)
        winner = verdict.winner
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

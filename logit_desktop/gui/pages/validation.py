"""How well the model will do on the next case: a verdict first, and then the evidence."""

from collections.abc import Callable
from functools import partial

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.validation.adjusting import shrink, shrinkage, shrunk_notice
from logit_desktop.analysis.validation.findings import Findings
from logit_desktop.analysis.validation.scheme import CROSS_VALIDATE
from logit_desktop.analysis.validation.verdict import needs_cross_validation
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.validation_cutoff import CutoffView
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column
from logit_desktop.gui.widgets.findings import (
    FindingsPanel,
    answers_view,
    findings_views,
)
from logit_desktop.model.spec import Kind

CUTOFF, CLASSES = "Cut-off", "Each class"


class ValidationPage(Page):
    def __init__(self, session: Session, test_on_file: Callable[[], object]) -> None:
        super().__init__(session)
        self._shown: Analysis | None = None
        tip = "Train on all rows, and test by cross-validation."
        self._cross_validate = button("Cross-validate", self._use_folds, "link", tip)
        self._again = button("Validate Again", session.validate_again, "link")
        tip = "Make a new model whose risks are less extreme, by the calibration slope."
        self._shrink = button("Shrink the Model", self._shrink_model, "link", tip)
        tip = "External validation: test this model on new rows whose outcomes are known."
        external = button("Test on Another File…", test_on_file, "link", tip)
        views = findings_views({CUTOFF: partial(CutoffView, session), CLASSES: answers_view})
        actions = self._again, self._cross_validate, self._shrink, external
        self._panel = FindingsPanel(views, session.refuse, *actions)
        session.opened.connect(self._panel.forget)
        self.set_content(column(self._panel))

    def present(self) -> bool:
        analysis = self.session.latest
        if analysis is None or analysis.validation is None:
            self.invitation = "Press Train, and see here how far the model can be trusted."
            if self.session.validator.is_busy:
                self.invitation = "Validating…"
            return False
        if analysis is not self._shown:
            self._shown, validation = analysis, analysis.validation
            unused = CLASSES if analysis.model.kind is Kind.BINARY else CUTOFF
            self._panel.present(Findings.of_training(analysis, validation), unused)
            self._again.setVisible(validation.was_stopped)
            self._cross_validate.setVisible(needs_cross_validation(analysis, validation))
            self._shrink.setVisible(shrinkage(analysis) is not None)
        return True

    def forget(self) -> None:
        self._shown = None

    def _use_folds(self) -> None:
        self.session.change(**CROSS_VALIDATE.changes)
        self.session.train(is_watched=False)

    def _shrink_model(self) -> None:
        session = self.session
        if (analysis := session.analysis) and (factor := shrinkage(analysis)):
            notice = shrunk_notice(factor)
            session.run(
                shrink(analysis), lambda model: session.hand_over("Shrink Model", model, notice)
            )

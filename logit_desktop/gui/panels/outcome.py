"""What is to be predicted: the outcome, its event and its classes."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from logit_desktop.analysis.proposal import present_levels, with_classes, with_outcome
from logit_desktop.analysis.review import review
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, paragraph
from logit_desktop.gui.widgets.fields import Choice, describe
from logit_desktop.model.spec import Kind

MOST_CLASSES_IN_VIEW = 4


class OutcomeSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._outcome = Choice(
            "Outcome",
            lambda name: session.set_spec(with_outcome(self.table, self.spec, name)),
            "The column to predict. Only columns with a few different values are listed.",
        )
        self._outcome.setPlaceholderText("Choose…")
        self._event = Choice("Event", self._choose_event, "The class whose probability you want.")
        self._classes = QListWidget()
        describe(self._classes, "Classes", "Rows of a class that is not ticked are left out.")
        self._classes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._classes.itemChanged.connect(self._tick_class)
        self._levels: tuple[str, ...] = ()
        self._aim = paragraph(role="muted")
        self._form = form(self._outcome, self._event, self._classes)
        self.setLayout(column(self._form, self._aim, spacing=4))

    def present(self) -> None:
        table, spec = self.table, self.spec
        names = {
            each.name: each.name
            for each in table.columns
            if review(each).can_be_outcome or each.name == spec.outcome
        }
        self._outcome.present(names, spec.outcome)
        has_classes = spec.outcome in table and review(table[spec.outcome]).class_count
        levels = present_levels(table[spec.outcome].categories) if has_classes else ()
        taking_part = spec.classes or levels
        events = {level: level for level in taking_part}
        each_class = {"": "Each class (one-vs-all)"} if len(taking_part) > 2 else {}
        self._event.present(each_class | events, spec.event)
        self._present_classes(levels, taking_part)
        self._form.setRowVisible(self._classes, len(levels) > 2)
        if spec.kind is Kind.ONE_VS_ALL:
            self._aim.setText(f"Predicts the probability of each class of {spec.outcome}.")
        else:
            self._aim.setText(f"Predicts the probability that {spec.outcome} = {spec.event}.")
        self._aim.setVisible(len(taking_part) > 1)

    def _present_classes(self, levels: tuple[str, ...], taking_part: tuple[str, ...]) -> None:
        with QSignalBlocker(self._classes):
            if levels != self._levels:
                self._levels = levels
                self._classes.clear()
                self._classes.addItems(levels)
            for place, level in enumerate(levels):
                state = Qt.CheckState.Checked if level in taking_part else Qt.CheckState.Unchecked
                self._classes.item(place).setCheckState(state)
        rows = min(len(levels), MOST_CLASSES_IN_VIEW)
        self._classes.setFixedHeight(rows * max(self._classes.sizeHintForRow(0), 0) + 4)

    def _choose_event(self, event: str) -> None:
        self.session.change(event=event, kind=Kind.BINARY if event else Kind.ONE_VS_ALL)

    def _tick_class(self, item: QListWidgetItem) -> None:
        ticked = tuple(
            level
            for place, level in enumerate(self._levels)
            if self._classes.item(place).checkState() == Qt.CheckState.Checked
        )
        if not ticked:
            self.present()
            return
        classes = () if ticked == self._levels else ticked
        self.session.set_spec(with_classes(self.table, self.spec, classes))

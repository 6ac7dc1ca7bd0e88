"""What is to be predicted: the outcome, its event and its classes."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from logit_desktop.analysis import wording
from logit_desktop.analysis.proposal import (
    likeliest_order,
    present_levels,
    with_classes,
    with_outcome,
)
from logit_desktop.analysis.review import review
from logit_desktop.gui.dialogs.asking import show_dialog
from logit_desktop.gui.dialogs.class_order import ClassOrderDialog
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, form, paragraph
from logit_desktop.gui.widgets.fields import Choice, describe
from logit_desktop.model.spec import Kind
from logit_desktop.plots.style import told_apart, tooltip

MOST_CLASSES_IN_VIEW = 4
KINDS = {
    Kind.ONE_VS_ALL: "Each (one-vs-all)",
    Kind.MULTINOMIAL: "Each (multinomial)",
    Kind.ORDINAL: "Ordered (ordinal)",
}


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
        self._reorder = button(
            "Change the order…", lambda: self._ask_for_order(self.spec.kind), "link"
        )
        self.setLayout(column(self._form, self._aim, self._reorder, spacing=4))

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
        # A kind goes in a tuple, since a class may have the same name.
        events: dict[tuple[Kind] | str, str] = {}
        if len(taking_part) > 2:
            events |= {(kind,): text for kind, text in KINDS.items()}
        events |= {level: level for level in taking_part}
        self._event.present(events, spec.event if spec.kind is Kind.BINARY else (spec.kind,))
        self._present_classes(
            tuple(dict.fromkeys((*taking_part, *levels))) if spec.kind.is_joint else levels,
            taking_part,
        )
        self._form.setRowVisible(self._classes, len(levels) > 2)
        self._reorder.setVisible(spec.kind.is_joint)
        self._aim.setText(wording.promise(spec, taking_part))
        self._aim.setVisible(len(taking_part) > 1)

    def _present_classes(self, levels: tuple[str, ...], taking_part: tuple[str, ...]) -> None:
        with QSignalBlocker(self._classes):
            if levels != self._levels:
                self._levels = levels
                self._classes.clear()
                for level, shown in zip(levels, told_apart(levels), strict=True):
                    QListWidgetItem(shown, self._classes).setToolTip(tooltip(level))
            for place, level in enumerate(levels):
                state = Qt.CheckState.Checked if level in taking_part else Qt.CheckState.Unchecked
                self._classes.item(place).setCheckState(state)
        rows = min(len(levels), MOST_CLASSES_IN_VIEW)
        self._classes.setFixedHeight(rows * max(self._classes.sizeHintForRow(0), 0) + 4)

    def _choose_event(self, choice: str | tuple[Kind]) -> None:
        if isinstance(choice, str):
            self.session.change(event=choice, kind=Kind.BINARY)
        elif choice[0] is Kind.ORDINAL:
            # Nothing changes until the user has confirmed the order.
            self.present()
            self._ask_for_order(Kind.ORDINAL)
        else:
            self.session.change(event="", kind=choice[0])

    def _ask_for_order(self, kind: Kind) -> None:
        classes = self.spec.classes or self._levels
        question = "The other classes are compared with the first."
        if kind is Kind.ORDINAL:
            question = "Is this the order of the classes, from the lowest to the highest?"
            classes = classes if self.spec.kind is Kind.ORDINAL else likeliest_order(classes)

        def use(order: tuple[str, ...]) -> None:
            self.session.change(kind=kind, event="", classes=order)

        show_dialog(ClassOrderDialog(self, question, classes, use))

    def _tick_class(self, item: QListWidgetItem) -> None:
        ticked = tuple(
            level
            for place, level in enumerate(self._levels)
            if self._classes.item(place).checkState() == Qt.CheckState.Checked
        )
        if not ticked:
            self.present()
            return
        classes = () if ticked == self._levels and not self.spec.kind.is_joint else ticked
        self.session.set_spec(with_classes(self.table, self.spec, classes))

"""The sketch pad: place points, and the boundary follows."""

from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QRadioButton, QWidget

from logit_desktop.analysis.sketch import CLASSES, SketchFit, example_dots, fit_sketch
from logit_desktop.gui.dialogs.dialog import WorkingDialog
from logit_desktop.gui.panels.terms import SQUARE_TIP
from logit_desktop.gui.widgets.basic import button, column, label, paragraph, row
from logit_desktop.gui.widgets.fields import Switch
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.worker import Worker
from logit_desktop.messages import Notice
from logit_desktop.plots import style
from logit_desktop.plots.sketch import SketchPlot

EXAMPLES = {"clouds": "Two clouds", "ring": "A ring", "three": "Three groups"}
ADVICE = (
    "Click to add a point, drag to move it, and Shift-click to remove it. With the keyboard, use "
    "the arrows, the space bar, and A to D for the class. Drag one point deep into the other class "
    "to see what an outlier does, or try the ring with and without squares."
)


class SketchPad(WorkingDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Sketch Pad")
        self._fitter = Worker(self)
        self.plot = SketchPlot()
        self.plot.dots_changed.connect(self._refit)
        brushes = []
        for group, name in enumerate(CLASSES):
            brush = QRadioButton(f"{style.glyph(group)} {name}")
            brush.setAccessibleName(f"Class {name}")
            brush.setStyleSheet(f"color: {style.colour(group).name()}; font-weight: bold")
            brush.setChecked(group == 0)
            brush.clicked.connect(partial(self._choose_group, group))
            QShortcut(QKeySequence(name), self, partial(self._turn_to, brush))
            brushes.append(brush)
        self._squares = Switch("Add squares", lambda _: self._refit(), SQUARE_TIP)
        examples = [button(t, partial(self._show_example, n), "link") for n, t in EXAMPLES.items()]
        clear = button("Clear", lambda: self.plot.set_dots([]))
        tools = row(label("Draw"), *brushes, self._squares, None, *examples, clear, spacing=10)
        self.summary = paragraph(bold=True)
        self.summary.setFixedHeight(2 * self.fontMetrics().height())
        self.setLayout(
            column(tools, (self.plot, 1), self.summary, paragraph(ADVICE, "muted"), margin=12)
        )
        offer_pictures(self, self._explain)
        self.resize(820, 660)
        self.plot.setFocus()
        self._refit()

    def _choose_group(self, group: int, *_: object) -> None:
        self.plot.group = group

    def _turn_to(self, brush: QRadioButton) -> None:
        """The arrows go on moving the pointer, and not the choice of class."""
        brush.click()
        self.plot.setFocus()

    def _show_example(self, name: str) -> None:
        self.plot.set_dots(example_dots(name))

    def _refit(self) -> None:
        job = fit_sketch(tuple(self.plot.dots), self._squares.isChecked())
        # Letting each fit finish keeps the boundary moving during a drag.
        self._fitter.start(job, self._draw, self._explain, let_finish=True)

    def _draw(self, fit: SketchFit) -> None:
        self.plot.draw(fit)
        self.summary.setText(fit.summary)

    def _explain(self, notice: Notice) -> None:
        self.plot.draw(None)
        self.summary.setText(notice.message)

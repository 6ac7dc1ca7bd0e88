"""The columns to predict from."""

from PySide6.QtCore import QModelIndex, QSize
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTableView

from logit_desktop.analysis.proposal import propose
from logit_desktop.gui.models.predictor_model import NAME, TYPE, PredictorModel
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import button, column, label, row
from logit_desktop.model.spec import without

FEWEST_IN_VIEW, MOST_IN_VIEW = 4, 16


class _PredictorList(QTableView):
    """Takes what height there is, up to that of its rows."""

    def _height_of(self, most: int) -> int:
        rows = min(self.model().rowCount(), most)
        return rows * self.verticalHeader().defaultSectionSize() + 2 * self.frameWidth()

    def sizeHint(self) -> QSize:
        return QSize(100, self._height_of(FEWEST_IN_VIEW))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def fit_rows(self) -> None:
        self.setMaximumHeight(self._height_of(MOST_IN_VIEW))
        self.updateGeometry()


class PredictorSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._model = PredictorModel(self)
        self._shown: object = None
        self._model.ticked.connect(lambda names: session.change(predictors=tuple(names)))
        self._list = view = _PredictorList()
        view.setAccessibleName("Predictors")
        view.setModel(self._model)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(view.SelectionBehavior.SelectRows)
        view.setSelectionMode(view.SelectionMode.SingleSelection)
        view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        view.verticalHeader().hide()
        view.verticalHeader().setMinimumSectionSize(10)
        view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
        view.horizontalHeader().hide()
        view.selectionModel().currentChanged.connect(self._choose)
        proposed = button("Proposed", self._tick_proposed, "link", "Tick the proposed columns.")
        none = button("None", lambda: session.change(predictors=()), "link", "Untick all columns.")
        self._heading = row(label("Predictors", bold=True), None, proposed, none, spacing=2)
        self.setLayout(column(self._heading, view, spacing=2))
        session.opened.connect(self._forget)

    def present(self) -> None:
        spec = self.spec
        shown = (
            self.table,
            spec.outcome,
            spec.counts,
            spec.predictors,
            spec.categorical,
            spec.shapes,
        )
        if shown == self._shown:
            return
        self._shown = shown
        self._model.present(self.table, spec)
        header = self._list.horizontalHeader()
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        header.setResizeContentsPrecision(50)
        self._list.resizeColumnToContents(TYPE)
        self._list.fit_rows()
        self.setMaximumHeight(self._list.maximumHeight() + self._heading.sizeHint().height() + 2)

    def _forget(self) -> None:
        """Or a closed table would stay in memory."""
        self._shown = None
        self._model.clear()

    def _tick_proposed(self) -> None:
        proposed = propose(self.table, self.spec.outcome).predictors
        self.session.change(predictors=without(proposed, self.spec.counts))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            # The space bar ticks the current cell, which must therefore be the one with the box.
            self._list.setCurrentIndex(index.siblingAtColumn(NAME))
            self.session.column_chosen.emit(self._model.columns[index.row()].name)

"""Three looks inside a run: its weights, its path over the cost, and its sigmoid."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from logit_desktop.analysis.boundary import Points
from logit_desktop.analysis.problem import Problem
from logit_desktop.analysis.surface import Surface, survey_surface
from logit_desktop.gui.widgets.basic import column, holding, label, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.worker import Worker
from logit_desktop.model.model import Model
from logit_desktop.plots.cost_surface import CostSurfacePlot
from logit_desktop.plots.sigmoid import SigmoidPlot
from logit_desktop.plots.tracks import NamedTrack
from logit_desktop.plots.weight_trace import WeightTracePlot

WEIGHTS, SURFACE, SIGMOID = range(3)


class InsideViews(QWidget):
    def __init__(self, redraw: Callable[[], object]) -> None:
        super().__init__()
        self._redraw = redraw
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setProperty("role", "small")
        self.tabs.setAccessibleName("View")
        for title in ("Weights", "Cost surface", "Sigmoid"):
            self.tabs.addTab(title)
        self.equation = Choice("Class", lambda _: redraw(), "Whose yes/no model is shown.")
        self.weights, self.surface, self.sigmoid = (
            WeightTracePlot(),
            CostSurfacePlot(),
            SigmoidPlot(),
        )
        self._across = Choice("Weight across", lambda _: redraw())
        self._up = Choice("Weight up", lambda _: redraw())
        pair = row(label("Across"), (self._across, 1), label("Up"), (self._up, 1), spacing=6)
        stack = QStackedWidget()
        for view in (
            self.weights,
            holding(column((self.surface, 1), pair, spacing=4)),
            self.sigmoid,
        ):
            stack.addWidget(view)
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        self.tabs.currentChanged.connect(lambda _: redraw())
        self.setLayout(
            column(row(self.tabs, None, self.equation, spacing=0), (stack, 1), spacing=3)
        )
        self._mapper = Worker(self)
        self._names: list[str] = []
        self._problem: Problem | None = None
        # The surface that is drawn, and the run and weights that it was asked for.
        self._mapped: tuple[Surface, object] | None = None

    def forget(self) -> None:
        self._problem = self._mapped = None
        self._mapper.abandon()
        self.weights.forget()

    def lay_out(self, problem: Problem, leading: Sequence[str]) -> None:
        """The surface starts on the weights of the `leading` predictors."""
        self.forget()
        self._problem = problem
        events = dict(enumerate(problem.layout.runs))
        self.equation.present_options(events)
        self.equation.setVisible(len(events) > 1)
        # Classes that are fitted together have no one sigmoid.
        self.tabs.setTabVisible(SIGMOID, not problem.layout.kind.is_joint)
        names, layout = problem.weight_names, problem.layout
        if names != self._names:
            self._names = names
            firsts = (problem.encoder.groups.get(name, [0])[:1] for name in leading)
            places = [layout.places_of(layout.runs[0], terms)[0] for terms in firsts]
            across, up = [0, *places][-2:]
            self._across.present(dict(enumerate(names)), across)
            self._up.present(dict(enumerate(names)), up)

    def draw(self, tracks: Sequence[NamedTrack], moment: float, model: Model, rows: Points) -> None:
        """`tracks` are those of the chosen class, with the one in focus first."""
        view = self.tabs.currentIndex()
        if view == WEIGHTS:
            self.weights.draw(tracks[0].track, self._names, moment)
        elif view == SIGMOID:
            self.sigmoid.draw(model, self.equation.value, rows)
        else:
            self._draw_surface(tracks, moment)

    def _draw_surface(self, tracks: Sequence[NamedTrack], moment: float) -> None:
        assert self._problem is not None
        across, up = self._across.value, self._up.value
        if across == up:
            up = (across + 1) % len(self._names)
            self._up.present(dict(enumerate(self._names)), up)
        leader = tracks[0].track.class_run
        wanted = leader, (across, up), leader.run.reason
        # A racer that has blown up would shrink all the others to a dot.
        framed = [
            tracks[0].track,
            *(t.track for t in tracks[1:] if not t.track.class_run.has_failed),
        ]
        surface, mapped_for = self._mapped or (None, None)
        is_enough = surface is not None and mapped_for == wanted and surface.holds(framed)
        if not is_enough and not self._mapper.is_busy:
            job = survey_surface(self._problem, framed, (across, up))
            self._mapper.start(job, lambda found: self._keep(found, wanted))
        if surface is not None:
            self.surface.draw(tracks, moment)

    def _keep(self, surface: Surface, wanted: object) -> None:
        self._mapped = surface, wanted
        self.surface.lay_out(surface, self._names)
        self._redraw()

"""The live plots. Every one of them follows the playback bar."""

from collections.abc import Callable

from msgspec import structs
from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt

from logit_desktop.analysis import wording
from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.attempt import Attempt
from logit_desktop.analysis.race import racer_names, standings
from logit_desktop.analysis.recording import Measure, Recording
from logit_desktop.gui.pages.page import Page
from logit_desktop.gui.pages.training_boundaries import BoundaryPair
from logit_desktop.gui.pages.training_inside import SURFACE, WEIGHTS, InsideViews
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import (
    button,
    column,
    divided,
    holding,
    label,
    paint_later,
    paragraph,
    row,
)
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.gui.widgets.playback import PlaybackBar
from logit_desktop.gui.widgets.table_card import ResultView
from logit_desktop.plots.cost_history import CostHistoryPlot
from logit_desktop.plots.tracks import NamedTrack

MEASURES = {Measure.STEPS: "steps", Measure.PASSES: "passes", Measure.SECONDS: "seconds"}
HEIGHTS = {False: "Cost", True: "Log distance from the optimum"}
ALL, LEARNING, BOUNDARY = "All plots", "Cost and weights", "Boundary"
PLOTS_TIP = "Fewer plots are larger, which helps on a projector."
# A run that ends sooner than this was too fast to see.
TOO_FAST_MS = 700
MOST_RACERS_IN_VIEW = 6
# Figures that change more often than this cannot be read anyway.
FRAMES_PER_TABLE = 15


class TrainingPage(Page):
    invitation = "Press Train to watch the model learn."

    def __init__(self, session: Session, show_results: Callable[[], object]) -> None:
        super().__init__(session)
        self._attempts: tuple[Attempt, ...] = ()
        self._recording: Recording | None = None
        self._names: list[str] = []
        self._is_live = self._axes_are_informed = False
        self._frames_drawn = 0
        self._seen_for = QElapsedTimer()
        self._is_arranged = False

        self._headline = paragraph(bold=True)
        self._to_results = button("See the results", show_results, "link")
        self.costs = CostHistoryPlot()
        self._height = Choice("Up the cost plot", lambda _: self._draw())
        self._measure = Choice("Along the cost plot", lambda _: self._record())
        scales = row((self._height, 2), label("by"), (self._measure, 1), spacing=6)
        self.inside = InsideViews(self._draw)
        history = column((self.costs, 1), scales, spacing=4)
        self._left = divided(Qt.Orientation.Vertical, (history, 1), (self.inside, 1))

        self.boundaries = BoundaryPair(self._lay_out)
        self.standings = ResultView(MOST_RACERS_IN_VIEW)
        self.standings.setSelectionMode(ResultView.SelectionMode.SingleSelection)
        self.standings.selectionModel().currentRowChanged.connect(lambda *_: self._follow_racer())
        self._adopt = button("Use This Model", self._adopt_racer, tip="Make it the current model.")
        self._race_card = holding(column(self.standings, margin=3), "card")
        self._beside = column((self.boundaries, 1), self._race_card, spacing=4)
        self._right = holding(self._beside)

        self.playback = PlaybackBar()
        self.playback.moved.connect(self._draw)
        self._plots = Choice("Plots", self._arrange, PLOTS_TIP)
        self._plots.setMinimumContentsLength(len(LEARNING) - 4)
        top = row((self._headline, 1), self._to_results, self._adopt, self._plots)
        plots = divided(Qt.Orientation.Horizontal, (self._left, 4), (self._right, 6))
        self._beneath = column((plots, 1), spacing=4)
        self.set_content(column(top, (self._beneath, 1), self.playback, spacing=5))
        session.worker.progressed.connect(self._follow_live)
        session.opened.connect(self._start_afresh)

    @property
    def is_out_of_date(self) -> bool:
        return not self.session.attempts_are_current

    def present(self) -> bool:
        session = self.session
        self.forget()
        if not session.attempts:
            return False
        if not self._is_arranged:
            self._arrange_for_lesson()
        is_new, was_live = session.attempts != self._attempts, self._is_live
        self._attempts, self._is_live = session.attempts, session.is_training
        self.playback.setEnabled(not self._is_live)
        self._race_card.setVisible(session.is_race)
        if is_new or (was_live and not self._is_live):
            paint_later(self)
        if is_new:
            self._seen_for.start()
            self._frames_drawn = -1
            self._names = racer_names(self._attempts) if session.is_race else [""]
            self._recording = Recording(self._attempts)
            self._lay_out(draw=False)
        if is_new or was_live:
            self._record(draw=False)
            if not (self._is_live or self._axes_are_informed):
                self._lay_out(draw=False)
            if not self._is_live and self._seen_for.elapsed() < TOO_FAST_MS:
                with QSignalBlocker(self.playback):
                    self.playback.replay()
        self._follow_racer()
        return True

    def _start_afresh(self) -> None:
        self.boundaries.axes.forget()
        self._is_arranged = False

    def forget(self) -> None:
        if self._attempts and self._attempts != self.session.attempts:
            self.playback.pause()
            self._attempts, self._recording = (), None
            self.costs.forget()
            self.inside.forget()

    def _arrange_for_lesson(self) -> None:
        """A lesson's advice is about these plots, and not those that the last one left."""
        work, self._is_arranged = self.session.work, True
        on_surface = bool(work and work.sample and work.sample.is_on_surface)
        self._height.present(HEIGHTS, False)
        self._measure.present(MEASURES, Measure.STEPS)
        self.inside.tabs.setCurrentIndex(SURFACE if on_surface else WEIGHTS)
        self._arrange(LEARNING if on_surface else ALL)

    def _arrange(self, plots: str) -> None:
        self._plots.present({each: each for each in (ALL, LEARNING, BOUNDARY)}, plots)
        is_alone = plots == LEARNING
        self._left.setOrientation(
            Qt.Orientation.Horizontal if is_alone else Qt.Orientation.Vertical
        )
        self._left.setSizes([4000, 6000 if is_alone else 4000])
        (self._beneath if is_alone else self._beside).addWidget(self._race_card)
        self._race_card.setVisible(self.session.is_race)
        self._left.setVisible(plots != BOUNDARY)
        self._right.setVisible(not is_alone)

    @property
    def _focus(self) -> int:
        """The attempt that the boundary and the weights are drawn for."""
        chosen = self.standings.currentIndex().row()
        return chosen if self.session.is_race and 0 <= chosen < len(self._attempts) else 0

    @property
    def _finisher(self) -> Analysis | None:
        session = self.session
        if session.is_race:
            return session.race.analyses[self._focus] if session.race else None
        latest = session.latest
        return latest if latest and self._attempts == (latest.attempt,) else None

    def _lay_out(self, draw: bool = True) -> None:
        assert self._recording is not None
        problem, model = self._attempts[0].problem, self._recording.best_known_model()
        # A run that has only begun cannot tell which predictors matter, unless its optimum can.
        runs = self._attempts[0].class_runs
        self._axes_are_informed = not self._is_live or all(each.optimum for each in runs)
        self.boundaries.lay_out(problem.preparation, model)
        self.inside.lay_out(
            problem, [name for name in self.boundaries.axes.axes_for(model) if name]
        )
        if draw:
            self._draw()

    def _follow_live(self) -> None:
        if self._is_live and self._attempts and self.isVisible():
            assert self._recording is not None
            # A step on a large table outlasts many frames.
            if not self._recording.is_up_to_date:
                self._record()

    def _record(self, draw: bool = True) -> None:
        self._recording = Recording(self._attempts, self._measure.value, self._recording)
        self.playback.show_last_of(2 if self._is_live else len(self._recording.timeline))
        self._frames_drawn += 1
        if self.session.is_race and not (self._is_live and self._frames_drawn % FRAMES_PER_TABLE):
            self._present_standings()
        if draw:
            self._draw()

    def _present_standings(self) -> None:
        self.standings.present(standings(self._attempts, self.session.race))
        if not self.standings.currentIndex().isValid():
            self.standings.selectRow(0)

    def _follow_racer(self) -> None:
        if not self._attempts:
            return
        finisher, current = self._finisher, self.session.analysis
        is_current = bool(finisher and current and finisher.attempt is current.attempt)
        self._to_results.setVisible(is_current)
        self._adopt.setVisible(self.session.is_race and finisher is not None and not is_current)
        if finisher is not None:
            text = wording.headline(current if current and is_current else finisher)
        else:
            text = "Training…" if self._is_live else "Training ended without a model."
        name = self._names[self._focus]
        self._headline.setText(f"{name}: {text}" if name else text)
        self._draw()

    def _adopt_racer(self) -> None:
        if finisher := self._finisher:
            self.session.adopt(finisher)

    def _draw(self) -> None:
        recording, work = self._recording, self.session.work
        if recording is None or work is None:
            return
        moment = recording.end if self._is_live else float(recording.timeline[self.playback.frame])
        self.playback.caption.setText(recording.describe(moment))
        model = recording.model_at(self._focus, moment)
        if self.session.attempts_are_current:
            decision = (self.session.model or work.spec).decision
            model = structs.replace(model, decision=decision)
        equation = self.inside.equation.value
        if self.session.is_race:
            named = enumerate(zip(self._names, recording.tracks, strict=True))
            curves = [NamedTrack(name, at, tracks[equation]) for at, (name, tracks) in named]
            paths = sorted(curves, key=lambda each: each.colour != self._focus)
        else:
            tracks = recording.tracks[0]
            names = [each.class_run.event for each in tracks] if len(tracks) > 1 else [""]
            curves = [NamedTrack(names[at], at, track) for at, track in enumerate(tracks)]
            paths = [curves[equation]]
        self.costs.draw(curves, moment, self._height.value)
        self.inside.draw(paths, moment, model, self.boundaries.points[0])
        self.boundaries.draw(model, self._is_live)

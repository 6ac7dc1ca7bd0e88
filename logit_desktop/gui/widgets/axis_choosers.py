"""Which two predictors a boundary plot runs along."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from logit_desktop.analysis.boundary import leading_predictors
from logit_desktop.gui.widgets.basic import label, row
from logit_desktop.gui.widgets.fields import Choice
from logit_desktop.model.model import Model


class AxisChoosers(QWidget):
    """The model's leading predictors, until the user chooses others."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self._on_change = on_change
        self._across = Choice("Across", lambda name: self._choose(name, self._up.value))
        self._up = Choice("Up", lambda name: self._choose(self._across.value, name))
        self._chosen: tuple[str, str | None] | None = None
        self._shown: tuple[str, str | None] = ("", None)
        self.setLayout(
            row(label("Across"), (self._across, 1), label("Up"), (self._up, 1), spacing=6)
        )

    def forget(self) -> None:
        self._chosen = None

    def axes_for(self, model: Model) -> tuple[str, str | None]:
        """Show the model's predictors, and say which are chosen. Up may be the probability."""
        names = {name: each.shown_name for name, each in model.encoder.by_name.items()}
        is_usable = self._chosen and all(name in names for name in self._chosen if name)
        self._shown = self._chosen if self._chosen and is_usable else leading_predictors(model)
        self._across.present(names, self._shown[0])
        self._up.present({**names, None: "Probability"}, self._shown[1])
        return self._shown

    def _choose(self, across: str, up: str | None) -> None:
        if across == up:
            former_across, former_up = self._shown
            across, up = (former_up, former_across) if former_up else (across, None)
        self._chosen = across, up
        self._on_change()

"""How far a job has come."""

from PySide6.QtWidgets import QProgressBar

from logit_desktop.jobs import Progress

STEPS = 1000


class ProgressBar(QProgressBar):
    def __init__(self, name: str, width: int) -> None:
        super().__init__(textVisible=False)
        self.setAccessibleName(name)
        self.setFixedSize(width, 10)

    def present(self, progress: Progress) -> None:
        # With no range, the bar shows only that something is going on.
        self.setMaximum(0 if progress.fraction is None else STEPS)
        self.setValue(round(STEPS * (progress.fraction or 0)))

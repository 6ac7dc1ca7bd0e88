"""A dialog that ends its workers before it goes."""

from PySide6.QtWidgets import QDialog, QWidget

from logit_desktop.gui.worker import Worker


class WorkingDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)

    def done(self, result: int) -> None:
        for worker in self.findChildren(Worker):
            worker.shut_down()
        super().done(result)

"""The fits made since the table was opened."""

from PySide6.QtCore import QObject

from logit_desktop.gui.session import Session


class FitList(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)

"""What the parts of the set-up column share."""

from PySide6.QtWidgets import QWidget

from logit_desktop.data.table import Table
from logit_desktop.gui.session import Session
from logit_desktop.model.spec import Spec


class Section(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session

    @property
    def table(self) -> Table:
        assert self.session.work is not None
        return self.session.work.table

    @property
    def spec(self) -> Spec:
        assert self.session.work is not None
        return self.session.work.spec

    def present(self) -> None:
        """Show the session's present table and Spec."""
        raise NotImplementedError

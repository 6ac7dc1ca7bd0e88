"""What the pages share: drawing only while in view, and standing back when out of date."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QStackedLayout, QWidget

from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import holding, paint_later, paragraph
from logit_desktop.gui.widgets.figure_menu import offer_pictures
from logit_desktop.gui.worker import spare_libraries
from logit_desktop.plots.style import faded


class _Veil(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), faded(self.palette().window().color(), 130))


class Page(QWidget):
    # What the page says while it has nothing to show.
    invitation = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        spare_libraries()
        self.session = session
        self._placeholder = paragraph(role="muted", scale=1.15)
        self._placeholder.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._placeholder)
        self._content = QWidget()
        self._veil = _Veil(self)
        self._veil.hide()
        session.opened.connect(self.forget)
        session.results_dropped.connect(self.forget)
        session.changed.connect(self.refresh_if_visible)

    def set_content(self, layout: QLayout) -> None:
        self._content = holding(layout)
        self._stack.addWidget(self._content)
        offer_pictures(self._content, self.session.refuse)

    def present(self) -> bool:
        """Draw what the session has for this page, and say whether there was anything."""
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of the fit that was drawn, or a page out of view keeps its design matrix alive."""

    @property
    def is_out_of_date(self) -> bool:
        return self.session.model is None and self.session.latest is not None

    def refresh_if_visible(self) -> None:
        if not self.isVisible():
            return
        has_content = self.present()
        self._placeholder.setText("Training…" if self.session.is_training else self.invitation)
        self._stack.setCurrentWidget(self._content if has_content else self._placeholder)
        # Disabled too, so that nothing out of date can be copied or saved.
        is_veiled = has_content and self.is_out_of_date
        self._content.setEnabled(not is_veiled)
        self._veil.setVisible(is_veiled)
        self._veil.raise_()

    def showEvent(self, event: QShowEvent) -> None:
        paint_later(self)
        self.refresh_if_visible()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.setGeometry(self.rect())

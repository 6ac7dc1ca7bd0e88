"""The one strip for every finding, refusal and remedy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton

from logit_desktop.gui.widgets.basic import (
    Part,
    Scrolling,
    button,
    clear,
    column,
    holding,
    paragraph,
    row,
)
from logit_desktop.gui.widgets.sign import Sign
from logit_desktop.messages import Notice
from logit_desktop.plots.style import shortened

SHOWN_FOLDED = 2
TALLEST = 200


@dataclass(frozen=True)
class Button:
    text: str
    action: Callable[[], object] = field(compare=False)


@dataclass(frozen=True)
class Alert:
    notice: Notice
    buttons: tuple[Button, ...] = ()
    # Those that must stay in view for as long as they hold have none.
    dismiss: Callable[[], object] | None = field(default=None, compare=False)


class NoticeStrip(Scrolling):
    def __init__(self) -> None:
        rows = column(spacing=4)
        super().__init__(holding(rows))
        self._rows = rows
        self.setAccessibleName("Notices")
        self.alerts: list[Alert] = []
        self._is_unfolded = False
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def present(self, alerts: Sequence[Alert]) -> None:
        if list(alerts) != self.alerts:
            self.alerts = list(alerts)
            self._build()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(
            self.width(), min(max(self._rows.totalHeightForWidth(self.width()), 0), TALLEST)
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _build(self) -> None:
        clear(self._rows)
        shown = self.alerts if self._is_unfolded else self._folded()
        for alert in shown:
            has_toggle = alert is shown[-1] and len(self.alerts) > SHOWN_FOLDED
            frame = holding(row(*self._parts(alert, has_toggle), spacing=6), alert.notice.severity)
            frame.setContentsMargins(8, 3, 3, 3)
            self._rows.addWidget(frame)
            frame.show()
        self.setVisible(bool(shown))
        bars = Qt.ScrollBarPolicy
        may_scroll = self._is_unfolded and self.sizeHint().height() == TALLEST
        self.setVerticalScrollBarPolicy(
            bars.ScrollBarAlwaysOn if may_scroll else bars.ScrollBarAlwaysOff
        )
        self.updateGeometry()

    def _folded(self) -> list[Alert]:
        """A lesson's advice is the least urgent, and yet is what the lesson is opened for."""
        lessons = [alert for alert in self.alerts[SHOWN_FOLDED:] if alert.notice.code == "lesson"]
        return self.alerts[: SHOWN_FOLDED - len(lessons)] + lessons

    def _parts(self, alert: Alert, has_toggle: bool) -> list[Part]:
        parts: list[Part] = [
            Sign(alert.notice.severity),
            (paragraph(alert.notice.message), 1),
        ]
        parts += [button(shortened(b.text, 34), b.action, tip=b.text) for b in alert.buttons]
        if has_toggle:
            text = "Show fewer" if self._is_unfolded else f"{len(self.alerts) - SHOWN_FOLDED} more"
            parts.append(button(text, self._toggle, "link"))
        if alert.dismiss:
            close = QToolButton(autoRaise=True)
            close.setText("✕")
            close.setAccessibleName("Dismiss")
            close.setToolTip("Dismiss")
            dismiss = alert.dismiss
            close.clicked.connect(lambda: dismiss())
            parts.append(close)
        return parts

    def _toggle(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self._build()

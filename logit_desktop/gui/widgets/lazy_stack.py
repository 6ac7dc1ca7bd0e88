"""Views behind tabs, each built when it is first wanted."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QStackedWidget, QWidget


class LazyStack(QStackedWidget):
    def __init__(self, makers: Mapping[Any, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._makers = makers
        self._views: dict[Any, QWidget] = {}

    def view(self, name: Any) -> Any:
        if name not in self._views:
            self._views[name] = self._makers[name]()
            self.addWidget(self._views[name])
        return self._views[name]

    def discard(self) -> None:
        """Let go of the views, and so of what they show. Each is built anew when wanted."""
        while self._views:
            self.removeWidget(view := self._views.popitem()[1])
            view.deleteLater()

    def bring_forward(self, name: Any) -> Any:
        self.setCurrentWidget(view := self.view(name))
        return view

"""A short list of things that the user added, each with a button that takes it away."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from logit_desktop.gui.widgets.basic import button, clear, column, paragraph, row


class RemovableList(QWidget):
    def __init__(self, remove: Callable[[Any], object]) -> None:
        super().__init__()
        self._remove = remove
        self._entries: Mapping[Any, str] = {}
        self._rows = column(spacing=0)
        self.setLayout(self._rows)
        self.hide()

    def present(self, entries: Mapping[Any, str]) -> None:
        if entries == self._entries:
            return
        self._entries = entries
        clear(self._rows)
        for entry, text in entries.items():
            remove = button("✕", partial(self._remove, entry), "link", "Remove")
            remove.setAccessibleName(f"Remove {text}")
            self._rows.addLayout(row((paragraph(text), 1), remove))
        self.setVisible(bool(entries))

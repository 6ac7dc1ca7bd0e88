"""Looking into a layout without leaving Python objects behind for its items.

PySide keeps such an object after Qt has freed the item, and hands it out in place of whatever is
made at that address next: a table's viewport then turns out to be a layout item.
"""

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget
from shiboken6 import Shiboken


def parts_of(layout: QLayout) -> list[QWidget | QLayout]:
    parts: list[QWidget | QLayout] = []
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if part := item.widget() or item.layout():
            parts.append(part)
        if not isinstance(item, QLayout):
            Shiboken.invalidate(item)
    return parts


def keep_rows(form: QFormLayout, count: int) -> None:
    """Delete the other rows. Any objects that were made for their items are let go of first."""
    parts_of(form)
    while form.rowCount() > count:
        form.removeRow(count)

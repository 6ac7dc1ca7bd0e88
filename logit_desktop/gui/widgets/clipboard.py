"""Tables onto the clipboard, so that Word and Excel take them as tables."""

import csv
import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from logit_desktop.data.formulas import defused
from logit_desktop.plots.style import as_html


class Clipping(NamedTuple):
    text: str
    html: str

    def put_on_clipboard(self) -> None:
        content = QMimeData()
        content.setText(self.text)
        content.setHtml(self.html)
        QApplication.clipboard().setMimeData(content)


def copy_table(rows: Sequence[Sequence[str]], has_header: bool = True, note: str = "") -> None:
    clipping_of(rows, has_header, note).put_on_clipboard()


def clipping_of(rows: Sequence[Sequence[str]], has_header: bool = True, note: str = "") -> Clipping:
    """Touches no widget, so a worker may make it."""
    # A spreadsheet reads only the keyboard's minus sign as part of a number.
    cells = [[defused(cell.replace("−", "-")) for cell in row] for row in rows]
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    # Row by row, which gives the window its turns.
    for row in cells:
        writer.writerow(row)
    tags = ["th" if has_header else "td"] + ["td"] * (len(cells) - 1)
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{as_html(cell)}</{tag}>' for cell in row)}</tr>"
        for tag, row in zip(tags, cells, strict=True)
    )
    return Clipping(
        text.getvalue(),
        '<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="3">'
        f"{body}</table>{f'<p>{as_html(defused(note))}</p>' if note else ''}",
    )


def add_action(
    widget: QWidget,
    text: str,
    action: Callable[[], object],
    keys: QKeySequence.StandardKey | None = None,
) -> QAction:
    """An entry in the widget's right-click menu, whose keys work while it has the focus."""
    made = QAction(text, widget)
    if keys is not None:
        made.setShortcuts(keys)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    made.triggered.connect(lambda: action())
    widget.addAction(made)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    return made

"""Tables onto the clipboard, so that Word and Excel take them as tables."""

import csv
import io
from collections.abc import Callable, Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from logit_desktop.data.formulas import defused
from logit_desktop.plots.style import escape


def copy_table(rows: Sequence[Sequence[str]], has_header: bool = True, note: str = "") -> None:
    # A spreadsheet reads only the keyboard's minus sign as part of a number.
    cells = [[defused(cell.replace("−", "-")) for cell in row] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(cells)
    tags = ["th" if has_header else "td"] + ["td"] * (len(cells) - 1)
    body = "".join(
        f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in row)}</tr>"
        for tag, row in zip(tags, cells, strict=True)
    )
    content = QMimeData()
    content.setText(text.getvalue())
    content.setHtml(
        '<meta charset="utf-8"><table border="1" cellspacing="0" cellpadding="3">'
        f"{body}</table>{f'<p>{escape(defused(note))}</p>' if note else ''}"
    )
    QApplication.clipboard().setMimeData(content)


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

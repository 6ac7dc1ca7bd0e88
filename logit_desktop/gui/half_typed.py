"""A shortcut does not move the focus, which is what puts a typed cell or field in force."""

from PySide6.QtWidgets import QAbstractItemView, QWidget

from logit_desktop.gui.session import Session


def finish_typing(session: Session) -> bool:
    """False if a field holds something that was refused."""
    window = session.parent()
    if session.work is None or not isinstance(window, QWidget):
        return True
    from logit_desktop.gui.widgets.fields import commit_fields  # numpy is slow to import

    holder: QWidget | None = window.focusWidget()
    while holder and (holder := holder.parentWidget()):
        if isinstance(holder, QAbstractItemView):
            holder.setFocus()
    return commit_fields(window)

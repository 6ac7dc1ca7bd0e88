"""Copy and Save for every plot."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from logit_desktop.gui.dialogs.asking import ask_to_save
from logit_desktop.gui.widgets.clipboard import add_action
from logit_desktop.messages import Notice
from logit_desktop.plots.picture import Picture


def offer_pictures(parent: QWidget, on_refusal: Callable[[Notice], object]) -> None:
    for figure in parent.findChildren(Picture):
        figure.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        add_action(figure, "&Copy Picture", partial(_copy, figure), QKeySequence.StandardKey.Copy)
        add_action(figure, "&Save Picture…", partial(_save, figure, on_refusal))


def _copy(figure: Picture) -> None:
    QApplication.clipboard().setImage(figure.picture().toImage())


def _save(figure: Picture, on_refusal: Callable[[Notice], object]) -> None:
    name, kinds = f"{figure.accessibleName()}.png", ["PNG picture (*.png)"]
    ask_to_save(figure, "Save Picture", name, kinds, figure.save_picture, on_refusal)

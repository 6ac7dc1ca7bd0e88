"""Figures, one to a file. They draw what they are given and compute nothing."""

# Before pyqtgraph, which takes whichever Qt binding is already loaded.
import PySide6.QtCore  # noqa: F401

"""Light and dark colours, following the system unless the user says otherwise."""

from dataclasses import asdict, dataclass

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    paper: str
    stripe: str
    button: str
    line: str
    ink: str
    muted: str
    faint: str
    accent: str
    link: str
    selection: str
    info: str
    warning: str
    error: str
    warning_ink: str
    error_ink: str


LIGHT = Colours(
    window="#f2f4f7",
    paper="#ffffff",
    stripe="#f7f8fa",
    button="#fbfcfd",
    line="#d5d9e0",
    ink="#1c2330",
    muted="#5d6675",
    faint="#9aa1ad",
    accent="#1f66d1",
    link="#1a5cbf",
    selection="#cfe0fa",
    info="#e4eefc",
    warning="#fdf1d3",
    error="#fce3e1",
    warning_ink="#8a5600",
    error_ink="#b3261e",
)
DARK = Colours(
    window="#1b1e24",
    paper="#252931",
    stripe="#2a2f38",
    button="#353b46",
    line="#414855",
    ink="#e6e9ee",
    muted="#a3acba",
    faint="#6b7380",
    accent="#2f6fd6",
    link="#85b4ff",
    selection="#334a6e",
    info="#22344f",
    warning="#473a1a",
    error="#4d2626",
    warning_ink="#f0bd5c",
    error_ink="#ff9d94",
)
CHOICES = {"system": "Follow the &System", "light": "&Light", "dark": "&Dark"}

_SHEET = """
QFrame[role=card] {{ background: {paper}; border: 1px solid {line}; border-radius: 6px; }}
QFrame[role=card]:focus {{ border-color: {accent}; }}
QFrame[role=info] {{ background: {info}; border-radius: 5px; }}
QFrame[role=warning] {{ background: {warning}; border-radius: 5px; }}
QFrame[role=error] {{ background: {error}; border-radius: 5px; }}
QLabel[role=muted] {{ color: {muted}; }}
QLabel[role=caution] {{ color: {warning_ink}; }}
QLabel[role=problem] {{ color: {error_ink}; }}
QPushButton[role=primary] {{
    background: {accent}; color: white; font-weight: bold;
    border: 2px solid {accent}; border-radius: 5px; padding: 6px 14px;
}}
QPushButton[role=primary]:hover, QPushButton[role=primary]:focus {{ border-color: {link}; }}
QPushButton[role=primary]:focus {{ border-color: {ink}; }}
QPushButton[role=primary]:disabled {{ background: {line}; border-color: {line}; color: {muted}; }}
QPushButton[role=link] {{
    color: {link}; border: 1px solid transparent; border-radius: 3px;
    padding: 2px 3px; text-align: left; background: transparent;
}}
QPushButton[role=link]:hover {{ text-decoration: underline; }}
QPushButton[role=link]:focus {{ border-color: {link}; }}
QPushButton[role=link]:disabled {{ color: {faint}; }}
QPushButton[role=tile] {{ background: {paper}; border: 1px solid {line}; border-radius: 6px; }}
QPushButton[role=tile]:hover, QPushButton[role=tile]:focus {{ border-color: {link}; }}
QTabBar::tab {{
    color: {muted}; background: transparent; padding: 6px 14px;
    border-bottom: 2px solid transparent;
}}
QTabBar[role=small]::tab {{ padding: 3px 8px; }}
QTabBar::tab:selected {{ color: {ink}; border-bottom-color: {link}; }}
QTabBar::tab:hover {{ color: {ink}; }}
QTabBar::tab:focus {{ background: {info}; }}
QHeaderView {{ background: {paper}; qproperty-textElideMode: ElideMiddle; }}
ResultView QHeaderView {{ qproperty-textElideMode: ElideNone; }}
QHeaderView::section {{
    background: {paper}; color: {muted}; padding: 3px 6px;
    border: none; border-bottom: 1px solid {line};
}}
QHeaderView::section:vertical {{ border-bottom: none; border-right: 1px solid {line}; }}
QTableCornerButton::section {{ background: {paper}; border: none; }}
QTableView {{ gridline-color: {window}; }}
QTableView, QTreeView {{ selection-background-color: {selection}; selection-color: {ink}; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox QAbstractItemView {{
    border: 1px solid {faint}; selection-background-color: {accent}; selection-color: white;
}}
QComboBox QAbstractItemView::item {{ padding: 3px 2px; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QStatusBar::item {{ border: none; }}
QToolTip {{ background: {paper}; color: {ink}; border: 1px solid {line}; padding: 3px; }}
"""


# Fusion outlines a control in a darker shade of the window, which a dark window swallows.
_DARK_OUTLINES = """
QLineEdit {{ border: 1px solid {faint}; border-radius: 3px; padding: 2px; background: {paper}; }}
QLineEdit:focus {{ border-color: {link}; }}
QSpinBox {{ background-color: {button}; }}
QSpinBox QLineEdit, QAbstractItemView QLineEdit {{ border: none; padding: 0; }}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked,
QAbstractItemView::indicator:unchecked {{
    width: 11px; height: 11px; border: 1px solid {muted}; border-radius: 2px; margin: 0 1px 0 0;
}}
QRadioButton::indicator:unchecked {{ border-radius: 6px; }}
"""


def chosen() -> str:
    choice = str(QSettings().value("theme"))
    return choice if choice in CHOICES else "system"


def choose(choice: str) -> None:
    QSettings().setValue("theme", choice)
    apply_theme()


def colours() -> Colours:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


def apply_theme() -> None:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    theme = {"light": LIGHT, "dark": DARK}.get(chosen(), DARK if system_is_dark else LIGHT)
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.button), QColor(theme.window))
    for part, colour in {
        role.Base: theme.paper,
        role.AlternateBase: theme.stripe,
        role.PlaceholderText: theme.muted,
        role.Highlight: theme.accent,
        role.Accent: theme.accent,
        role.HighlightedText: "#ffffff",
        role.Link: theme.link,
    }.items():
        palette.setColor(part, QColor(colour))
    for part in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(part, QColor(theme.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, part, QColor(theme.faint))
    app.setPalette(palette)
    sheet = _SHEET + _DARK_OUTLINES if theme is DARK else _SHEET
    app.setStyleSheet(sheet.format(**asdict(theme)))

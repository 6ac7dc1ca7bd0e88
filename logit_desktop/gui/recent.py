"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QSettings

MOST_RECENT = 8


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], type=list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:MOST_RECENT])


def forget_all() -> None:
    QSettings().remove("recent")

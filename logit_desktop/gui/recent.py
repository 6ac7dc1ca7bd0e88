"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings

MOST_RECENT = 8


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], type=list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    # Settings go to the disk as they are deleted, which should not add to showing the file.
    settings = QSettings(QCoreApplication.instance())
    settings.setValue("recent", [str(each) for each in paths][:MOST_RECENT])
    settings.deleteLater()


def forget_all() -> None:
    QSettings().remove("recent")

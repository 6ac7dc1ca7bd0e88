"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QSettings, QTimer

MOST_RECENT = 8
WRITE_LATER_MS = 500


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], type=list)
    return [Path(name) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    settings = QSettings(QCoreApplication.instance())
    settings.setValue("recent", [str(each) for each in paths][:MOST_RECENT])
    # Qt would go to the disk at once, while the file is being shown. It also does on deletion.
    QCoreApplication.removePostedEvents(settings)
    QTimer.singleShot(WRITE_LATER_MS, settings, settings.deleteLater)


def forget_all() -> None:
    QSettings().remove("recent")

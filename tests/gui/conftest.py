import pytest
import shiboken6
from PySide6.QtCore import QSettings, QThread

from logit_desktop.gui.app import configure
from logit_desktop.gui.window import MainWindow
from tests.gui.user import User


@pytest.fixture(scope="session")
def app(qapp, tmp_path_factory):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    configure(qapp)
    yield qapp
    # Qt frees what is on the clipboard after Python has gone.
    qapp.clipboard().clear()


@pytest.fixture
def start(app, qtbot):
    """Start the app, as often as a test likes. No thread may outlive a closed window."""
    QSettings().clear()
    users = []

    def start_app(recovery_folder=None):
        users.append(User(MainWindow(recovery_folder), qtbot))
        return users[-1]

    yield start_app
    for user in users:
        user.quit()
        assert not any(each.isRunning() for each in user.window.findChildren(QThread))
        shiboken6.delete(user.window)


@pytest.fixture
def user(start):
    return start()

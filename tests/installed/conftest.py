import shutil

import pytest

from resources.packages.product import BUILD, THIS_SYSTEM
from tests.installed.desktop import new_desktop
from tests.installed.systems import with_pip
from tests.installed.systems.debian import Debian
from tests.installed.systems.macos import MacOS
from tests.installed.systems.windows import Windows, Wine


def pytest_addoption(parser):
    parser.addoption("--kind", required=True, help="the kind of install, as for check-installs")


@pytest.fixture(scope="session")
def desktop(request, tmp_path_factory):
    if THIS_SYSTEM != "linux":
        pytest.skip("the window is worked through X11")
    album = BUILD / "screenshots" / request.config.getoption("--kind")
    with new_desktop(tmp_path_factory.mktemp("desktop"), album) as desktop:
        yield desktop


@pytest.fixture(scope="session")
def system(request, tmp_path_factory):
    kind, folder = request.config.getoption("--kind"), tmp_path_factory.mktemp("system")
    request.addfinalizer(lambda: shutil.rmtree(folder, ignore_errors=True))
    if kind != "windows":
        others = {
            "wheel": with_pip.from_wheel,
            "git": with_pip.from_git,
            "linux": Debian,
            "macos": MacOS,
        }
        return others[kind](folder)
    if THIS_SYSTEM == "windows":
        windows = Windows()
    else:
        windows = Wine(folder, request.getfixturevalue("desktop"))
        request.addfinalizer(windows.shut_down)
    windows.install()
    return windows


@pytest.fixture
def installed(system, tmp_path):
    return system.new_user(tmp_path)

from pathlib import Path

import pytest

from tests.installed.installation import Installation


def pytest_addoption(parser):
    parser.addoption("--logit", type=Path, help="the installed command line")
    parser.addoption("--logit-desktop", type=Path, help="the installed window program")


@pytest.fixture
def installed(request, tmp_path):
    programs = [request.config.getoption(name) for name in ("--logit", "--logit-desktop")]
    if not all(programs):
        pytest.exit("Name the programs to check: --logit=PATH --logit-desktop=PATH", returncode=4)
    return Installation(*(path.absolute() for path in programs), tmp_path / "Études 数据")

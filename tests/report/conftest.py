import os
import shutil

import pytest

from tests.report.calculator_user import CalculatorUser


@pytest.fixture(scope="session")
def tab():
    """One tab of one real browser, since starting either is slow. It is as small as a phone."""
    program = shutil.which("chromium")
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The calculator is tested in Chromium, and there is no `chromium` on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        # Imitating a graphics card would slow every keystroke.
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser.new_page(offline=True, viewport={"width": 360, "height": 640})
        browser.close()


@pytest.fixture
def calculator(tab, tmp_path):
    """Whatever a test does, the page must ask for nothing but itself, and meet no error."""
    user, requests, errors = CalculatorUser(tab, tmp_path), [], []
    listeners = {
        "request": lambda request: requests.append(request.url),
        "pageerror": lambda error: errors.append(error),
        # Where the security policy's refusals are reported.
        "console": lambda message: errors.append(message.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield user
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert (requests, errors) == ([path.as_uri() for path in user.opened], [])

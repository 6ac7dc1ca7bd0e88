import subprocess

from resources.packages.macos import IDENTIFIER
from resources.packages.programs import output_of, run
from tests.installed.installation import wait_for
from tests.reference import data_file


def test_the_finder_opens_a_model_in_the_app(system, installed):
    data = installed.copy_in(data_file("pima_train"))
    installed.fit(data, "--outcome", "diabetes", "--save", "finder.logit")
    with subprocess.Popen(["open", "-W", "-a", system.app, installed.folder / "finder.logit"]):
        try:
            settings = ("defaults", "read", "com.logit-desktop.logit-desktop")
            wait_for("the recent file", lambda: "finder.logit" in output_of(*settings))
        finally:
            run("osascript", "-e", f'quit app id "{IDENTIFIER}"')
    assert not installed.error_log.exists()

"""The app, dragged out of its disk image."""

from pathlib import Path

from resources.packages.product import MACOS_IMAGE, NAME, PROGRAM
from resources.packages.programs import run
from tests.installed.installation import Installation, new_folder


class MacOS:
    def __init__(self, folder):
        image, self.app = folder / "image", folder / f"{NAME}.app"
        self.libraries = self.app / "Contents" / "Resources"
        run("hdiutil", "attach", "-nobrowse", "-mountpoint", image, MACOS_IMAGE)
        run("ditto", image / self.app.name, self.app)
        run("hdiutil", "detach", image)

    def new_user(self, home):
        environment = {"HOME": str(home), "LANG": "en_US.UTF-8", "PATH": str(home)}
        # macOS finds this folder from the account, and not from HOME.
        log = Path.home() / "Library" / "Application Support" / PROGRAM / PROGRAM / "errors.log"
        return Installation(self.app / "Contents" / "MacOS", new_folder(home), environment, log)

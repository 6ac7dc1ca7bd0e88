"""The Windows installer, under Wine or on Windows itself."""

import os
import shutil
import struct
import subprocess
from pathlib import Path

from resources.packages import wine
from resources.packages.product import NAME, PROGRAM, WINDOWS_INSTALLER
from tests.installed.desktop import SCALE
from tests.installed.installation import PATIENCE_SECONDS, Installation, new_folder

DESKTOP = r"HKEY_CURRENT_USER\Control Panel\Desktop"
SETTINGS = rf"HKCU\Software\{PROGRAM}"


class Windows:
    """This installs for whoever runs it, and clears their settings, so use a spare machine."""

    launcher, drive = (), ""

    def __init__(self):
        self.environment = os.environ | {"PATH": rf"{os.environ['SYSTEMROOT']}\System32"}
        self.use_profile(Path.home())

    def use_profile(self, profile):
        self.local = profile / "AppData" / "Local"
        self.programs = self.local / "Programs" / NAME
        self.libraries = self.programs / "_internal"
        self.shortcut = (
            profile / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
        )

    def run(self, *command):
        return subprocess.run(
            [*self.launcher, *command],
            env=self.environment,
            input="",
            capture_output=True,
            errors="replace",
            timeout=5 * PATIENCE_SECONDS,
        )

    def install(self, installer=WINDOWS_INSTALLER):
        assert self.run(installer, "/S").returncode == 0

    def registry(self, key):
        """The values under the key, as text, or nothing if there is no such key."""
        done = self.run("reg", "query", key, "/s")
        return done.stdout if done.returncode == 0 else ""

    def new_user(self, scratch, programs=None):
        self.run("reg", "delete", SETTINGS, "/f")
        shutil.rmtree(self.local / PROGRAM, ignore_errors=True)
        log, folder = self.local / PROGRAM / PROGRAM / "errors.log", new_folder(scratch)
        # The file dialogs start where the user last saved.
        last_folder = f"{self.drive}{folder.as_posix()}"
        self.run("reg", "add", rf"{SETTINGS}\{PROGRAM}", "/v", "folder", "/d", last_folder)
        return Installation(
            programs or self.programs, folder, self.environment, log, self.launcher, ".exe"
        )


class Wine(Windows):
    launcher, drive = ("wine",), "Z:"

    def __init__(self, folder, desktop):
        prefix = folder / "wine"
        wine.make_windows(prefix)
        self.environment = desktop.environment | wine.environment(prefix)
        (profile,) = (each for each in prefix.glob("drive_c/users/*") if each.name != "Public")
        self.use_profile(profile)
        self._look_like_windows(folder / "display.reg")
        # Started by a check's program, Wine's services would keep its pipes open.
        self._quietly("wineserver", "--persistent")
        self._quietly("wine", "wineboot")

    def shut_down(self):
        self._quietly("wineserver", "--kill")

    def _look_like_windows(self, file):
        """At the scale that text is recognized at, and in a font that Qt can find."""
        height, weight = -12, 400
        font = struct.pack("<5l8x64s", height, 0, 0, 0, weight, "DejaVu Sans".encode("utf-16-le"))
        file.write_text(
            "REGEDIT4\n"
            f'[{DESKTOP}]\n"LogPixels"=dword:{96 * SCALE:08x}\n'
            f'[{DESKTOP}\\WindowMetrics]\n"MessageFont"=hex:{font.hex(",")}\n'
            f'"MenuFont"=hex:{font.hex(",")}\n'
        )
        self._quietly("wine", "reg", "import", file)
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command):
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(
            command, env=self.environment, timeout=PATIENCE_SECONDS, check=True, **nowhere
        )

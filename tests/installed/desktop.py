"""A private X display, worked by keyboard and read by character recognition."""

import os
import subprocess
from contextlib import ExitStack, contextmanager

from tests.installed.installation import PATIENCE_SECONDS, wait_for

# Text is drawn at twice the usual size, at which it is recognized reliably.
SCALE = 2
SCREEN = f"{1366 * SCALE}x{900 * SCALE}x24"


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, stdin=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def new_desktop(folder, album):
    with ExitStack() as stack:
        # Xvfb picks a free display, and prints its number once it is ready.
        xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", SCREEN]
        server = stack.enter_context(running(xvfb, stdout=subprocess.PIPE, text=True))
        desktop = Desktop(f":{int(server.stdout.readline())}", folder, album)
        # Without a window manager, no window is given the keyboard.
        ready = folder / "ready"
        manager = ["openbox", "--sm-disable", "--startup", f"touch {ready.name}"]
        stack.enter_context(running(manager, cwd=folder, env=desktop.environment))
        desktop.wait_for("the window manager", ready.exists)
        yield desktop


class Desktop:
    def __init__(self, display, folder, album):
        self.screenshot, self.album = folder / "screen.png", album
        self.for_programs = {"DISPLAY": display, "QT_SCALE_FACTOR": str(SCALE)}
        self.environment = {
            "DISPLAY": display,
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "OMP_THREAD_LIMIT": "1",
            "PATH": os.environ["PATH"],
        }

    def press(self, *keys):
        self._run("xdotool", "key", *keys)

    def type(self, text):
        self._run("xdotool", "type", "--", text)

    def title(self):
        """That of the window which has the keyboard."""
        title = self._run("xdotool", "getwindowfocus", "getwindowname", check=False).strip()
        return "" if title == "Openbox" else title

    def text(self):
        self._capture(self.screenshot)
        return self._run("tesseract", self.screenshot, "-", "--psm", "11")

    def activate(self, title):
        def is_active():
            find = ("search", "--onlyvisible", "--name", title)
            self._run("xdotool", *find, "windowactivate", check=False)
            return title in self.title()

        self.wait_for(f"the keyboard to go to {title!r}", is_active)

    def has_window(self, program):
        return bool(
            self._run("xdotool", "search", "--onlyvisible", "--class", program, check=False)
        )

    def photograph(self, name):
        """For a person to look at afterwards."""
        self.album.mkdir(parents=True, exist_ok=True)
        self._capture(self.album / f"{name}.png")

    def wait_for_title(self, title):
        self.wait_for(f"the title {title!r}", lambda: title in self.title())

    def wait_for_text(self, *phrases):
        def is_shown():
            # Spaces are what recognition is least sure of.
            shown = "".join(self.text().split())
            return all("".join(phrase.split()) in shown for phrase in phrases)

        self.wait_for(f"the text {phrases}", is_shown)

    def wait_for(self, what, condition):
        try:
            wait_for(what, condition)
        except AssertionError as error:
            self.photograph("gave-up")
            error.add_note(f"{self.album / 'gave-up.png'} shows: {' '.join(self.text().split())}")
            raise

    def _capture(self, file):
        self._run("import", "-silent", "-window", "root", "-quality", "10", file)

    def _run(self, *command, check=True):
        return subprocess.run(
            command,
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            check=check,
        ).stdout

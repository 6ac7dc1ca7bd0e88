"""The packages' sizes, and how soon the packaged app paints its window beside Orange 3.

Run `python -m benchmarks.packages` on Linux with Xvfb, after `python run.py build` and
`python run.py build windows`. The first run installs Orange into build/orange.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from resources.packages import product
from resources.packages.programs import uv

DOWNLOAD_MB, INSTALL_MB, SHARE_OF_ORANGE = 120, 450, 0.5
PACKAGES = {
    product.WINDOWS_INSTALLER: "windows",
    product.WINDOWS_ZIP: "windows",
    product.DEB: "linux",
    product.LINUX_ARCHIVE: "linux",
}
ROUNDS = 5
WIDTH, HEIGHT = 1280, 720
# An empty screen, or a window that is only mapped, has a shade or two. Smoothed text has many.
SHADES_WHEN_PAINTED = 16
PATIENCE_SECONDS = 60
# Orange would look for updates and news as it starts.
OFFLINE = ("unshare", "--net", "--map-root-user")


def megabytes(path: Path) -> float:
    return sum(each.lstat().st_size for each in (path, *path.rglob("*"))) / 1e6


def orange() -> list[object]:
    """Without its splash screen and welcome dialog, so that its own window is what is timed."""
    folder = product.BUILD / "orange"
    if not (folder / "bin" / "orange-canvas").exists():
        uv("venv", "--allow-existing", "--python", sys.executable, folder)
        wanted = ("Orange3", "PyQt6", "PyQt6-WebEngine")
        uv("pip", "install", "--compile-bytecode", "--python", folder, *wanted)
    return [folder / "bin" / "orange-canvas", "--no-splash", "--no-welcome"]


@contextmanager
def screen(folder: Path) -> Iterator[tuple[str, Callable[[], bool]]]:
    """A display, and a look straight into its memory for whether anything is painted."""
    size = f"{WIDTH}x{HEIGHT}x24"
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-fbdir", str(folder), "-screen", "0", size]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            pixels = np.memmap(folder / "Xvfb_screen0", mode="r")[-WIDTH * HEIGHT * 4 :]
            green = pixels.reshape(HEIGHT, WIDTH, 4)[::3, ::3, 1]
            yield (
                display,
                lambda: np.count_nonzero(np.bincount(green.ravel())) >= SHADES_WHEN_PAINTED,
            )
        finally:
            server.terminate()


def seconds_to_paint(
    command: Sequence[object], environment: Mapping[str, str], is_painted: Callable[[], bool]
) -> float:
    while is_painted():
        time.sleep(0.05)
    began = time.perf_counter()
    with subprocess.Popen(
        [*OFFLINE, *map(str, command)], env=environment, stderr=subprocess.DEVNULL
    ) as program:
        try:
            while not is_painted():
                if program.poll() is not None or time.perf_counter() - began > PATIENCE_SECONDS:
                    sys.exit(f"{command[0]} painted no window.")
                time.sleep(0.01)
            return time.perf_counter() - began
        finally:
            program.kill()


def paint_times() -> tuple[float, float]:
    """Ours and Orange's medians, taken in turns. The first turn only fills their caches."""
    commands = ([product.app_folder("linux") / product.PROGRAM], orange())
    with TemporaryDirectory() as home, screen(Path(home)) as (display, is_painted):
        environment = {"DISPLAY": display, "HOME": home, "LANG": "C.UTF-8"}
        turns = [
            [seconds_to_paint(command, environment, is_painted) for command in commands]
            for _ in range(1 + ROUNDS)
        ]
    ours, theirs = map(median, zip(*turns[1:], strict=True))
    return ours, theirs


def main() -> None:
    def judged(is_met: bool) -> str:
        return "met" if is_met else "MISSED"

    print(f"Targets: a download under {DOWNLOAD_MB} MB, and an install under {INSTALL_MB} MB")
    for package, system in PACKAGES.items():
        if not package.exists():
            print(f"{package.name}: not built")
            continue
        download, install = megabytes(package), megabytes(product.app_folder(system))
        print(
            f"{package.name}: download {download:.1f} MB, {judged(download < DOWNLOAD_MB)}; "
            f"install {install:.0f} MB, {judged(install < INSTALL_MB)}"
        )
    ours, theirs = paint_times()
    print(
        f"First paint: {ours:.2f} s, and Orange {theirs:.2f} s. That is {ours / theirs:.2f} of its "
        f"time; the target of {SHARE_OF_ORANGE} is {judged(ours <= SHARE_OF_ORANGE * theirs)}"
    )


if __name__ == "__main__":
    main()

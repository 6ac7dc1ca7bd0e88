"""Windows' Python and a Windows for it to run in, on Linux."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from resources.packages import freezing
from resources.packages.product import BUILD, ROOT, app_folder
from resources.packages.programs import install_debian_packages, output_of, run

PYTHON = BUILD / "windows" / "python"
LIBRARIES = PYTHON / "Lib" / "site-packages"
ICU = BUILD / "windows" / "icu"
ICU_VERSION = 78
# 3.12 crashes under Wine 8.
PYTHON_VERSION = "3.11"
PATIENCE_SECONDS = 1800


def freeze() -> Path:
    prefix = BUILD / "windows" / "wine"
    make_windows(prefix)
    path = ";".join(f"Z:{folder}" for folder in (PYTHON, PYTHON / "Library" / "bin"))
    arguments = freezing.pyinstaller_arguments("windows")
    _run(prefix, "wine", PYTHON / "python.exe", *arguments, WINEPATH=path)
    return app_folder("windows")


def environment(prefix: Path) -> dict[str, str]:
    return {
        "LANG": "C.UTF-8",
        "WINEDEBUG": "-all",
        # Without these, Wine asks to download .NET, waits in a debugger, and adds to the menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=;ucrtbase=n,b",
        "WINEPREFIX": str(prefix),
    }


def make_windows(prefix: Path) -> None:
    """A Windows 10 with no Python in it."""
    install_debian_packages("binutils", "wine", "wine64", "xauth", "xvfb")
    _install_from_conda(PYTHON, f"python={PYTHON_VERSION}")
    _install_from_conda(ICU, f"icu={ICU_VERSION}")
    freezing.install_libraries(
        *("--target", LIBRARIES, "--python", sys.executable),
        *("--python-platform", "windows", "--python-version", PYTHON_VERSION),
    )
    ready = prefix / "ready"
    if not ready.exists():
        _run(prefix, "wine", "wineboot", "--init")
        _run(prefix, "wine", "winecfg", "-v", "win10")
        _fill_gaps(prefix / "drive_c" / "windows" / "system32")
        ready.touch()


def _run(prefix: Path, *command: object, **variables: str) -> None:
    """Windows' Python cannot write to a Linux file or terminal, so its output is piped."""
    then_wait = ["sh", "-c", '"$@"; status=$?; wineserver --wait; exit $status', "sh"]
    done = subprocess.run(
        ["xvfb-run", "--auto-servernum", *then_wait, *map(str, command)],
        cwd=ROOT,
        env=os.environ | environment(prefix) | variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=PATIENCE_SECONDS,
    )
    print(done.stdout.decode(errors="replace"), end="", flush=True)
    done.check_returncode()


def _install_from_conda(folder: Path, requirement: str) -> None:
    ready = folder / "ready"
    if ready.exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("Building for Windows on Linux needs micromamba. See docs/building.md.")
    run(
        *("micromamba", "create", "--quiet", "--yes", "--prefix", folder, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", requirement),
    )
    ready.touch()


def _fill_gaps(system32: Path) -> None:
    """Windows 10 has these and Wine 8 does not. They go into Wine, and never into the app."""
    shutil.copy(PYTHON / "ucrtbase.dll", system32)
    for part in ("uc", "dt"):
        shutil.copy(ICU / "Library" / "bin" / f"icu{part}{ICU_VERSION}.dll", system32)
    qt_imports = output_of("objdump", "-p", LIBRARIES / "PySide6" / "Qt6Core.dll")
    converters = set(re.findall(r"\b(?:ucnv|UCNV)_\w+", qt_imports))
    _make_forwarder(
        system32 / "icuuc.dll",
        {name: f"icuuc{ICU_VERSION}.{name}_{ICU_VERSION}" for name in converters},
    )
    _make_forwarder(
        system32 / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"}
    )


def _make_forwarder(library: Path, functions: dict[str, str]) -> None:
    exports = "".join(f"{name} = {target}\n" for name, target in sorted(functions.items()))
    with TemporaryDirectory() as folder:
        definition = Path(folder) / "exports.def"
        definition.write_text(f"LIBRARY {library.name}\nEXPORTS\n{exports}")
        run("ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, definition)

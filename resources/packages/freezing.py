"""Runs build.spec with an interpreter that has only the app's own libraries."""

import os
import sys
from pathlib import Path

from resources.packages.product import BUILD, THIS_SYSTEM, app_folder
from resources.packages.programs import run, uv


def install_libraries(*destination: object) -> None:
    wanted = ("-r", "pyproject.toml", "--extra", "frozen", "-c", "constraints.txt")
    uv("pip", "install", "--exact", *wanted, *destination)


def pyinstaller_arguments(system: str) -> list[str]:
    """The paths are relative to the checkout, so that they also hold under Wine."""
    folders = (f"--distpath=build/{system}", f"--workpath=build/{system}/work")
    return ["-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, "build.spec"]


def freeze() -> Path:
    environment = BUILD / THIS_SYSTEM / "venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    uv("venv", "--allow-existing", "--python", sys.executable, environment)
    install_libraries("--python", python)
    run(python, *pyinstaller_arguments(THIS_SYSTEM))
    return app_folder(THIS_SYSTEM)

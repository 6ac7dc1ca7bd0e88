"""The frozen `logit-desktop`."""

import multiprocessing
import os
import sys

from logit_desktop.data.readers.isolation import serve_if_asked


def keep_libraries_to_ourselves() -> None:
    """A browser or file manager that the app opens must load the system's libraries, not ours."""
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    # A child that is this same program then finds its libraries anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    # A child process runs this same program, and must turn off here before it opens a window.
    multiprocessing.freeze_support()
    serve_if_asked()
    if sys.platform == "linux":
        keep_libraries_to_ourselves()

    from logit_desktop.gui.app import main

    raise SystemExit(main())

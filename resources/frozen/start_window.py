"""The frozen `logit-desktop`."""

import ctypes
import multiprocessing
import os
import sys
from importlib.util import find_spec

from logit_desktop.data.readers.isolation import serve_if_asked


def keep_libraries_to_ourselves() -> None:
    """A browser or file manager that the app opens must load the system's libraries, not ours."""
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    # A child that is this same program then finds its libraries anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def load_polars_on_this_thread() -> None:
    """On Windows its allocator, mimalloc 3.3, crashes if the thread that loaded it has ended.

    Only the library is loaded here. Importing polars, which is slow, is still left to a worker.
    """
    ctypes.CDLL(find_spec("_polars_runtime_compat._polars_runtime").origin)


if __name__ == "__main__":
    # A child process runs this same program, and must turn off here before it opens a window.
    multiprocessing.freeze_support()
    serve_if_asked()
    if sys.platform == "linux":
        keep_libraries_to_ourselves()
    elif sys.platform == "win32":
        load_polars_on_this_thread()

    from logit_desktop.gui.app import main

    raise SystemExit(main())

"""The frozen `logit-desktop`."""

import multiprocessing

if __name__ == "__main__":
    # A spawned child runs this same program, and must turn off here before it opens a window.
    multiprocessing.freeze_support()

    from logit_desktop.gui.app import main

    raise SystemExit(main())

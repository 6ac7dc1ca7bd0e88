"""The frozen `logit`."""

import multiprocessing

if __name__ == "__main__":
    # A spawned child runs this same program, and must turn off here before arguments are read.
    multiprocessing.freeze_support()

    from logit_desktop.cli import main

    raise SystemExit(main())

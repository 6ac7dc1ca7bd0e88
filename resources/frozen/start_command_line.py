"""The frozen `logit`."""

import multiprocessing

from logit_desktop.data.readers.isolation import serve_if_asked

if __name__ == "__main__":
    # A child process runs this same program, and must turn off here before arguments are read.
    multiprocessing.freeze_support()
    serve_if_asked()

    from logit_desktop.cli import program

    raise SystemExit(program())

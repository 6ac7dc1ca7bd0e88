"""Writing a file so that a crash or a full disk leaves the previous one whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from logit_desktop.messages import UserError, quoted


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write to a temporary file beside `path`, and rename it over `path` once it is complete."""
    temporary = path.parent / f".{secrets.token_hex(6)}.tmp"
    try:
        with temporary.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    except OSError as error:
        raise UserError(
            f"{quoted(str(path))} could not be written: {error.strerror or error}. "
            "Choose another place or name.",
            code="cannot-write",
        ) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def refuse_to_overwrite(destination: Path, source: Path) -> None:
    """The user's own data file is never written to."""
    if destination.exists() and source.exists() and destination.samefile(source):
        raise UserError(
            f"Writing to {quoted(destination.name)} would replace the file that was read. "
            "Choose another name.",
            code="cannot-write",
        )

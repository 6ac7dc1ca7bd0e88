"""Writing a file so that a crash or a full disk leaves the previous one whole."""

import errno
import glob
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from logit_desktop.messages import UserError, quoted

OWNER_ONLY, AS_USUAL = 0o600, 0o666
UNFINISHED = "unfinished"
# With its ending, a name this long fits in 255 bytes in any alphabet.
LONGEST_STEM = 56
TOKEN_BYTES = 4


@contextmanager
def replacing(path: Path, mode: int = AS_USUAL) -> Iterator[BinaryIO]:
    """Write to a temporary file beside `path`, and rename it over `path` once it is complete.

    A link is followed, and a file keeps its permissions: `mode` is for a new one. A killed
    process leaves the temporary file behind, so that is neither hidden nor open to more people.
    """
    target = Path(os.path.realpath(path))
    token = os.urandom(TOKEN_BYTES).hex()
    temporary = target.parent / f"{target.name[:LONGEST_STEM]}.{token}.{UNFINISHED}"
    try:
        former = _replaceable(path)
        opener = partial(os.open, mode=OWNER_ONLY if former else mode)
        with open(temporary, "xb", opener=opener) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if former:
            _copy_access(former, temporary)
        temporary.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def cannot_write(path: Path, error: OSError) -> UserError:
    return UserError(
        f"{quoted(str(path))} could not be written: {error.strerror or error}. "
        "Choose another place or name.",
        code="cannot-write",
    )


def remove_unfinished(path: Path) -> None:
    """What killed writes to `path` have left."""
    target = Path(os.path.realpath(path))
    token = "[0-9a-f]" * 2 * TOKEN_BYTES
    with suppress(OSError):
        pattern = f"{glob.escape(target.name[:LONGEST_STEM])}.{token}.{UNFINISHED}"
        for leftover in target.parent.glob(pattern):
            leftover.unlink()


def refuse_to_overwrite(destination: Path, source: Path) -> None:
    """The user's own data file is never written to."""
    if destination.exists() and source.exists() and destination.samefile(source):
        raise UserError(
            f"Writing to {quoted(destination.name)} would replace the file that was read. "
            "Choose another name.",
            code="cannot-write",
        )


def _replaceable(path: Path) -> os.stat_result | None:
    """A rename would replace even a read-only file, or a device."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "It is a folder or a device, and not a file")
    if not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "It is read-only")
    return status


def _copy_access(former: os.stat_result, path: Path) -> None:
    """As far as the user's rights and the disk allow: a memory stick has no permissions."""
    if sys.platform != "win32":
        for owner, group in ((-1, former.st_gid), (former.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(former.st_mode))

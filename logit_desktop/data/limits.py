"""How much can be opened. Each limit is checked before the work that it guards."""

import ctypes
import os
import sys

from logit_desktop.messages import UserError

GB = 10**9
MOST_FILE_BYTES = 8 * GB
MOST_UNPACKED_BYTES = 4 * GB
MOST_ROWS = 50_000_000
MOST_COLUMNS = 20_000
MOST_LEVELS = 10_000
# While a file is read, each cell is held as text (16 bytes at least) and as a number (8).
BYTES_PER_CELL = 24


def check_file_size(size: int) -> None:
    _check_bytes("The file takes", size, MOST_FILE_BYTES)


def check_unpacked_size(size: int) -> None:
    _check_bytes("Unpacked, the workbook takes", size, MOST_UNPACKED_BYTES)


def check_shape(rows: int, columns: int) -> None:
    for count, most, things in ((rows, MOST_ROWS, "rows"), (columns, MOST_COLUMNS, "columns")):
        if count > most:
            raise _too_large(
                f"The table has {count:,} {things}, and at most {most:,} can be opened."
            )
    _check_memory(rows * columns * BYTES_PER_CELL)


def out_of_memory() -> UserError:
    return _too_large("The table does not fit in this computer’s memory.")


def installed_memory() -> int:
    if sys.platform == "win32":
        kilobytes = ctypes.c_ulonglong()
        known = ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes))
        return kilobytes.value * 1024 if known else sys.maxsize
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def _check_bytes(subject: str, size: int, most: int) -> None:
    if size > most:
        raise _too_large(
            f"{subject} {size / GB:,.1f} GB, and at most {most / GB:g} GB can be opened."
        )
    _check_memory(2 * size)


def _check_memory(needed: int) -> None:
    if needed > installed_memory():
        raise out_of_memory()


def _too_large(finding: str) -> UserError:
    return UserError(f"{finding} Save a copy with fewer rows or columns.", code="too-large")

"""Refusals that several formats share."""

from collections.abc import Iterator
from contextlib import contextmanager

from logit_desktop.data.source import Source
from logit_desktop.messages import UserError, quoted


def empty(source: Source) -> UserError:
    return UserError(f"{quoted(source.name)} is empty.", code="empty")


def not_a_table(source: Source, what: str) -> UserError:
    return UserError(
        f"{quoted(source.name)} is not a table: it is {what}. "
        "Save the data as an Excel workbook or as CSV, and open that.",
        code="not-a-table",
    )


def project(source: Source) -> UserError:
    return UserError(
        f"{quoted(source.name)} is a project, and not a table. To use the table that is in it, "
        "open the project in the window and choose File > Export Table.",
        code="not-a-table",
    )


def damaged(source: Source, what: str) -> UserError:
    return UserError(
        f"The {what} {quoted(source.name)} is damaged or incomplete. "
        "Copy or export it again, and open the new file.",
        code="damaged",
    )


@contextmanager
def opening(source: Source) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = (
            "If another program has it open, close it there."
            if isinstance(error, PermissionError)
            else "Check its name and its folder."
        )
        raise UserError(
            f"{quoted(source.name)} could not be opened: {error.strerror or error}. {advice}",
            code="cannot-read",
        ) from error

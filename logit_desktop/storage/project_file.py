"""The project file: a zip of its JSON and its arrays. docs/project-file.md describes it."""

import errno
import struct
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np

from logit_desktop.data import limits
from logit_desktop.data.formats import PROJECT_CONTENTS
from logit_desktop.files import remove_unfinished, replacing
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError, quoted
from logit_desktop.storage.contents import pack, unpack
from logit_desktop.storage.damage import damaged
from logit_desktop.storage.document import Fields, read_json
from logit_desktop.storage.members import PIECE_BYTES, Bytes, Mismatch, Packer, pieces, require
from logit_desktop.storage.project import Project

# What the zip library raises for bytes that it cannot follow.
_BROKEN_ZIP = (zipfile.BadZipFile, EOFError, RuntimeError, ValueError, OverflowError, struct.error)


def saving_project(project: Project, path: Path) -> Job[None]:
    """Until it has ended, any previous file is whole."""
    activity = f"Saving {path.name}"
    yield Progress(activity)
    packer = Packer()
    contents = pack(packer, project)
    remove_unfinished(path)
    # Not compressed, which would take ten times as long, and let a small file unpack to any size.
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(PROJECT_CONTENTS, contents)
        for place, (name, (values, kind)) in enumerate(packer.members.items()):
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces(values, kind):
                    yield Progress(activity, place / len(packer.members))
                    member.write(piece)
        archive.close()
        _check_size(file.tell())


def loading_project(path: Path) -> Job[Project]:
    name, activity = quoted(path.name), f"Opening {path.name}"
    yield Progress(activity)
    try:
        size = path.stat().st_size
        _check_size(size)
        with path.open("rb") as file:
            saved, members = yield from _reading(file, size, name, activity)
    except _BROKEN_ZIP as error:
        raise _broken(name, error) from error
    except OSError as error:
        # The place of a member, as the file gives it, lies before the file's start.
        if error.errno == errno.EINVAL:
            raise _broken(name, error) from error
        raise UserError(f"{name} could not be opened: {error.strerror}.") from None
    return (yield from unpack(saved, members, name))


def _broken(name: str, error: Exception) -> UserError:
    how = "it is cut short or has been changed, or it is no Logit Desktop project"
    return damaged(name, str(error) if isinstance(error, Mismatch) else how)


def _reading(
    file: BinaryIO, size: int, name: str, activity: str
) -> Job[tuple[Fields, dict[str, Bytes]]]:
    with zipfile.ZipFile(file) as archive:
        entries = {each.filename: each for each in archive.infolist()}
        if PROJECT_CONTENTS not in entries:
            raise zipfile.BadZipFile
        # First, since a newer version may keep its arrays in ways that this one would refuse.
        contents = entries.pop(PROJECT_CONTENTS)
        _check_entries([contents], size)
        saved = read_json(archive.read(contents), name)
        _check_entries(list(entries.values()), size)
        members, done = {}, 0
        for entry in entries.values():
            content = np.empty(entry.file_size, np.uint8)
            # One that fails its CRC is left out, and costs only what needs it.
            with suppress(*_BROKEN_ZIP), archive.open(entry) as member:
                for start in range(0, len(content), PIECE_BYTES):
                    yield Progress(activity, done / size)
                    piece = np.frombuffer(member.read(PIECE_BYTES), np.uint8)
                    room = content[start : start + PIECE_BYTES]
                    require(len(piece) == len(room), "a part is cut short")
                    room[:] = piece
                    done += len(piece)
                members[entry.filename] = content
    return saved, members


def _check_size(size: int) -> None:
    """The file's only limit. Saving applies it too, so that what was saved can be opened."""
    if size > limits.installed_memory():
        raise limits.out_of_memory()


def _check_entries(entries: list[zipfile.ZipInfo], most_bytes: int) -> None:
    is_plain = all(each.compress_type == zipfile.ZIP_STORED for each in entries)
    require(is_plain, "it has been packed again by another program, or changed")
    declared = sum(max(each.file_size, each.compress_size) for each in entries)
    require(declared <= most_bytes, "its parts claim more room than the file has")

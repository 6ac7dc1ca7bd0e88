"""The private copy of unsaved work: a project's JSON and members, as the files of one folder.

Each member is named for its content, so that only those that have changed are written again.
"""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from logit_desktop.data.formats import PROJECT_CONTENTS
from logit_desktop.files import OWNER_ONLY, replacing
from logit_desktop.jobs import Job, Progress
from logit_desktop.messages import UserError
from logit_desktop.storage import stored
from logit_desktop.storage.contents import pack, unpack
from logit_desktop.storage.document import read_json
from logit_desktop.storage.members import AnyArray, Packer, pieces
from logit_desktop.storage.project import Project

MEMBER_SUFFIX = ".member"
NAME = "The copy of your unsaved work"


class CopyWriter:
    def __init__(self) -> None:
        # By identity. Each array is held, so that no other can take its id.
        self._names: dict[int, tuple[AnyArray, str]] = {}

    def writing(self, project: Project, folder: Path) -> Job[None]:
        """At every moment, the folder's JSON refers only to members that are whole."""
        activity = Progress("Keeping a copy")
        yield activity
        packer = Packer(self._name_of)
        contents = pack(packer, project)
        self._names = {id(values): (values, name) for name, (values, _) in packer.members.items()}
        for name, (values, kind) in packer.members.items():
            path = folder / f"{name}{MEMBER_SUFFIX}"
            if not path.exists():
                with replacing(path, OWNER_ONLY) as file:
                    for piece in pieces(values, kind):
                        yield activity
                        file.write(piece)
        with replacing(folder / PROJECT_CONTENTS, OWNER_ONLY) as file:
            file.write(contents)
        for path in folder.glob(f"*{MEMBER_SUFFIX}"):
            if path.stem not in packer.members:
                with suppress(OSError):
                    path.unlink()

    def _name_of(self, values: AnyArray, kind: stored.ArrayType) -> str:
        if id(values) in self._names:
            return self._names[id(values)][1]
        digest = hashlib.sha256()
        for piece in pieces(values, kind):
            digest.update(piece)
        return digest.hexdigest()


def recovering(folder: Path) -> Job[Project]:
    activity, members = Progress("Recovering your work"), {}
    try:
        yield activity
        saved = read_json((folder / PROJECT_CONTENTS).read_bytes(), NAME)
        for path in folder.glob(f"*{MEMBER_SUFFIX}"):
            yield activity
            content = np.fromfile(path, np.uint8)
            # One that has changed on the disk costs only what needs it.
            if hashlib.sha256(content.data).hexdigest() == path.stem:
                members[path.stem] = content
    except OSError as error:
        raise UserError(f"{NAME} could not be opened: {error.strerror}.") from None
    return (yield from unpack(saved, members, NAME))

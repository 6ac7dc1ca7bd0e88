"""Telling the app's own files from others, whatever their names."""

from contextlib import suppress
from pathlib import Path

from logit_desktop.data.formats import PROJECT_CONTENTS, ZIP_SIGNATURE
from logit_desktop.messages import UserError
from logit_desktop.version import MODEL_FORMAT

MODEL_SUFFIX, PROJECT_SUFFIX = ".logit", ".logitproj"
PROJECT_FORMAT = PROJECT_CONTENTS.removesuffix(".json")


def looks_like_model(path: Path) -> bool:
    first_bytes = _first_bytes(path)
    return b"{" in first_bytes[:10] and MODEL_FORMAT.encode() in first_bytes


def looks_like_project(path: Path) -> bool:
    """Its JSON is its first member, so that name stands near the start of the file."""
    first_bytes = _first_bytes(path)
    return first_bytes.startswith(ZIP_SIGNATURE) and PROJECT_CONTENTS.encode() in first_bytes


def from_newer_version(name: str, code: str) -> UserError:
    message = f"{name} was saved by a newer version of Logit Desktop. Update the app to open it."
    return UserError(message, code=code)


def _first_bytes(path: Path) -> bytes:
    """A file that cannot be opened is left for its reader to explain."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(100)
    return b""

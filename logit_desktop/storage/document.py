"""A project's JSON: its envelope, its versions, and its records, each read by itself."""

import json
import math
from typing import Any, TypeVar

import msgspec

from logit_desktop.messages import DISCLAIMER
from logit_desktop.storage import stored
from logit_desktop.storage.damage import refusing
from logit_desktop.storage.kinds import PROJECT_FORMAT, from_newer_version
from logit_desktop.storage.members import require
from logit_desktop.version import VERSION

T = TypeVar("T")
# An object of the JSON whose values have not been checked yet.
Fields = dict[str, Any]

NOTICE = f"This file holds a table's rows, which may be patient data. {DISCLAIMER}"


class _Envelope(msgspec.Struct):
    format: str
    version: int
    project: Any = None


def write_json(project: Fields) -> bytes:
    document = {
        "format": PROJECT_FORMAT,
        "version": stored.VERSION,
        "notice": NOTICE,
        "saved_by": VERSION,
        "project": _without_infinities(project),
    }
    # The standard library's, which also takes a file name that is not valid Unicode.
    return json.dumps(document, allow_nan=False).encode()


def read_json(content: bytes, name: str) -> Fields:
    """Of any version so far, as the newest would have it. `name` is what a refusal calls it."""
    with refusing(name):
        envelope = msgspec.convert(json.loads(content), _Envelope)
        require(envelope.format == PROJECT_FORMAT and envelope.version >= 1, "it is no project")
    if envelope.version > stored.VERSION:
        raise from_newer_version(name, "newer-project")
    with refusing(name):
        project = envelope.project
        for version in range(envelope.version, stored.VERSION):
            project = stored.MIGRATIONS[version](project)
        return fields_of(project, stored.Project)


def fields_of(value: object, kind: type[stored.Record]) -> Fields:
    """For a record that must outlive a fault in one of its values."""
    fields = msgspec.convert(value, Fields)
    require(set(fields) == set(kind.__struct_fields__), "a field is missing or unknown")
    return fields


def checked(value: object, kind: type[T]) -> T:
    # Not strict, for "inf" and "nan". Writing it again shows up any other text for a number.
    record = msgspec.convert(value, kind, strict=False)
    is_exact = _without_infinities(msgspec.to_builtins(record)) == value
    require(is_exact, "a field has the wrong type")
    return record


def _without_infinities(value: Any) -> Any:
    """JSON has no numbers for "inf", "-inf" and "nan"."""
    if isinstance(value, dict):
        return {key: _without_infinities(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_infinities(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value

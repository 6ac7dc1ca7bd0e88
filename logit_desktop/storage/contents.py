"""A project as its JSON and its members, whatever holds them."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from logit_desktop.analysis.form import KeptCase
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.provenance import Provenance
from logit_desktop.jobs import Job
from logit_desktop.messages import DISCLAIMER, Notice, UserError
from logit_desktop.storage import stored
from logit_desktop.storage.fits import pack_fit, unpack_fit
from logit_desktop.storage.kinds import PROJECT_FORMAT, from_newer_version
from logit_desktop.storage.members import Bytes, Mismatch, Packer, Unpacker, require
from logit_desktop.storage.project import NamedModel, Project, Study
from logit_desktop.storage.results import pack_model, pack_results, unpack_model, unpack_results
from logit_desktop.storage.set_up import (
    check_optimizer,
    pack_edit,
    pack_notices,
    unpack_edit,
    unpack_notices,
    unpack_spec,
)
from logit_desktop.storage.tables import pack_table, unpack_table
from logit_desktop.version import VERSION

NOTICE = f"This file holds a table's rows, which may be patient data. {DISCLAIMER}"
# What contents that no version wrote can raise in the code that takes them in.
_SYMPTOMS = (ValueError, LookupError, ArithmeticError, AssertionError, RecursionError, UserError)


class _Envelope(msgspec.Struct):
    format: str
    version: int
    project: Any = None


def damaged(name: str, how: str) -> UserError:
    return UserError(
        f"{name} is damaged: {how}. Open another copy of it, or start again from your table.",
        code="damaged-project",
    )


def pack(packer: Packer, project: Project) -> bytes:
    """The JSON. The arrays that it refers to are left with the packer."""
    model = None
    if lone := project.model:
        notices = pack_notices(packer, lone.notices)
        model = stored.NamedModel(lone.name, pack_model(packer, lone.model), notices)
    saved = stored.Project(
        study=_pack_study(packer, project.study) if project.study else None,
        model=model,
        case=dict(project.case),
        kept_cases=packer.stored(project.kept_cases, tuple[stored.KeptCase, ...]),
        dismissed=tuple(sorted(project.dismissed)),
    )
    document = {
        "format": PROJECT_FORMAT,
        "version": stored.VERSION,
        "notice": NOTICE,
        "saved_by": VERSION,
        "project": _without_infinities(packer.plain(saved)),
    }
    # The standard library's, which also takes a file name that is not valid Unicode.
    return json.dumps(document, allow_nan=False).encode()


def _pack_study(packer: Packer, study: Study) -> stored.Study:
    source = None
    if origin := study.provenance:
        # Pasted text is not kept: it still has the rows and columns that were removed since.
        source = stored.Source(
            path=str(origin.source) if isinstance(origin.source, Path) else None,
            options=packer.stored(origin.options, stored.ReadOptions),
            found=packer.stored(origin.found, stored.ReadOptions),
            fingerprint=origin.fingerprint,
        )
    results = study.results if study.results and study.results.table is study.table else None
    return stored.Study(
        table=pack_table(packer, study.table),
        source=source,
        sample=study.sample,
        edits=tuple(pack_edit(packer, edit) for edit in study.edits),
        notices=pack_notices(packer, study.notices),
        spec=packer.stored(study.spec, stored.Spec),
        racers=packer.stored(study.racers, tuple[tuple[str, stored.Settings], ...]),
        results=pack_results(packer, results) if results else None,
        fits=tuple(pack_fit(packer, fit) for fit in study.fits),
    )


def _without_infinities(value: Any) -> Any:
    """JSON has no numbers for "inf", "-inf" and "nan"."""
    if isinstance(value, dict):
        return {key: _without_infinities(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_without_infinities(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def read_json(content: bytes, name: str) -> stored.Project:
    """Of any version so far. `name` is what a refusal calls the project."""
    with _refusing(name):
        envelope = msgspec.convert(json.loads(content), _Envelope)
        require(envelope.format == PROJECT_FORMAT and envelope.version >= 1, "it is no project")
    if envelope.version > stored.VERSION:
        raise from_newer_version(name, "newer-project")
    with _refusing(name):
        project = envelope.project
        for version in range(envelope.version, stored.VERSION):
            project = stored.MIGRATIONS[version](project)
        return msgspec.convert(project, stored.Project, strict=False)


def unpack(saved: stored.Project, members: Mapping[str, Bytes], name: str) -> Job[Project]:
    unpacker, study, lone, loss = Unpacker(members), None, None, None
    with _refusing(name):
        require(saved.study or saved.model, "it holds neither a table nor a model")
        if saved.study:
            study = yield from _unpack_study(unpacker, saved.study)
        if each := saved.model:
            notices = unpack_notices(unpacker, each.notices, None)
            lone = NamedModel(each.name, unpack_model(unpacker, each.model), notices)
    if study and saved.study and saved.study.results:
        try:
            results = yield from unpack_results(unpacker, saved.study.results, study.table)
            study = replace(study, results=results)
        # Training can be done again, so the table and its edits are not given up with it.
        except _SYMPTOMS as error:
            message = (
                f"The results in {name} are damaged: {_diagnosis(error)}. "
                "The table and the set-up have been opened without them. Train again."
            )
            loss = Notice("damaged-results", message, severity="error")
    kept_cases = unpacker.live(saved.kept_cases, tuple[KeptCase, ...])
    return Project(study, lone, saved.case, kept_cases, frozenset(saved.dismissed), loss)


def _unpack_study(unpacker: Unpacker, study: stored.Study) -> Job[Study]:
    table = yield from unpack_table(unpacker, study.table)
    spec, provenance = unpack_spec(unpacker, study.spec), None
    named = filter(None, (spec.outcome, *spec.predictors))
    require(all(name in table for name in named), "its set-up names a column that it lacks")
    for racer in study.racers:
        check_optimizer(*racer)
    if source := study.source:
        require("\0" not in (source.path or ""), "it names an impossible file")
        provenance = Provenance(
            source=Path(source.path) if source.path else None,
            options=unpacker.live(source.options, ReadOptions),
            found=unpacker.live(source.found, ReadOptions),
            fingerprint=source.fingerprint,
            is_trusted=False,
        )
    return Study(
        table=table,
        spec=spec,
        provenance=provenance,
        sample=study.sample,
        edits=tuple(unpack_edit(unpacker, edit) for edit in study.edits),
        notices=unpack_notices(unpacker, study.notices, table),
        racers=study.racers,
        fits=tuple(unpack_fit(unpacker, fit) for fit in study.fits),
    )


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except _SYMPTOMS as error:
        if isinstance(error, UserError) and error.notice.code == "too-large":
            raise
        raise damaged(name, _diagnosis(error)) from error


def _diagnosis(error: Exception) -> str:
    return str(error) if isinstance(error, Mismatch) else "the contents do not make sense"

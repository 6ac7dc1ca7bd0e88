"""A project as its JSON and its members, whatever holds them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from logit_desktop.analysis.form import KeptCase
from logit_desktop.analysis.race import Racer
from logit_desktop.data.options import ReadOptions
from logit_desktop.data.provenance import Provenance
from logit_desktop.data.table import Table
from logit_desktop.jobs import Job
from logit_desktop.messages import Notice
from logit_desktop.model.spec import Spec
from logit_desktop.storage import stored
from logit_desktop.storage.damage import Salvage, refusing
from logit_desktop.storage.document import Fields, checked, fields_of, write_json
from logit_desktop.storage.fits import pack_fit, unpack_fit
from logit_desktop.storage.members import Bytes, Packer, Unpacker, require
from logit_desktop.storage.project import NamedModel, Project, Study
from logit_desktop.storage.results import pack_model, pack_results, unpack_model, unpack_results
from logit_desktop.storage.set_up import (
    check_optimizer,
    pack_edit,
    pack_notices,
    unpack_edit,
    unpack_notice,
    unpack_spec,
)
from logit_desktop.storage.tables import pack_table, unpack_table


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
    return write_json(packer.plain(saved))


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
        racers=packer.stored(study.racers, tuple[stored.Racer, ...]),
        results=pack_results(packer, results) if results else None,
        fits=tuple(pack_fit(packer, fit) for fit in study.fits),
    )


def unpack(saved: Fields, members: Mapping[str, Bytes], name: str) -> Job[Project]:
    """It is refused only for its table or, if it has none, for its model."""
    unpacker, salvage, study, lone = Unpacker(members), Salvage(), None, None
    with refusing(name):
        require(saved["study"] or saved["model"], "it holds neither a table nor a model")
        if saved["study"] is not None:
            fields = fields_of(saved["study"], stored.Study)
            study = yield from _unpack_study(unpacker, fields, salvage)
    if saved["model"] is not None:
        with salvage.sparing("the model that you changed") if study else refusing(name):
            lone = _unpack_lone(unpacker, fields_of(saved["model"], stored.NamedModel), salvage)
    project = Project(study, lone)
    with salvage.sparing("the case on the Predict page"):
        project = replace(project, case=checked(saved["case"], dict[str, str]))
    with salvage.sparing("the kept cases"):
        cases = checked(saved["kept_cases"], tuple[stored.KeptCase, ...])
        project = replace(project, kept_cases=unpacker.live(cases, tuple[KeptCase, ...]))
    with salvage.sparing("which notices were put away"):
        project = replace(project, dismissed=frozenset(checked(saved["dismissed"], stored.Names)))
    return replace(project, loss=salvage.notice(name))


def _unpack_lone(unpacker: Unpacker, saved: Fields, salvage: Salvage) -> NamedModel:
    model = unpack_model(unpacker, checked(saved["model"], stored.Array))
    notices = _sound_notices(unpacker, saved["notices"], None, salvage)
    return NamedModel(checked(saved["name"], str), model, notices)


def _unpack_study(unpacker: Unpacker, saved: Fields, salvage: Salvage) -> Job[Study]:
    table = yield from unpack_table(unpacker, checked(saved["table"], stored.Table))
    study = Study(table, Spec())
    with salvage.sparing("the set-up"):
        spec = _unpack_set_up(unpacker, checked(saved["spec"], stored.Spec), table, salvage)
        study = replace(study, spec=spec)
    # Together, since Reload without the edits would undo them and not say so.
    with salvage.sparing("the way back to its spreadsheet, for Reload"):
        source, edits = saved["source"], checked(saved["edits"], tuple[stored.AnyEdit, ...])
        study = replace(
            study,
            provenance=None
            if source is None
            else _origin(unpacker, checked(source, stored.Source)),
            sample=checked(saved["sample"], str),
            edits=tuple(unpack_edit(unpacker, edit) for edit in edits),
        )
    study = replace(
        study,
        notices=_sound_notices(unpacker, saved["notices"], table, salvage),
        racers=salvage.sound("a racer", saved["racers"], _racer),
        fits=salvage.sound(
            "a listed fit",
            saved["fits"],
            lambda fit: unpack_fit(unpacker, checked(fit, stored.Fit)),
        ),
    )
    if saved["results"] is not None:
        with salvage.sparing("the results (train again to get them back)"):
            results = checked(saved["results"], stored.Results)
            return replace(study, results=(yield from unpack_results(unpacker, results, table)))
        # The fit list must not take the lost results for those that are shown.
        study = replace(study, fits=tuple(replace(fit, is_latest=False) for fit in study.fits))
    return study


def _unpack_set_up(unpacker: Unpacker, saved: stored.Spec, table: Table, salvage: Salvage) -> Spec:
    named = filter(None, (saved.outcome, *saved.predictors))
    require(all(name in table for name in named), "a column that it names is not in the table")
    with salvage.sparing("your choice of optimizer (the automatic one takes its place)"):
        return unpack_spec(unpacker, saved)
    return unpack_spec(unpacker, msgspec.structs.replace(saved, optimizer="auto", settings={}))


def _origin(unpacker: Unpacker, source: stored.Source) -> Provenance:
    require("\0" not in (source.path or ""), "it names an impossible file")
    return Provenance(
        source=Path(source.path) if source.path else None,
        options=unpacker.live(source.options, ReadOptions),
        found=unpacker.live(source.found, ReadOptions),
        fingerprint=source.fingerprint,
        is_trusted=False,
    )


def _racer(saved: Any) -> Racer:
    racer = checked(saved, tuple[str, stored.Settings])
    check_optimizer(*racer)
    return racer


def _sound_notices(
    unpacker: Unpacker, saved: Any, table: Table | None, salvage: Salvage
) -> tuple[Notice, ...]:
    return salvage.sound(
        "a notice", saved, lambda each: unpack_notice(unpacker, checked(each, stored.Notice), table)
    )

"""Projects for the tests, and ways to look inside their files."""

import json
import zipfile
from dataclasses import fields, is_dataclass, replace

import numpy as np

from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.details.comparison import named_after
from logit_desktop.analysis.details.fit_summary import summarize
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.data.formats import PROJECT_CONTENTS
from logit_desktop.engine import AnyObjective, Run
from logit_desktop.jobs import finish
from logit_desktop.storage.project import ListedFit, Project, Study
from logit_desktop.storage.project_file import loading_project, saving_project


def trained(table, spec):
    analysis = finish(train(table, spec))
    return analysis.validated(finish(validate(analysis)))


def listed(*analyses):
    fits = []
    for analysis in analyses:
        fits.append(named_after(fits, finish(summarize(analysis))))
    return tuple(ListedFit(f.number, f.name, f.summary, True, f is fits[-1], True) for f in fits)


def project_of(analysis, **more):
    study = Study(analysis.table, analysis.spec, results=analysis, fits=listed(analysis))
    return Project(replace(study, **more))


def save(project, path):
    finish(saving_project(project, path))
    return path


def load(path):
    return finish(loading_project(path))


def parts_of(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(members.pop(PROJECT_CONTENTS)), members


def write_parts(path, document, members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in {PROJECT_CONTENTS: json.dumps(document), **members}.items():
            archive.writestr(name, content)
    return path


def assert_same(found, wanted, place="project"):
    """Every field at every depth, to the last bit, whatever fields the types gain."""
    if isinstance(wanted, Run):
        for name in ("optimizer", "settings", "reason"):
            assert getattr(found, name) == getattr(wanted, name), f"{place}.{name}"
        assert_same(found.history(), wanted.history(), f"{place}.history")
    elif isinstance(wanted, AnyObjective):
        assert type(found) is type(wanted) and found.penalty == wanted.penalty, place
    elif is_dataclass(wanted):
        assert type(found) is type(wanted), place
        for field in fields(wanted):
            there = f"{place}.{field.name}"
            # Among the training notices; and a racer's preparation is the whole race's.
            if not there.endswith(("problem.notices", "cohort.spec")):
                assert_same(getattr(found, field.name), getattr(wanted, field.name), there)
    elif isinstance(wanted, np.ndarray):
        np.testing.assert_array_equal(found, wanted, place, strict=True)
    elif isinstance(wanted, dict):
        assert list(found) == list(wanted), place
        for key in wanted:
            assert_same(found[key], wanted[key], f"{place}[{key}]")
    elif isinstance(wanted, tuple | list):
        assert len(found) == len(wanted), place
        for at, pair in enumerate(zip(found, wanted, strict=True)):
            assert_same(*pair, f"{place}[{at}]")
    else:
        assert found == wanted or (found != found and wanted != wanted), place

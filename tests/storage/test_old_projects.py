"""Files of every released version keep opening. The samples are never written again."""

from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from logit_desktop.analysis import table_edits
from logit_desktop.analysis.correcting import RepeatCorrections
from logit_desktop.data.reading import read_table
from logit_desktop.engine import OPTIMIZERS
from logit_desktop.jobs import finish
from logit_desktop.storage import stored
from logit_desktop.storage.document import checked, read_json
from tests.reference import expected
from tests.storage.projects import assert_same, load, parts_of, save
from tests.storage.untidy import untidy_births

SAMPLES = sorted(Path(__file__).parent.glob("version_*.logitproj"))
BIRTHS = Path(__file__).with_name("version_1.logitproj")


def test_version_1_still_gives_rs_answers():
    project, r = load(BIRTHS), expected("birthwt")
    results = project.study.results
    assert results.matches(project.study.table, project.study.spec)
    assert {each.name: each.se for each in results.coefficients} == pytest.approx(
        {each["term"]: each["se"] for each in r["coefficients"]}, rel=1e-5
    )
    assert results.validation.apparent.overall.auc.estimate == pytest.approx(r["auc"])
    assert results.model.decision.cutoff == pytest.approx(r["youden"]["cutoff"])
    assert project.study.fits[1].summary.statistics.aic == pytest.approx(r["aic"])
    assert project.kept_cases[0].typed == project.case
    risk = results.model.predict(project.case).probability
    assert risk == pytest.approx(r["new_cases"][0]["probability"], abs=1e-6)
    # Shrinking draws a low risk towards the middle.
    assert risk < project.model.model.predict(project.case).probability < 0.5


def test_the_edits_of_version_1_still_lead_from_its_file_to_its_table(write_csv):
    study = load(BIRTHS).study
    assert study.provenance.source == Path("/studies/births.csv")
    assert not study.provenance.is_trusted
    table = finish(read_table(write_csv(untidy_births()), study.provenance.options)).table
    for edit in study.edits:
        table = edit.apply(table)
    assert_same([replace(each, label="") for each in study.table.columns], table.columns)
    assert {each.kind for each in table.columns} == {"number", "category", "text", "date"}
    assert [study.table[name].text(7) for name in ("crp", "born")] == ["<0.5", "2019-03-08"]
    kinds = set(table_edits.Edit.__subclasses__()) - {RepeatCorrections}
    assert {type(edit) for edit in study.edits} == kinds


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_opens_with_its_results_and_can_be_saved_again(sample, tmp_path):
    project = load(sample)
    assert project.loss is None
    assert np.isfinite(project.study.results.model.weights).all()
    assert_same(load(save(project, tmp_path / "again.logitproj")), project)


def test_the_samples_hold_every_kind_of_record_and_every_version():
    def kinds(value):
        if isinstance(value, msgspec.Struct):
            return {type(value)} | kinds(msgspec.structs.astuple(value))
        parts = value.values() if isinstance(value, dict) else value
        return set().union(*map(kinds, parts)) if isinstance(value, dict | tuple) else set()

    documents = [parts_of(sample)[0] for sample in SAMPLES]
    newest = (read_json(msgspec.json.encode(each), "") for each in documents)
    found = kinds(tuple(checked(each, stored.Project) for each in newest))
    records = {*stored.Record.__subclasses__(), *stored.Predictor.__subclasses__()}
    assert records - found == {stored.Edit, stored.Predictor}
    assert {each["version"] for each in documents} == set(range(1, stored.VERSION + 1))


def test_migrations_run_in_turn(monkeypatch):
    def adding(word):
        return lambda project: project | {"dismissed": [*project["dismissed"], word]}

    monkeypatch.setattr(stored, "VERSION", 3)
    monkeypatch.setattr(stored, "MIGRATIONS", {2: adding("to 3"), 1: adding("to 2")})
    content = msgspec.json.encode(parts_of(BIRTHS)[0])
    assert read_json(content, "")["dismissed"][-2:] == ["to 2", "to 3"]


def test_a_setting_that_a_file_leaves_out_keeps_its_meaning():
    """For the optimizers that version 1 had. A changed default needs a migration."""
    usual = {"start": "zeros", "target": 0}
    released = {
        "auto": {"steps": 200},
        "newton": usual | {"steps": 200},
        "lbfgs": usual | {"steps": 1000},
        "gd": usual | {"rate": 0.75, "steps": 20_000},
        "sgd": usual | {"rate": 0.01, "steps": 1000},
        "smooth-sgd": usual | {"steps": 300},
        "offset-search": usual
        | {"rate": 0.75, "steps": 1000, "inner_steps": 30, "offset_step": 0.5},
        "simplex": {"steps": 1000, "target": 0},
        "nelder-mead": usual | {"steps": 3000},
        "swarm": usual | {"steps": 300, "particles": 40},
    }
    assert {name: OPTIMIZERS[name].complete({}) for name in released} == released

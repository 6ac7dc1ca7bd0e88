"""A fault outside the table costs only the part that has it, and the user is told."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from logit_desktop.engine import OPTIMIZERS
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError
from logit_desktop.model.spec import Spec
from logit_desktop.storage import results
from logit_desktop.storage.project import Project
from logit_desktop.storage.recovery_copy import CopyWriter, recovering
from tests.storage.projects import assert_same, load, parts_of, save, write_parts

BIRTHS = Path(__file__).with_name("version_1.logitproj")
# Both have held-out rows, and the second has counts.
SEPARATED = Path(__file__).with_name("version_1_separated.logitproj")
PENALIZED = Path(__file__).with_name("version_1_penalized.logitproj")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.logitproj"


@pytest.fixture(scope="module")
def births():
    return load(BIRTHS)


@pytest.fixture
def opened(path):
    """Opens a sample after a function has changed its study and its members."""

    def open_changed(sample, change):
        document, members = parts_of(sample)
        change(document["project"]["study"], members)
        return load(write_parts(path, document, members))

    return open_changed


def without_results(study):
    fits = tuple(replace(fit, is_latest=False) for fit in study.fits)
    return replace(study, results=None, fits=fits)


@pytest.mark.parametrize("how", ["removed", "narrowed"])
def test_an_optimizer_of_another_version_gives_way_to_the_automatic_one(how, monkeypatch, path):
    study = load(PENALIZED).study
    save(Project(replace(study, racers=(("sgd", {"steps": 1}), ("gd", {})))), path)
    if how == "removed":
        monkeypatch.delitem(OPTIMIZERS, "sgd")
    else:
        narrow = tuple(replace(each, minimum=2) for each in OPTIMIZERS["sgd"].settings)
        monkeypatch.setitem(OPTIMIZERS, "sgd", replace(OPTIMIZERS["sgd"], settings=narrow))
    project = load(path)
    spec = replace(study.spec, optimizer="auto", settings={})
    assert_same(
        project.study, replace(study, spec=spec, racers=(("gd", {}),), results=None, fits=())
    )
    for words in ("this version has", "“sgd”", "automatic", "a racer", "a listed fit", "results"):
        assert words in project.loss.message
    assert "damaged" not in project.loss.message


@pytest.mark.parametrize(
    ("change", "rest", "words"),
    [
        (
            lambda study: study["notices"][0]["remedies"][0]["changes"].update(old_name=1),
            lambda study: replace(study, notices=study.notices[1:]),
            "a notice",
        ),
        (
            lambda study: study["fits"][0]["predictors"][0].update(colour="red"),
            lambda study: replace(study, fits=study.fits[1:]),
            "a listed fit",
        ),
        (
            lambda study: study["fits"][0]["predictors"][0].pop("unit"),
            lambda study: replace(study, fits=study.fits[1:]),
            "a listed fit",
        ),
        (
            lambda study: study["racers"][0].append(1),
            lambda study: replace(study, racers=study.racers[1:]),
            "a racer",
        ),
        (
            lambda study: study["edits"][0].update(edit="shuffle"),
            lambda study: replace(study, edits=(), provenance=None),
            "Reload",
        ),
        (
            lambda study: study["spec"].update(seed="12"),
            lambda study: replace(study, spec=Spec()),
            "the set-up",
        ),
        (
            lambda study: study["spec"].update(select_backward="true"),
            lambda study: replace(study, spec=Spec()),
            "the set-up",
        ),
        (
            lambda study: study["results"]["runs"][0]["run"]["steps"][0].update(cost="inf"),
            without_results,
            "train again",
        ),
    ],
    ids=["remedy", "unknown field", "absent field", "racer", "edit", "number", "truth", "cost"],
)
def test_a_wrong_field_costs_only_its_own_part(births, opened, change, rest, words):
    project = opened(BIRTHS, lambda study, _: change(study))
    assert words in project.loss.message
    assert_same(replace(project, loss=None), replace(births, study=rest(births.study)))


def flipped(path, array_of):
    document, members = parts_of(BIRTHS)
    content = bytearray(BIRTHS.read_bytes())
    content[content.rindex(members[array_of(document["project"])["member"]]) + 5] ^= 1
    path.write_bytes(content)
    return path


def test_a_flipped_bit_costs_only_what_needs_that_member(births, path):
    project = load(flipped(path, lambda p: p["study"]["results"]["runs"][0]["run"]["vectors"]))
    assert "has been changed: the results" in project.loss.message
    assert_same(replace(project, loss=None), replace(births, study=without_results(births.study)))
    project = load(flipped(path, lambda p: p["model"]["model"]))
    assert "the model that you changed" in project.loss.message
    assert_same(replace(project, loss=None), replace(births, model=None))
    with pytest.raises(UserError, match="is damaged"):
        load(flipped(path, lambda p: p["study"]["table"]["columns"][1]["values"]))


def test_the_recovery_copy_outlives_a_changed_member_too(births, tmp_path):
    finish(CopyWriter().writing(births, tmp_path))
    content = births.study.results.model.file_content()
    (member,) = (each for each in tmp_path.iterdir() if each.read_bytes() == content)
    member.write_bytes(content.replace(b"birth", b"berth"))
    project = finish(recovering(tmp_path))
    assert "the results" in project.loss.message
    assert_same(project.study, without_results(births.study))


def test_results_of_other_test_rows_are_not_brought_back(opened):
    def change(study, members):
        rows = np.frombuffer(members[study["results"]["test"]["indices"]["member"]], "<i8")
        (column,) = (each for each in study["table"]["columns"] if each["name"] == "telling")
        values = np.frombuffer(members[column["values"]["member"]]).copy()
        values[rows] = np.roll(values[rows], 1)
        members[column["values"]["member"]] = values.tobytes()

    project = opened(SEPARATED, change)
    assert project.study.results is None and "not those of this table" in project.loss.message


@pytest.mark.parametrize("sample", [SEPARATED, PENALIZED], ids=["rows", "counts"])
def test_training_rows_never_pass_for_the_test(opened, sample):
    def change(study, _):
        saved = study["results"]
        saved.update(test=saved["training"], test_brier=saved["training_brier"])

    project = opened(sample, change)
    assert project.study.results is None and "counted twice" in project.loss.message


def test_a_model_of_more_terms_than_its_set_up_takes_no_memory(opened, monkeypatch):
    def change(study, members):
        array = study["results"]["model"]
        file = json.loads(members[array["member"]])
        terms, (equation,) = file["model"]["encoder"]["terms"], file["model"]["equations"]
        spline = next(term for term in terms if "knots" in term)
        terms += [spline | {"knots": [0, 1, 2 + more]} for more in range(50)]
        equation["weights"] += [0.0] * 50
        members[array["member"]] = content = json.dumps(file).encode()
        array["shape"] = [len(content)]

    monkeypatch.delattr(results, "design_of")
    project = opened(PENALIZED, change)
    assert project.study.results is None and "more terms than its set-up" in project.loss.message

"""What is saved comes back."""

import json
import math
from dataclasses import fields, replace

import numpy as np
import pytest
from msgspec import structs

from logit_desktop.analysis import preparation, table_edits
from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.correcting import RepeatCorrections
from logit_desktop.analysis.race import race
from logit_desktop.analysis.survey import Survey
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.data import limits
from logit_desktop.data.columns import TextColumn
from logit_desktop.data.options import AUTOMATIC
from logit_desktop.data.provenance import Provenance
from logit_desktop.data.source import PastedText
from logit_desktop.data.table import Table
from logit_desktop.engine import OPTIMIZERS, Cost, StopReason
from logit_desktop.jobs import Stopped, finish
from logit_desktop.messages import Cell, Notice, UserError
from logit_desktop.model.spec import (
    CutoffRule,
    Gaps,
    Kind,
    Normalization,
    Penalty,
    Shape,
    Spec,
    Split,
)
from logit_desktop.storage import stored
from logit_desktop.storage.project import Project, Study
from logit_desktop.storage.set_up import EDITS
from tests.storage.projects import assert_same, listed, load, parts_of, project_of, save, trained
from tests.tables import simulated, table_of

COLUMNS = simulated(150)
TABLE = table_of(
    **COLUMNS,
    gappy=[None if row % 9 == 0 else dose for row, dose in enumerate(COLUMNS["dose"][::-1])],
    twice=[2 * age for age in COLUMNS["age"]],
    telling=[
        age + 100 * (died == "yes")
        for age, died in zip(*map(COLUMNS.get, ("age", "died")), strict=True)
    ],
    people=[1 + row % 3 for row in range(150)],
)
SPEC = Spec(outcome="died", event="yes", predictors=("age", "dose", "ward"))
WARDS = {"outcome": "ward", "event": "", "predictors": ("age", "died")}
SET_UPS = {
    "folds and bootstrap": {"split": Split.NONE, "folds": 3, "repeats": 2, "resamples": 20},
    "cut-off by a rule": {"folds": 3, "cutoff_rule": CutoffRule.YOUDEN},
    "curves and gaps": {
        "predictors": ("age", "ward", "gappy"),
        "shapes": {"age": Shape.SPLINE},
        "gaps": Gaps.FILL_AND_MARK,
        "interactions": (("ward", "gappy"),),
    },
    "selection": {"predictors": ("age", "twice", "ward", "people"), "select_backward": True},
    "counts": {"counts": "people", "folds": 2, "excluded": (3, 4)},
    "separation": {"predictors": ("telling", "dose")},
    "unbounded": {"predictors": ("telling",), "penalty": Penalty.NONE},
    "large seed": {"seed": 2**70},
    "lasso": {"penalty": Penalty.LASSO},
    "squared error": {"cost": Cost.SQUARED_ERROR},
    "one-vs-all": WARDS | {"kind": Kind.ONE_VS_ALL, "folds": 2},
    "multinomial": WARDS | {"kind": Kind.MULTINOMIAL, "penalty": Penalty.RIDGE},
    "ordinal": WARDS | {"kind": Kind.ORDINAL, "classes": ("west", "east", "north"), "folds": 2},
} | {name: {"optimizer": name, "settings": {"steps": 6}} for name in OPTIMIZERS}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "study.logitproj"


@pytest.mark.parametrize("name", SET_UPS)
def test_results_come_back_to_the_last_bit_with_no_training(name, path, monkeypatch):
    project = project_of(trained(TABLE, replace(SPEC, **SET_UPS[name])))
    save(project, path)
    # All training and refitting begins there.
    monkeypatch.delattr(Survey, "make")
    assert_same(load(path), project)


def stopped(job, when):
    while not when(next(job)):
        pass
    try:
        job.throw(Stopped())
    except StopIteration as end:
        return end.value
    return finish(job)


def test_a_stopped_run_comes_back_where_it_stopped(path):
    spec = replace(SPEC, optimizer="sgd", settings={"steps": 10**6})
    analysis = stopped(train(TABLE, spec), lambda now: now.partial and now.partial[0].steps > 3)
    found = load(save(project_of(analysis), path))
    assert found.study.results.attempt.reason is StopReason.STOPPED
    assert_same(found, project_of(analysis))


def test_a_stopped_validation_comes_back_stopped(path):
    analysis = finish(train(TABLE, replace(SPEC, folds=3, repeats=5)))
    job = validate(analysis)
    validation = stopped(job, lambda now: "Cross" in now.activity and now.fraction > 0.3)
    project = project_of(analysis.validated(validation))
    assert validation.was_stopped
    assert_same(load(save(project, path)), project)


def test_a_run_that_began_at_an_infinite_cost_comes_back(path):
    start = {"optimizer": "newton", "settings": {"start": "ones", "steps": 3}}
    model = {
        "kind": Kind.MULTINOMIAL,
        "penalty": Penalty.FIRTH,
        "normalization": Normalization.NONE,
    }
    analysis = finish(train(TABLE, replace(SPEC, **WARDS, **start, **model)))
    assert analysis.attempt.class_runs[0].run.history()[0].step.cost == math.inf
    assert_same(load(save(project_of(analysis), path)), project_of(analysis))


def test_an_adopted_racer_comes_back(path):
    racers = (("gd", {"steps": 5}), ("sgd", {"steps": 3}))
    project = project_of(finish(race(TABLE, SPEC, racers)).analyses[1], racers=racers)
    assert_same(load(save(project, path)), project)


def test_a_version_that_would_split_otherwise_keeps_the_saved_rows(path, monkeypatch):
    analysis, split = trained(TABLE, SPEC), preparation.split_rows
    save(project_of(analysis), path)
    monkeypatch.setattr(
        preparation, "split_rows", lambda *given: split(*given[:3], replace(given[3], seed=9))
    )
    assert trained(TABLE, SPEC).model != analysis.model
    found = load(path).study.results
    assert found.model == analysis.model
    assert_same(found.validation, analysis.validation)


def test_results_that_are_out_of_date_never_pass_for_current(path):
    analysis = trained(TABLE, SPEC)
    study = load(save(project_of(analysis, spec=replace(SPEC, seed=1)), path)).study
    assert study.results.model == analysis.model
    assert not study.results.matches(study.table, study.spec)
    edited = table_edits.SetCell("age", 0, "99").apply(TABLE)
    assert load(save(project_of(analysis, table=edited), path)).study.results is None


def test_the_model_comes_back_as_saved_whatever_this_version_would_write_into_it(path):
    analysis = trained(TABLE, replace(SPEC, **WARDS | {"event": "west"}))
    model, account = analysis.model, analysis.model.account
    assert sorted(model.rest) == ["east", "north"]
    validation = structs.replace(account.validation, verdict="In other words.")
    model = structs.replace(model, account=structs.replace(account, validation=validation))
    assert load(save(project_of(replace(analysis, model=model)), path)).study.results.model == model


def test_a_fit_repeats_a_saved_one_only_while_the_test_rows_have_the_same_outcomes(path):
    spec = replace(SPEC, split=Split.BY_DATE, dates="twice")
    before = trained(TABLE, spec)
    saved = load(save(project_of(before), path)).study.fits[0].summary
    row = int(before.test.rows.indices[0])
    edit = table_edits.SetCell("died", row, "no" if COLUMNS["died"][row] == "yes" else "yes")
    again, corrected = listed(trained(TABLE, spec), trained(edit.apply(TABLE), spec))
    assert corrected.summary.statistics == saved.statistics
    assert corrected.summary.test_auc != saved.test_auc
    assert again.summary.repeats(saved) and not corrected.summary.repeats(saved)


def test_a_limit_that_is_infinite_stays_so_in_valid_json(path):
    project = project_of(trained(TABLE, SPEC))
    summary = project.study.fits[0].summary
    first, *others = summary.effects
    first = replace(first, per_unit=replace(first.per_unit, interval=(-math.inf, math.inf)))
    fit = replace(project.study.fits[0], summary=replace(summary, effects=(first, *others)))
    project = Project(replace(project.study, fits=(fit,)))
    assert_same(load(save(project, path)), project)
    assert b"Infinity" not in path.read_bytes()


def test_any_text_comes_back(path):
    odd = ["</script>", 'O\'Brien "A"', "=1+1", "a\nb\r\u2028", "\0", "", "inf", "null", "病人🙂"]
    column = TextColumn(name="nan", label="null", values=np.array(odd * 3000, object))
    project = Project(Study(Table("bad\udcff name", (column,)), Spec()), case={"nan": "inf"})
    assert_same(load(save(project, path)), project)


def test_the_json_does_not_grow_with_the_cells_that_a_notice_marks(path):
    sizes = []
    for rows in (10, 99):
        cells = tuple(Cell(name, row) for name in ("dose", "age") for row in range(rows, 0, -1))
        project = Project(Study(TABLE, SPEC, notices=(Notice("code", "Look.", cells=cells),)))
        assert_same(load(save(project, path)), project)
        sizes.append(len(json.dumps(parts_of(path)[0])))
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ROWS", 149), ("installed_memory", lambda: 100_000)]
)
def test_what_could_not_be_opened_again_is_not_saved(path, monkeypatch, limit, value):
    project = Project(Study(TABLE, SPEC), case={"age": "1" * 100_000})
    path.write_bytes(b"before")
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(UserError, match="fewer rows or columns"):
        save(project, path)
    assert path.read_bytes() == b"before" and list(path.parent.iterdir()) == [path]


def test_a_table_with_no_rows_left_comes_back(path):
    project = Project(Study(table_edits.RemoveRows(np.arange(150)).apply(TABLE), Spec()))
    assert_same(load(save(project, path)), project)


def test_what_was_removed_from_a_pasted_table_is_not_in_the_file(path):
    pasted = Provenance(PastedText("name\tage\nMaria Example\t61"), AUTOMATIC, AUTOMATIC, "")
    save(Project(Study(TABLE, SPEC, pasted)), path)
    assert b"Maria" not in path.read_bytes()
    assert "patient data" in parts_of(path)[0]["notice"]


def test_the_format_has_a_place_for_every_edit_and_every_choice():
    # That one is for other files, and never enters the open work.
    assert set(EDITS) == set(table_edits.Edit.__subclasses__()) - {RepeatCorrections}
    assert {field.name for field in fields(Spec)} == set(stored.Spec.__struct_fields__)

from dataclasses import replace

import numpy as np
import pytest

from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.fit_checks import inflations
from logit_desktop.analysis.proposal import propose
from logit_desktop.jobs import finish
from logit_desktop.model.spec import Kind, Split
from tests.reference import fit_as_r
from tests.tables import simulated, table_of

ORDINAL = {"kind": Kind.ORDINAL}


def fit(columns, **choices):
    table = table_of(**columns)
    return finish(train(table, replace(propose(table, "died"), split=Split.NONE, **choices)))


def codes(analysis):
    return {each.code for each in analysis.notices}


def with_outcome(logits, random):
    return np.where(random.logistic(size=len(logits)) < logits, "yes", "no").tolist()


def curved(random):
    age = random.normal(size=500)
    return {"age": age, "died": with_outcome(age**2 - 1, random)}


def overlapping(random):
    columns = simulated(400)
    return columns | {"dose": np.array(columns["age"]) + random.normal(0, 1, 400)}


def influential(random):
    age = np.append(random.normal(size=119), 7)
    return {"age": age, "died": [*with_outcome(2 * age[:-1], random), "no"]}


def few_events(random):
    return simulated(60) | {f"v{n}": random.normal(size=60) for n in range(3)}


def rare_level(random):
    columns = simulated(400)
    rows = [columns["died"].index("yes"), columns["died"].index("no")]
    return columns | {"ward": ["annex" if r in rows else w for r, w in enumerate(columns["ward"])]}


def not_proportional(random):
    age = random.normal(size=600)
    middle = random.logistic(size=600) < 1.5 * age
    return {"age": age, "died": np.where(middle, 2, random.choice([1, 3], 600))}


@pytest.mark.parametrize(
    ("make", "choices", "code"),
    [
        (curved, {}, "curved"),
        (overlapping, {}, "overlap"),
        (influential, {}, "influential"),
        (few_events, {}, "few-events"),
        (rare_level, {}, "rare-levels"),
        (not_proportional, ORDINAL, "not-proportional"),
    ],
)
def test_a_flaw_raises_its_notice_and_the_remedy_removes_it(make, choices, code):
    analysis = fit(make(np.random.default_rng(0)), **choices)
    (notice,) = (each for each in analysis.notices if each.code == code)
    mended = finish(train(analysis.table, replace(analysis.spec, **notice.remedies[0].changes)))
    assert code not in codes(mended)


def test_the_influential_row_is_the_planted_one():
    (notice,) = (
        n for n in fit(influential(np.random.default_rng(0))).notices if n.code == "influential"
    )
    assert [cell.row for cell in notice.cells] == [119]


@pytest.mark.parametrize("kind", [Kind.BINARY, Kind.MULTINOMIAL, Kind.ORDINAL])
def test_sound_models_hardly_ever_raise_a_notice(kind):
    raised = 0
    for seed in range(25):
        columns = simulated(500, seed)
        if kind is not Kind.BINARY:
            noise = np.random.default_rng([seed, 9]).logistic(size=500)
            columns["died"] = np.digitize(
                0.04 * (np.array(columns["age"]) - 60) + noise, [-0.7, 0.7]
            )
        raised += bool(codes(fit(columns, kind=kind)))
    assert raised <= 1


def test_variance_inflation_is_rs():
    analysis, r = fit_as_r("birthwt")
    ours = inflations(analysis.problem, analysis.model)
    assert ours == {v["predictor"]: (pytest.approx(v["gvif"], abs=1e-6), v["df"]) for v in r["vif"]}

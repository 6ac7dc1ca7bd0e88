import math

import numpy as np
import pytest
from msgspec import structs

from logit_desktop.messages import UserError
from logit_desktop.model.decision import Decision, Rule
from logit_desktop.model.learning import learn_encoder
from logit_desktop.model.model import Equation, Model
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Kind, Normalization, Spec
from tests.reference import fit_as_r
from tests.tables import table_of


def model_with(weights, decision=Decision()):  # noqa: B008
    """Raw predictors a, b, c and so on, and for each event its weights."""
    names = "abc"[: len(next(iter(weights.values()))) - 1]
    table = table_of(**{name: [0, 100] for name in names})
    spec = Spec(predictors=tuple(names), normalization=Normalization.NONE)
    return Model(
        kind=Kind.BINARY if len(weights) == 1 else Kind.ONE_VS_ALL,
        outcome="y",
        classes=("no", "yes") if len(weights) == 1 else tuple(weights),
        noun="case",
        training_rows=2,
        decision=decision,
        encoder=learn_encoder(table, Rows(np.arange(2)), spec),
        equations=tuple(Equation(event, each) for event, each in weights.items()),
    )


def logit(p):
    return math.log(p / (1 - p))


def test_the_worked_example():
    prediction = model_with({"yes": (-7.5, 0.11, -0.22, 0.33)}).predict({"a": 50, "b": -1, "c": 6})
    assert prediction.probability == pytest.approx(0.5498, abs=5e-5)
    assert prediction.prediction == "yes"


@pytest.mark.parametrize("z", [-1000, -700, -40, 40, 700, 1000])
def test_extreme_values_keep_their_digits(z):
    probabilities = model_with({"yes": (0, 1)}).predict({"a": z}).probabilities
    assert probabilities["no" if z > 0 else "yes"] == pytest.approx(
        math.exp(-abs(z)), rel=1e-12, abs=0
    )


def test_the_event_is_predicted_at_the_cut_off_itself():
    assert model_with({"yes": (0, 1)}).predict({"a": 0}).prediction == "yes"


@pytest.mark.parametrize(
    ("p", "answer"), [(0.19, "no"), (0.21, "Undecided"), (0.39, "Undecided"), (0.41, "yes")]
)
def test_the_band_around_the_cut_off(p, answer):
    model = model_with({"yes": (0, 1)}, Decision(cutoff=0.3, band=0.1))
    assert model.predict({"a": logit(p)}).prediction == answer


THREE = {"x": (0, 1, 0, 0), "y": (0, 0, 1, 0), "z": (0, 0, 0, 1)}


def case_with(*own):
    return dict(zip("abc", map(logit, own), strict=True))


def test_one_vs_all_keeps_own_and_rescaled_probabilities():
    prediction = model_with(THREE).predict(case_with(0.6, 0.9, 0.5))
    assert list(prediction.own_probabilities.values()) == pytest.approx([0.6, 0.9, 0.5])
    assert list(prediction.probabilities.values()) == pytest.approx([0.3, 0.45, 0.25])
    assert prediction.prediction == "y"


@pytest.mark.parametrize(
    ("order", "own", "answer"),
    [
        ((), (0.6, 0.9, 0.7), "x"),
        (("z", "y"), (0.6, 0.9, 0.7), "z"),
        (("z", "y"), (0.6, 0.9, 0.5), "y"),
        ((), (0.4, 0.5, 0.1), "Not recognized"),
    ],
)
def test_the_cascade_answers_with_the_first_above_a_half(order, own, answer):
    model = model_with(THREE, Decision(rule=Rule.CASCADE, order=order))
    assert model.predict(case_with(*own)).prediction == answer


def test_a_case_far_from_every_class_still_has_probabilities():
    prediction = model_with(THREE).predict({"a": -1000, "b": -999, "c": -2000})
    assert prediction.probabilities["y"] == pytest.approx(1 / (1 + math.exp(-1)))


@pytest.fixture(scope="module")
def births():
    analysis, case = fit_as_r("birthwt")
    return analysis, {name: case["new_cases"][0][name] for name in case["predictors"]}


def test_a_row_scores_exactly_the_same_alone(births):
    analysis, _ = births
    for row in range(0, 189, 7):
        case = {name: analysis.table[name].text(row) for name in analysis.model.encoder.by_name}
        assert analysis.model.predict(case).probability == analysis.training.scores.own[0, row]


def test_values_may_be_typed_as_people_type_them(births):
    analysis, case = births
    typed = case | {"age": " 25,0 ", "race": "WHITE ", "unused": "anything"}
    assert analysis.model.predict(typed) == analysis.model.predict(case)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"age": "old"}, "age: Type a number"),
        ({"age": math.nan}, "age: Type a number"),
        ({"age": None}, "needs a value for “age”"),
        ({"race": "green"}, "“green” is not a value of “race”"),
        ({"lwt": "1,300"}, "lwt: The comma could mean two things"),
    ],
)
def test_a_bad_value_is_named(births, change, message):
    analysis, case = births
    with pytest.raises(UserError, match=message):
        analysis.model.predict(case | change)


def test_there_is_no_interval_without_a_covariance(births):
    analysis, case = births
    bare = (structs.replace(analysis.model.equations[0], covariance=None),)
    assert structs.replace(analysis.model, equations=bare).predict(case).interval is None

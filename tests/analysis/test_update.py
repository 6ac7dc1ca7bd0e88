import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis.update import update
from logit_desktop.jobs import finish
from logit_desktop.messages import UserError
from tests.reference import columns_of, data_file, fit_as_r
from tests.tables import table_of


@pytest.fixture(scope="module")
def clouds():
    return fit_as_r("two_clouds")[0].model


def test_one_new_row_moves_the_weights_by_the_textbook_step(clouds):
    case = {"x1": 0.5, "x2": 7.0}
    after = finish(update(clouds, table_of(x1=[0.5], x2=[7.0], label=[0]), rate=0.1)).after
    columns = {name: np.array(cells, float) for name, cells in columns_of("two_clouds").items()}
    terms = [1, *((case[name] - columns[name].mean()) / columns[name].std() for name in case)]
    step = 0.1 * (0 - clouds.predict(case).probability) * np.array(terms)
    assert after.weights[0] == pytest.approx(clouds.weights[0] + step)


def test_the_intervals_are_withdrawn(clouds):
    after = finish(update(clouds, table_of(x1=[0.5], x2=[7.0], label=[0]))).after
    case = {"x1": 0, "x2": 7}
    assert clouds.predict(case).interval and after.predict(case).interval is None


def test_a_model_on_raw_values_moves_just_as_one_on_normalized_values():
    cells = columns_of("pima_test")
    table = table_of(diabetes=cells.pop("diabetes"), **{n: map(float, c) for n, c in cells.items()})
    models = (fit_as_r("pima_external", normalize=how)[0].model for how in ("none", "gaussian"))
    raw, normalized = (finish(update(model, table)) for model in models)
    assert raw.after.weights == pytest.approx(normalized.after.weights)
    assert raw.notices == ()


def test_rows_that_the_model_cannot_read_are_counted(clouds):
    result = finish(update(clouds, table_of(x1=[1, None, 1], x2=[7, 7, 7], label=[0, 1, 2])))
    assert "2 new rows" in result.notices[0].message
    assert result.after.training_rows == 101


def test_new_rows_need_their_outcome(clouds):
    with pytest.raises(UserError, match="needs the column “label”"):
        finish(update(clouds, table_of(x1=[1], x2=[7])))


@pytest.mark.parametrize("kind", ["one-vs-all", "multinomial"])
def test_several_classes_move_towards_the_new_one(kind):
    model = logit_desktop.fit(
        data_file("iris"), "species", predictors=["sepal_width"], kind=kind
    ).model
    after = finish(update(model, table_of(sepal_width=[3] * 30, species=["virginica"] * 30))).after
    old, new = (each.predict({"sepal_width": 3}).own_probabilities for each in (model, after))
    assert [new[name] > old[name] for name in model.classes] == [False, False, True]


def test_counts_update_as_the_expanded_rows_do():
    model = fit_as_r("titanic_weighted")[0].model
    rows = {
        "class": ["1st", "3rd"],
        "sex": ["male"] * 2,
        "age": ["adult"] * 2,
        "survived": ["yes"] * 2,
    }
    counted = finish(update(model, table_of(**rows, count=[3, 0]))).after
    expanded = finish(
        update(model, table_of(**{name: cells[:1] * 3 for name, cells in rows.items()}))
    ).after
    assert counted == expanded and counted.training_rows == model.training_rows + 3

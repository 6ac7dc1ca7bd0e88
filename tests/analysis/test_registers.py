"""What a clinic's register needs said about it before its model is believed."""

import numpy as np
import pytest

import logit_desktop

ROWS = 200


def fitted(write_csv, more, **choices):
    random = np.random.default_rng(0)
    columns = {"age": random.integers(30, 90, ROWS), **more, "died": random.integers(0, 2, ROWS)}
    analysis = logit_desktop.fit(write_csv(columns), "died", test_fraction=0, **choices)
    return analysis.spec, {notice.code: notice for notice in analysis.notices}


@pytest.mark.parametrize("name", ["Follow-up (days)", "futime", "survival_months", "time to death"])
def test_the_length_of_follow_up_is_no_predictor_and_is_warned_of_if_uneven(write_csv, name):
    spec, notices = fitted(write_csv, {name: 30 + 9 * np.arange(ROWS)})
    assert spec.predictors == ("age",) and name in notices["uneven-follow-up"].message


def test_even_follow_up_and_other_times_are_no_trouble(write_csv):
    more = {"follow-up": 350 + np.arange(ROWS) % 31, "prothrombin time": 9 + np.arange(ROWS) % 37}
    spec, notices = fitted(write_csv, more)
    assert spec.predictors == ("age", "prothrombin time") and "uneven-follow-up" not in notices


def test_an_event_within_a_set_time_is_not_warned_of(write_csv):
    days = 30 + 20 * np.arange(ROWS)
    columns = {"age": 30 + np.arange(ROWS) % 47, "follow-up": days, "died": 1 * (days < 730)}
    analysis = logit_desktop.fit(write_csv(columns), "died", test_fraction=0)
    assert "uneven-follow-up" not in {notice.code for notice in analysis.notices}


def test_a_number_may_be_typed_with_its_own_unit_and_no_other(write_csv):
    more = {"Weight (kg)": 50 + np.arange(ROWS) % 41, "died": np.arange(ROWS) % 3 // 2}
    model = logit_desktop.fit(write_csv(more), "died").model
    assert model.predict({"Weight (kg)": "70 kg"}) == model.predict({"Weight (kg)": 70})
    with pytest.raises(logit_desktop.UserError, match="Type a number"):
        model.predict({"Weight (kg)": "70 lb"})


def test_none_is_offered_as_the_reference(write_csv):
    more = {"oedema": ["mild", "none", "severe", "none"] * 50, "smokes": ["no", "yes"] * 100}
    (remedy,) = fitted(write_csv, more)[1]["usual-reference"].remedies
    assert remedy.changes == {"references": {"oedema": "none"}}


def test_a_running_number_is_an_id_though_some_rows_were_struck_out(write_csv):
    spec, _ = fitted(write_csv, {"entry": np.delete(np.arange(1, ROWS + 4), [7, 8, 98])})
    assert spec.predictors == ("age",)

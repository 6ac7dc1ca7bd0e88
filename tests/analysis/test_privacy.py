import pytest

import logit_desktop
from logit_desktop.messages import UserError
from tests.tables import simulated

NAMES = [f"Pat {n // 8} Smith" for n in range(400)]


@pytest.fixture
def visits(write_csv):
    born = [f"19{20 + n // 8}-03-15" for n in range(400)]
    return write_csv(simulated(400) | {"patient": NAMES, "born": born, "chart_id": NAMES})


@pytest.mark.parametrize("condition", ["patient != Pat 7 Smith", "born != 1927-03-15"])
def test_a_filter_that_picks_out_a_patient_stays_out_of_the_model_file(visits, tmp_path, condition):
    where = [condition, "ward != east", "age >= 30"]
    logit_desktop.fit(visits, "died", predictors=["age"], where=where).model.save(tmp_path / "m")
    text = (tmp_path / "m").read_text(encoding="utf-8")
    assert "Smith" not in text and "1927-" not in text
    assert "ward ≠ east" in text and "age ≥ 30" in text


@pytest.mark.parametrize("column", ["patient", "chart_id"])
def test_patients_with_several_rows_each_cannot_be_a_predictor(visits, column):
    with pytest.raises(UserError, match="would list all 50 of them"):
        logit_desktop.fit(visits, "died", predictors=["age", column])


def test_a_few_hospitals_with_ids_can(write_csv):
    file = write_csv(simulated(400) | {"site_id": [f"H{n % 12}" for n in range(400)]})
    model = logit_desktop.fit(file, "died", predictors=["site_id"], test_fraction=0).model
    assert len(model.encoder.by_name["site_id"].levels) == 12

import numpy as np
import pytest

import logit_desktop
from logit_desktop.analysis.nomogram import nomogram
from logit_desktop.messages import UserError
from tests.reference import fit_as_r
from tests.tables import simulated


def points_for(drawn, case):
    """As a reader would: on each line that fits the case, between the ticks on either side."""
    total = 0
    for scale in drawn.predictors:
        name, *settings = scale.title.split(", ")
        if any(case[s.split(" = ")[0]] != s.split(" = ")[1] for s in settings if " = " in s):
            continue
        if scale.has_levels:
            total += next(tick.points for tick in scale.ticks if tick.text == case[name])
        else:
            values, points = zip(
                *sorted((float(t.text), t.points) for t in scale.ticks), strict=True
            )
            total += np.interp(case[name], values, points) * (values[0] <= case[name] <= values[-1])
    return total


def risk_at(scale, total):
    ticks = sorted((tick.points, float(tick.text[:-2]) / 100) for tick in scale.ticks)
    points, risks = np.array(ticks).T
    logit = np.polyval(np.polyfit(points, np.log(risks / (1 - risks)), 1), total)
    return 1 / (1 + np.exp(-logit))


@pytest.mark.parametrize(
    ("name", "choices", "within"),
    [
        ("birthwt", {}, 1e-6),
        ("birthwt_interaction_age_smoke", {}, 1e-6),
        ("birthwt_interaction_race_smoke", {}, 1e-6),
        # Between two ticks, a reader takes a curve to be straight.
        ("birthwt_spline", {"splines": ["lwt"]}, 0.01),
    ],
)
def test_reading_it_gives_the_probability_that_r_gives(name, choices, within):
    analysis, r = fit_as_r(name, **choices)
    drawn = nomogram(analysis.model)
    # The later cases lie outside the training range, where the lines end.
    for case in r["new_cases"][:3]:
        risk = risk_at(drawn.risks[0], points_for(drawn, case))
        assert risk == pytest.approx(case["probability"], abs=within)
    points = [tick.points for scale in drawn.predictors for tick in scale.ticks]
    assert (min(points), max(points)) == pytest.approx((0, 100))


def test_an_ordinal_model_has_a_line_for_each_threshold():
    analysis, r = fit_as_r("housing_ordinal", kind="ordinal")
    drawn = nomogram(analysis.model)
    for case in r["new_cases"]:
        found = [risk_at(scale, points_for(drawn, case)) for scale in drawn.risks]
        shares = case["probabilities"]
        assert found == pytest.approx([1 - shares["low"], shares["high"]], abs=1e-6)


def test_a_multinomial_class_is_set_against_the_reference():
    analysis, r = fit_as_r("womenlf_multinomial", kind="multinomial")
    drawn, case = nomogram(analysis.model, "full time"), r["new_cases"][0]
    ours, reference = (case["probabilities"][name] for name in ("full time", "not working"))
    risk = risk_at(drawn.risks[0], points_for(drawn, case))
    assert risk == pytest.approx(ours / (ours + reference), abs=1e-6)
    assert "full time or not working" in drawn.title


def test_a_curve_that_turns_back_gets_a_line_for_each_stretch(write_csv):
    random = np.random.default_rng(1)
    dose = random.uniform(0, 10, 4000).round(1)
    died = random.random(4000) < 1 / (1 + np.exp(2 - 0.2 * (dose - 5) ** 2))
    file = write_csv({"dose": dose, "died": np.where(died, "yes", "no")})
    falling, rising = nomogram(logit_desktop.fit(file, "died", squares=["dose"]).model).predictors
    assert float(falling.ticks[1].text) == float(rising.ticks[0].text) == pytest.approx(5, abs=0.2)
    assert falling.ticks[1].points == pytest.approx(0, abs=1e-9)


def test_unknown_values_have_their_own_mark(write_csv):
    columns = simulated()
    columns["age"][::7] = [None] * len(columns["age"][::7])
    model = logit_desktop.fit(write_csv(columns), "died", gaps="fill-and-mark").model
    assert "age, if not known" in [scale.title for scale in nomogram(model).predictors]


def test_too_many_levels_are_refused(write_csv):
    columns = simulated(2000) | {"ward": [f"ward {n % 40}" for n in range(2000)]}
    model = logit_desktop.fit(write_csv(columns), "died", predictors=["ward"]).model
    with pytest.raises(UserError, match="too large for a nomogram"):
        nomogram(model)

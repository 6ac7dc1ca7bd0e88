import sqlite3

import numpy as np
import pytest
from msgspec import structs

from logit_desktop.analysis.equation import equation_lines
from logit_desktop.messages import DISCLAIMER, UserError
from logit_desktop.model.decision import Decision, Rule
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Equation
from logit_desktop.model.predictors import CategoryPredictor
from logit_desktop.model.terms import Amount, Level
from logit_desktop.report.sql import Dialect, sql_text, write_sql
from tests.report.database import scored_in_sqlite
from tests.report.ward import AWKWARD, SET_UPS, WARD, awkward_model, model_of, ward_model

CASE = {"age": 60, "dose": 2.5, "site": "west", "marker": 7, "smokes": "yes"}


def by_hand(predictors, terms, weights):
    return structs.replace(
        ward_model("spline"),
        encoder=Encoder(tuple(predictors), tuple(terms)),
        equations=(Equation("yes", tuple(weights)),),
    )


def category_model(levels, name="code"):
    """The log odds are a level's position."""
    category = CategoryPredictor(name=name, levels=levels, reference=levels[0], commonest=levels[0])
    return by_hand([category], [Level(name, each) for each in levels[1:]], range(len(levels)))


def log_odds(rows):
    return [(p := row["probability"]) and round(np.log(p / (1 - p)), 6) for row in rows]


@pytest.mark.parametrize("name", ["log and square", "cascade", "multinomial", "ordinal"])
def test_a_row_that_the_model_cannot_use_gets_null_in_every_output(name):
    faults = [{"age": each} for each in (None, "", "NA", "7,5", "60 years", 1e200)]
    faults += [{"site": each} for each in (None, "", "south")]
    faults += [{"dose": 0}, {"dose": -1}] * (name == "log and square")
    good, *bad = scored_in_sqlite(ward_model(name), [CASE, *(CASE | each for each in faults)])
    assert None not in good.values()
    assert bad == [dict.fromkeys(good)] * len(faults)


def test_only_a_gap_is_filled_and_not_a_value_that_cannot_be_used():
    middle = WARD.marker.quantile(0.5, interpolation="higher")
    changes = [{"marker": middle, "smokes": "no"}, {"marker": None, "smokes": " "}]
    changes += [{"marker": "high"}, {"smokes": "pipe"}]
    known, filled, *bad = scored_in_sqlite(ward_model("gaps filled"), [CASE | c for c in changes])
    assert filled == pytest.approx(known) and known["probability"] > 0
    assert log_odds(bad) == [None, None]


def test_a_missing_column_is_an_error_and_not_a_zero():
    with pytest.raises(sqlite3.OperationalError, match=r"no such column: t\.age"):
        scored_in_sqlite(ward_model("binary"), [{"dose": 1, "site": "west"}])


@pytest.mark.parametrize("column_type", ["INTEGER", "REAL", "TEXT"])
def test_codes_match_however_they_are_stored(column_type):
    rows = [{"code": each} for each in (-1, 2, 2.5, "007", 3)]
    scored = scored_in_sqlite(category_model(("-1", "2", "2.5", "007")), rows, column_type)
    assert log_odds(scored) == [0, 1, 2, 3, None]


@pytest.mark.parametrize(
    ("levels", "stored", "positions"),
    [
        (("no", "Yes"), ["YES", " yes ", "No", "y", "ye"], [1, 1, 0, 1, None]),
        (("aa", "Aa", "AA"), ["AA", "Aa", "aa", "aA"], [2, 1, 0, None]),
        (("Ärger", "Öl"), ["Öl", "Ärger", "Ol"], [1, 0, None]),
        (("1", "01"), ["01", "1", "1.0"], [1, 0, None]),
    ],
)
def test_spellings_of_a_level_match_but_none_is_guessed(levels, stored, positions):
    scored = scored_in_sqlite(category_model(levels), [{"code": each} for each in stored])
    assert log_odds(scored) == positions


def test_whole_numbers_are_not_divided_as_such():
    age = structs.replace(ward_model("binary").encoder.by_name["age"], center=50, scale=4)
    model = by_hand([age], [Amount("age")], [0, 1])
    assert log_odds(scored_in_sqlite(model, [{"age": 53}], "INTEGER")) == [0.75]


def test_over_a_thousand_terms_stay_within_sqlites_depth():
    age = structs.replace(ward_model("binary").encoder.by_name["age"], center=0.0, scale=1.0)
    names = [f"gene {number}" for number in range(1100)]
    weights, values = np.random.default_rng(0).normal(0, 0.2, (2, len(names)))
    predictors = (structs.replace(age, name=name) for name in names)
    model = by_hand(predictors, map(Amount, names), [0, *weights])
    scored = scored_in_sqlite(model, [dict(zip(names, values, strict=True))])
    assert log_odds(scored) == [round(weights @ values, 6)]


def test_a_predictor_that_the_lasso_dropped_is_still_needed_as_in_a_batch():
    model = model_of(WARD, **SET_UPS["binary"], penalty="lasso", strength=10)
    assert not model.weights[0, 1:].any()
    known, lacking = scored_in_sqlite(model, [CASE, CASE | {"dose": None}])
    assert known["probability"] == pytest.approx((WARD.died == "yes").mean())
    assert lacking["probability"] is None


def test_a_cascade_asks_in_its_own_order_and_a_tie_goes_to_the_first_class():
    model = ward_model("cascade")
    all_say_yes = model.with_weights(np.eye(1, model.weights.shape[1]).repeat(3, axis=0))
    for decision, answer in (
        (Decision(rule=Rule.CASCADE, order=("severe", "mild")), "severe"),
        (Decision(rule=Rule.HIGHEST), "mild"),
    ):
        (row,) = scored_in_sqlite(structs.replace(all_say_yes, decision=decision), [CASE])
        assert row["prediction"] == answer


def test_awkward_names_stay_text():
    model = awkward_model()
    cases = [dict.fromkeys(AWKWARD, 0.5) | {AWKWARD[2]: level} for level in AWKWARD]
    for case, row in zip(cases, scored_in_sqlite(model, cases), strict=True):
        prediction = model.predict(case)
        wanted = {f"probability_{name}": prediction.probabilities[name] for name in AWKWARD}
        assert row == pytest.approx(wanted | {"prediction": prediction.prediction}, abs=1e-9)


@pytest.mark.parametrize("line_break", ["\n", "\r", "\u2028"])
def test_a_line_break_ends_no_comment_and_stays_in_its_name(line_break):
    text = f"first{line_break}second; -- */"
    model = structs.replace(category_model(("a", text), text), outcome=text, noun=text)
    heading = sql_text(model).partition("SELECT")[0]
    assert all(line.startswith("-- ") for line in heading.splitlines())
    assert log_odds(scored_in_sqlite(model, [{text: text}])) == [1]


@pytest.mark.parametrize(
    ("dialect", "wanted"),
    [
        (Dialect.STANDARD, ['t."a]""`b"', "'é''s'", "'é\\'"]),
        (Dialect.SQL_SERVER, ['t.[a]]"`b]', "N'é''s'", "N'é\\'", "1.0e0"]),
        (Dialect.MYSQL, ['t.`a]"``b`', "'é''s'", "_utf8mb4 X'c3a95c'", "1.0e0"]),
    ],
)
def test_each_dialect_quotes_in_its_own_way(dialect, wanted, tmp_path):
    write_sql(category_model(("é's", "é\\"), 'a]"`b'), tmp_path / "model.sql", dialect.value)
    text = (tmp_path / "model.sql").read_text(encoding="utf-8-sig")
    assert [each for each in (*wanted, DISCLAIMER) if each not in text] == []


def test_a_refusal_leaves_the_previous_file(tmp_path):
    path = tmp_path / "model.sql"
    path.write_text("before")
    with pytest.raises(UserError, match="“oracle” is not one of “standard”"):
        write_sql(ward_model("binary"), path, "oracle")
    with pytest.raises(UserError, match="null character"):
        write_sql(category_model(("a", "b\0")), path)
    assert path.read_text() == "before"


def test_a_gap_is_filled_only_in_a_column_that_had_gaps_in_training():
    model = ward_model("gaps filled")
    assert log_odds(scored_in_sqlite(model, [CASE | {"age": None}])) == [None]
    assert "age" not in equation_lines(model)[-1] and "marker = " in equation_lines(model)[-1]
    strict = [structs.replace(each, had_gaps=False) for each in model.encoder.predictors]
    model = structs.replace(model, encoder=structs.replace(model.encoder, predictors=tuple(strict)))
    assert log_odds(scored_in_sqlite(model, [CASE | {"smokes": None}])) == [None]

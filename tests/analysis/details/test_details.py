import math

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.linear_model import LogisticRegression

import logit_desktop
from logit_desktop.analysis.details import model_test
from tests.analysis.details.helpers import CLOSE, by_predictor, figures_of, tables_of
from tests.reference import columns_of, data_file, fit_as_r
from tests.tables import simulated


@pytest.fixture
def fit(write_csv):
    def fit_columns(columns, outcome="died", **choices):
        return logit_desktop.fit(write_csv(columns), outcome, **{"test_fraction": 0} | choices)

    return fit_columns


def test_r_squared_on_15000_rows(fit):
    columns = simulated(15_000)
    features = sm.add_constant(np.column_stack([columns["age"], columns["dose"]]))
    theirs = sm.Logit(np.array(columns["died"]) == "yes", features).fit(disp=0)
    cox_snell = 1 - math.exp(-theirs.llr / 15_000)
    wanted = theirs.prsquared, cox_snell, cox_snell / (1 - math.exp(theirs.llnull / 7_500))
    (row,) = tables_of(fit(columns, predictors=["age", "dose"]))["Measures of fit"].rows
    assert row[1:] == (f"{theirs.aic:,.1f}", f"{theirs.bic:,.1f}", *(f"{r:.3f}" for r in wanted))


def two_by_two(**cells):
    rows = [(level, died) for level, (yes, no) in cells.items() for died in "y" * yes + "n" * no]
    return {
        "group": [level for level, _ in rows],
        "died": ["yes" if died == "y" else "no" for _, died in rows],
    }


@pytest.mark.parametrize(("event", "ratio"), [("yes", "6.00"), ("no", "0.167")])
def test_odd_levels_keep_their_numbers_whichever_the_event(fit, event, ratio):
    columns = two_by_two(**{"A = B": (30, 10), "<5": (10, 20)})
    tables = tables_of(fit(columns, event=event, reference={"group": "<5"}))
    (row,) = tables[f"Crude and adjusted odds ratios for died = {event}"].rows
    assert row[1] == "A = B against <5" and row[2].startswith(f"{ratio} (") and row[2] == row[4]
    baseline = tables["Baseline table, by died"]
    (row,) = (row for row in baseline.rows if row[1] == "A = B")
    assert row[baseline.headers.index("yes")] == "30 (75 %)"
    risks = dict(row[:2] for row in tables[f"Risk of died = {event}, by group"].rows)
    assert risks["A = B"] == ("75.0 %" if event == "yes" else "25.0 %")


def test_a_separated_level_has_no_crude_ratio_and_spoils_no_other(fit):
    analysis = fit(two_by_two(a=(10, 20), b=(30, 10), c=(12, 0)))
    sound, separated = figures_of(analysis)["crude"]
    # In such a table, Firth's method adds a half to each cell.
    assert sound["odds_ratio"] == pytest.approx(30.5 * 20.5 / 10.5**2) and sound["firth"]
    assert separated["separated"] and separated["odds_ratio"] is None
    table = tables_of(analysis)["Crude and adjusted odds ratios for died = yes"]
    assert table.rows[1][2] == "separated"


def test_gaps_of_one_class_leave_the_number_its_crude_ratio(fit):
    columns = simulated()
    columns["dose"][:3], columns["died"][:3] = [None] * 3, ["no"] * 3
    number, gaps = figures_of(fit(columns, predictors=["dose"], gaps="fill-and-mark"))["crude"]
    died = np.array(columns["died"][3:]) == "yes"
    slope = sm.Logit(died, sm.add_constant(columns["dose"][3:])).fit(disp=0).params[1]
    # Firth's estimate is a little nearer to 0.
    assert math.log(number["odds_ratio"]) == pytest.approx(slope, rel=0.1) and gaps["separated"]


def test_one_vs_all_has_a_test_for_each_class_and_no_ratio_where_separated():
    ours = figures_of(logit_desktop.fit(data_file("iris"), "species", test_fraction=0))
    *measures, species = columns_of("iris").values()
    features = sm.add_constant(np.array(measures, float).T)
    theirs = sm.Logit(np.array(species) == "versicolor", features).fit(disp=0)
    assert ours["lr_test"] is None
    assert ours["class_tests"][1]["statistic"] == pytest.approx(theirs.llr)
    withheld = [(e["class"], e["predictor"][:5]) for e in ours["crude"] if e["odds_ratio"] is None]
    assert withheld == [("setosa", "petal")] * 2


def test_crude_ratios_use_only_the_rows_of_the_whole_model(fit):
    columns = simulated()
    columns["dose"][:60] = [None] * 60
    crude = by_predictor(figures_of(fit(columns, per={"age": 10}))["crude"])["age"]
    died = np.array(columns["died"][60:]) == "yes"
    slope = sm.Logit(died, sm.add_constant(columns["age"][60:])).fit(disp=0).params[1]
    assert (crude["comparison"], crude["odds_ratio"]) == (
        "per 10",
        pytest.approx(np.exp(10 * slope)),
    )


def test_counts_give_what_one_row_for_each_person_gives(fit):
    analysis, r = fit_as_r("housing_ordinal", kind="ordinal")
    columns = columns_of("housing")
    counts = np.array(columns.pop("count"), int)
    expanded = {name: np.repeat(cells, counts) for name, cells in columns.items()}
    choices = {"levels": r["levels"], "reference": r["reference"], "predictors": r["predictors"]}
    ours, theirs = (
        tables_of(analysis),
        tables_of(fit(expanded, "satisfaction", kind="ordinal", **choices)),
    )
    assert "Proportional odds (Brant's test)" in ours
    for title, table in ours.items():
        if not title.startswith(("Most influential", "From the table")):
            assert table.rows and table.rows == theirs[title].rows


def test_the_rows_are_counted_and_described(fit):
    columns = simulated()
    columns["dose"][:7] = [None] * 7
    ours = figures_of(fit(columns, where=["age >= 50"], test_fraction=0.25))
    ages, died = np.array(columns["age"]), np.array(columns["died"]) == "yes"
    kept = (ages >= 50) & (np.arange(200) >= 7)
    held_out = round(kept.sum() / 4)
    losses = [(ages < 50).sum(), (ages[:7] >= 50).sum()]
    wanted = [200, *losses, kept.sum(), held_out, kept.sum() - held_out]
    assert [each["rows"] for each in ours["row_counts"]] == wanted
    dead = ages[kept & died]
    spread = by_predictor(ours["baseline"]["predictors"])["age"]["spreads"][2]
    assert list(spread.values()) == pytest.approx(
        [dead.mean(), dead.std(ddof=1), *np.percentile(dead, [25, 50, 75])]
    )


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"penalty": "ridge", "strength": 0.1}, "the weights are shrunk"),
        ({"optimizer": "gd", "steps": 2}, "training ended short of the optimum"),
    ],
)
def test_no_p_value_where_none_holds(fit, choices, reason):
    analysis = fit(simulated(), **choices)
    ours, tables = figures_of(analysis), tables_of(analysis)
    assert model_test(analysis) is None and ours["predictor_tests"] == ours["influence"] == []
    assert all(each["curves"][0]["lower"] is None for each in ours["risk_curves"])
    assert reason in tables["Likelihood-ratio tests"].note
    assert {row[-1] for row in tables["Crude and adjusted odds ratios for died = yes"].rows} == {
        "–"
    }


def test_the_path_of_a_typed_strength_is_scikit_learns(fit):
    columns = simulated()
    choices = {"penalty": "ridge", "strength": 0.1, "normalize": "none"}
    (path,) = figures_of(fit(columns, predictors=["age", "dose"], **choices))["penalty_path"]
    features = np.column_stack([columns["age"], columns["dose"]])
    theirs = LogisticRegression(C=1 / (200 * path["strengths"][50]), tol=1e-10)
    theirs.fit((features - features.mean(axis=0)) / features.std(axis=0), columns["died"])
    found = [path["standardized_weights"][name][50] for name in ("age", "dose")]
    assert found == pytest.approx(theirs.coef_[0], abs=1e-5)
    assert path["strength"] == 0.1
    assert path["best_strength"] == path["strengths"][np.argmin(path["log_loss"])]


@pytest.mark.parametrize("kind", ["one-vs-all", "multinomial", "ordinal"])
def test_risk_curves_are_the_models_predictions(fit, kind):
    choices = {"levels": ["east", "north", "west"], "interactions": ["age:died"]}
    analysis = fit(simulated(), "ward", kind=kind, splines=["dose"], **choices)
    age, dose, _ = figures_of(analysis)["risk_curves"]
    assert [curve["at"] for curve in age["curves"]] == ["died = no"] * 3 + ["died = yes"] * 3
    for found in (age, dose):
        for curve in found["curves"]:
            case = found["held"] | {found["predictor"]: found["values"][20]}
            case |= dict([curve["at"].split(" = ")] if curve["at"] else [])
            wanted = analysis.model.predict(case).own_probabilities[curve["class"]]
            assert curve["risk"][20] == pytest.approx(wanted, **CLOSE)
            assert curve["lower"][20] < wanted < curve["upper"][20]

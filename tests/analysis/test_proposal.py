import pytest

from logit_desktop.analysis.proposal import propose, with_classes, with_outcome
from logit_desktop.analysis.review import objection
from logit_desktop.data.reading import read_table
from logit_desktop.jobs import finish
from tests.reference import data_file, expected
from tests.tables import simulated, table_of


def read(path):
    return finish(read_table(path)).table


@pytest.mark.parametrize(
    "name", ["birthwt", "pima_external", "sex2", "two_clouds", "separated_four"]
)
def test_public_data_gets_the_outcome_that_its_authors_used(name):
    case = expected(name)
    spec = propose(read(data_file(case["data"].removeprefix("data/").removesuffix(".csv"))))
    assert (spec.outcome, spec.event) == (case["outcome"], case["event"])
    assert set(case["predictors"]) <= set(spec.predictors)


@pytest.mark.parametrize(
    ("common", "rare", "event"),
    [
        ("Yes", "No", "Yes"),
        ("dead", "alive", "dead"),
        ("relapse", "no relapse", "relapse"),
        ("high", "low", "high"),
        (2, 1, "2"),
        ("walked", "fell", "fell"),
    ],
)
def test_the_event_is_the_yes_the_higher_number_or_the_rarer(common, rare, event):
    assert propose(table_of(x=[3, 1, 4, 1, 5], y=[common] * 3 + [rare] * 2)).event == event


def test_columns_that_cannot_help_are_passed_over_with_a_reason(write_csv):
    useless = {
        "PatientID": [1000 + row // 2 for row in range(40)],
        "n": range(1, 41),
        "admitted": [f"2024-01-{row % 28 + 1:02}" for row in range(40)],
        "birth_date": [20000 + 97 * row for row in range(40)],
        "remarks": [f"seen by the nurse, note {row}" for row in range(40)],
        "site": ["A"] * 40,
        "lactate": [1.5, 2.5, *[None] * 38],
    }
    table = read(write_csv(useless | simulated(40)))
    assert propose(table).predictors == ("age", "dose", "ward")
    tags = [objection(table, table[name]).tag for name in useless]
    assert tags == ["ID", "ID", "date", "date", "text", "constant", "mostly empty"]


def test_the_former_outcome_becomes_a_predictor():
    table = table_of(**simulated())
    spec = with_outcome(table, propose(table), "ward")
    assert (spec.kind, spec.predictors) == ("one-vs-all", ("age", "dose", "died"))


def test_two_of_three_classes_give_a_yes_no_model():
    table = read(data_file("iris"))
    spec = with_classes(table, propose(table), ("setosa", "versicolor"))
    assert (spec.kind, spec.event) == ("binary", "versicolor")

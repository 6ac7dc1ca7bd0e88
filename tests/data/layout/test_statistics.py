import statistics

import pytest

from tests.data.helpers import cut_small, read, texts

HOURS = [3, 18, 7, 12, 1, 20, 9, 15, 5, 11]
PASSED = [0, 1, 0, 1, 0, 1, 1, 1, 0, 0]
PUPILS = [f"P{chr(97 + at)},{HOURS[at]},{PASSED[at]}" for at in range(10)]


def pupils(*lines, header="pupil,hours,passed"):
    return texts(read("\n".join([header, *lines])).table["pupil"])


@pytest.mark.parametrize("name", ["Max", "Min", "Soma", "Suma", "SD", "Mean"])
def test_a_person_is_not_a_summary(name):
    assert pupils(*PUPILS, f"{name},13,0")[10:] == [name]
    assert pupils(*PUPILS, f"{name},13,1", "Total,114,6")[10:] == [name]
    lines = [f"{line},{'fm'[at % 2]}" for at, line in enumerate(PUPILS)]
    lines.insert(5, f"{name},6,1,")
    assert pupils(*lines, header="pupil,hours,passed,sex")[5] == name


@pytest.mark.parametrize(
    "summaries",
    [
        ["Max,20,1"],
        ["Min,1,0", "Max,20,1"],
        ["Soma,101,5"],
        ["Mean,10.1,0.5", "SD,6,"],
        [f"SD,{statistics.stdev(HOURS):.2f},{statistics.stdev(PASSED):.2f}"],
        ["", "Max,19,1"],
    ],
)
def test_a_summary_is_left_out(summaries):
    assert len(pupils(*PUPILS, *summaries)) == 10


def test_sums_of_groups_are_left_out():
    lines = [f"{line},{'fm'[at % 2]}" for at, line in enumerate(PUPILS)]
    lines = [*lines[:5], "Suma,41,2,", *lines[5:], "Suma,60,3,"]
    assert len(pupils(*lines, header="pupil,hours,passed,sex")) == 10


@pytest.mark.parametrize(("last", "count"), [("Max,99,1", 601), ("Max,13,0", 602)])
def test_the_same_holds_where_only_the_end_of_a_table_is_at_hand(monkeypatch, last, count):
    cut_small(monkeypatch, 500, 500, 500)
    lines = [f"N{at}{line}" for at in range(60) for line in PUPILS]
    assert len(pupils("Ann,99,1", *lines, last)) == count

import math
from dataclasses import replace

import pytest

from logit_desktop.analysis.proposal import propose
from logit_desktop.analysis.race import race, standings
from logit_desktop.analysis.recording import Measure, Recording
from logit_desktop.analysis.surface import survey_surface
from logit_desktop.data.reading import read_table
from logit_desktop.jobs import finish
from logit_desktop.model.spec import Split
from tests.reference import data_file, expected


def race_on(name, *racers, **choices):
    table = finish(read_table(data_file(name))).table
    return finish(race(table, replace(propose(table), split=Split.NONE, **choices), racers))


@pytest.fixture(scope="module")
def finished():
    return race_on(
        "pima_train",
        ("newton", {"start": "random"}),
        ("gd", {"start": "random", "steps": 20}),
        ("gd", {"start": "random", "steps": 20, "rate": 100}),
    )


def test_racers_start_from_the_same_weights(finished):
    starts = {tuple(tracks[0].weights[0]) for tracks in Recording(finished.attempts).tracks}
    assert len(starts) == 1 and any(starts.pop())


def test_the_table_names_each_racer_and_its_end(finished):
    rows = standings(finished.attempts, finished).rows
    assert [row[0] for row in rows][::2] == ["newton", "gd, rate 100"]
    assert [row[1] for row in rows] == ["converged", "step limit", "diverged"]
    assert rows[0][2] == f"{-expected('pima_external')['log_likelihood'] / 200:.5f}"
    assert finished.analyses[2] is None


def test_the_distance_is_from_the_optimum_that_r_finds(finished):
    track = Recording(finished.attempts).tracks[1][0]
    optimum = -expected("pima_external")["log_likelihood"] / 200
    assert track.gaps == pytest.approx(track.costs - optimum)


@pytest.mark.parametrize("measure", list(Measure))
def test_playback_runs_from_the_start_to_each_racers_result(finished, measure):
    recording = Recording(finished.attempts, measure)
    assert (
        recording.model_at(1, recording.timeline[-1]).weights == finished.analyses[1].model.weights
    ).all()
    assert abs(recording.model_at(1, -math.inf).weights).max() < 0.05


def test_on_separated_data_all_racers_run_on_the_same_cost():
    result = race_on("separated_four", ("auto", {}), ("gd", {"steps": 5}))
    assert [attempt.class_runs[0].penalty for attempt in result.attempts] == ["none", "none"]
    assert [notice.code for notice in result.notices] == ["separation"]
    assert [row[1] for row in standings(result.attempts, result).rows] == [
        "no optimum",
        "step limit",
    ]


def test_the_surface_is_lowest_at_the_optimum_and_holds_the_path(finished):
    track = Recording(finished.attempts).tracks[0][0]
    surface = finish(survey_surface(finished.attempts[0].problem, [track], (1, 2)))
    optimum = -expected("pima_external")["log_likelihood"] / 200
    assert surface.costs.min() == pytest.approx(optimum, abs=1e-4)
    assert surface.cost_near(*track.weights[-1, 1:3]) == pytest.approx(optimum, abs=1e-4)
    assert surface.holds([track])

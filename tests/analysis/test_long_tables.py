"""A table long enough to be worked on in several runs, on several threads."""

import numpy as np
import pytest
import statsmodels.api as sm
from sklearn.metrics import roc_auc_score

from logit_desktop.analysis.analysis import train
from logit_desktop.analysis.details.influence import row_influences
from logit_desktop.analysis.proposal import propose
from logit_desktop.analysis.review import review
from logit_desktop.analysis.validation.validate import validate
from logit_desktop.jobs import finish
from logit_desktop.stats.passes import RUN_ROWS
from tests.tables import table_of


def test_a_long_table_gives_statsmodels_figures():
    random, rows = np.random.default_rng(0), 3 * RUN_ROWS + 7
    numbers = random.normal(50, 10, (3, rows)).round()
    is_east = random.random(rows) < 0.3
    died = random.logistic(size=rows) < (numbers[0] - numbers[1]) / 15 + is_east - 1
    table = table_of(
        **{f"x{n}": values for n, values in enumerate(numbers)},
        ward=np.where(is_east, "east", "centre").tolist(),
        died=np.where(died, "yes", "no").tolist(),
    )
    analysis = finish(train(table, propose(table, "died")))
    design = np.column_stack([np.ones(rows), *numbers, is_east])
    training, test = analysis.training.rows.indices, analysis.test.rows.indices
    theirs = sm.GLM(died[training], design[training], sm.families.Binomial()).fit(tol=1e-12)
    assert [each.estimate for each in analysis.coefficients] == pytest.approx(
        theirs.params, abs=1e-6
    )
    assert analysis.statistics.log_likelihood == pytest.approx(theirs.llf)
    (found,) = finish(row_influences(analysis.attempt))
    np.testing.assert_allclose(found.figures.leverage, theirs.get_hat_matrix_diag(), rtol=1e-4)

    logits = design[test] @ theirs.params
    line = sm.Logit(died[test], sm.add_constant(logits)).fit(disp=False)
    held_out = finish(validate(analysis, drawn=False)).held_out.overall
    assert held_out.auc.estimate == pytest.approx(roc_auc_score(died[test], logits))
    assert held_out.calibration_slope.interval == pytest.approx(line.conf_int()[1], abs=1e-5)


def test_a_column_is_not_judged_by_its_first_rows_alone():
    serial, early = np.arange(1.0, 2001), np.arange(2000) < 1500
    table = table_of(
        counter=serial,
        restarts=np.where(early, serial, 1),
        levels=np.where(early, 0, serial),
        late=np.where(early, np.nan, serial % 3),
    )
    found = [review(column) for column in table.columns]
    assert [each.flaw and each.flaw.tag for each in found] == ["ID", None, None, None]
    assert [each.class_count for each in found] == [None, None, None, 3]
    assert table["late"].extent == (0, 2)

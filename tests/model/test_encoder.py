import numpy as np
import pytest

from logit_desktop.model.learning import learn_encoder
from logit_desktop.model.rows import Rows
from logit_desktop.model.spec import Coding, Normalization, Spec
from tests.tables import table_of

AGES = table_of(age=[25, 36, 40, 23], other=[25, 36, 40, 23])
COLOURS = table_of(colour=["red", "green", "blue"])


def design(table, rows=None, **choices):
    spec = Spec(predictors=tuple(column.name for column in table.columns), **choices)
    encoder = learn_encoder(table, Rows(np.array(rows or range(table.row_count))), spec)
    return encoder, encoder.design(encoder.read_rows(table))


def test_gaussian_normalization_uses_the_population_sd():
    encoder, values = design(AGES)
    age = encoder.by_name["age"]
    assert (age.center, age.scale) == pytest.approx((31, 7.176), abs=5e-4)
    assert values[0, 0] == pytest.approx(-0.84, abs=5e-3)


def test_normalization_can_differ_by_column():
    own = {"other": Normalization.NONE}
    _, values = design(AGES, normalization=Normalization.MIN_MAX, column_normalization=own)
    assert values[:, 0] == pytest.approx([2 / 17, 13 / 17, 1, 0])
    assert values[:, 1].tolist() == [25, 36, 40, 23]


def test_figures_come_from_the_training_rows_alone():
    _, values = design(AGES, rows=[0, 1], normalization=Normalization.MIN_MAX)
    assert values[:, 0] == pytest.approx([0, 1, 15 / 11, -2 / 11])


def test_reference_coding():
    encoder, values = design(COLOURS, references={"colour": "green"})
    assert [term.name for term in encoder.terms] == ["colour=blue", "colour=red"]
    assert values.tolist() == [[0, 1], [0, 0], [1, 0]]


def test_effect_coding_gives_the_reference_minus_one_throughout():
    _, values = design(COLOURS, references={"colour": "green"}, coding=Coding.EFFECT)
    assert values.tolist() == [[0, 1], [-1, -1], [1, 0]]


@pytest.mark.parametrize(
    ("sds", "start"), [(0.5, ""), (2, "Outside"), (-4.1, "Unusual"), (10.1, "Likely a mistake")]
)
def test_far_values_are_marked(sds, start):
    caution = design(AGES)[0].by_name["age"].caution(31 + sds * 7.176)
    assert caution.startswith(start) and bool(caution) == bool(start)

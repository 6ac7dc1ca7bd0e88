"""The samples and lessons, as plain data that the start page can list without loading numpy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class DataSet:
    file: str
    credit: str
    # The fields of the Spec that say what is predicted from what.
    question: Mapping[str, Any]
    labels: Mapping[str, str] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)
    # The codes of notices that would only distract on this data.
    settled: tuple[str, ...] = ()

    def settles(self, code: str) -> bool:
        """Every sample holds out few rows by design, which its Validation page says."""
        return code in (*self.settled, "small-test")


@dataclass(frozen=True)
class Sample:
    title: str
    teaches: str
    data: DataSet
    # Fields of the Spec.
    set_up: Mapping[str, Any] = field(default_factory=dict)
    # For a lesson: what to watch, and the optimizers that it races, each with its settings.
    watch: str = ""
    racers: tuple[tuple[str, Mapping[str, Any]], ...] = ()
    # Whether what there is to watch is on the cost surface, which is then shown large.
    is_on_surface: bool = False


def _kidney(file: str) -> DataSet:
    return DataSet(
        file,
        "Simulated patients, not real people.",
        {
            "outcome": "died",
            "event": "yes",
            "noun": "patient",
            "predictors": ("age", "sex", "kidney"),
            "references": {"sex": "male"},
        },
        labels={"age": "Age", "sex": "Sex", "kidney": "Kidney score"},
        units={"age": "years"},
        settled=("few-events",),
    )


_MEASUREMENTS = ("sepal_length", "sepal_width", "petal_length", "petal_width")
_IRIS = DataSet(
    "iris.csv",
    "Anderson (1935) and Fisher (1936), from R's datasets package (GPL-2 or GPL-3).",
    {"outcome": "species", "kind": "one-vs-all", "noun": "flower", "predictors": _MEASUREMENTS},
    labels={name: name.replace("_", " ").capitalize() for name in _MEASUREMENTS},
    units=dict.fromkeys(_MEASUREMENTS, "cm"),
    settled=("gives-outcome-away", "few-events", "overlap"),
)
_IRIS_TREE = {
    "shapes": dict.fromkeys(_MEASUREMENTS, "square"),
    "split": "per-class",
    "test_per_class": 5,
    "decision": {"rule": "cascade", "order": ("versicolor", "setosa", "virginica")},
}
_BIRTH_LABELS = {
    "age": "Mother's age",
    "lwt": "Mother's weight",
    "race": "Race",
    "smoke": "Smoked in pregnancy",
    "ptl": "Earlier premature labours",
    "ht": "High blood pressure",
    "ui": "Uterine irritability",
    "ftv": "Early doctor's visits",
}
_BIRTHS = DataSet(
    "birthwt.csv",
    "Hosmer and Lemeshow (1989), Baystate Medical Center, from R's MASS package (GPL-2 or GPL-3).",
    {
        "outcome": "low",
        "event": "yes",
        "noun": "birth",
        "predictors": tuple(_BIRTH_LABELS),
        "references": {"race": "white"},
    },
    labels={**_BIRTH_LABELS, "low": "Under 2,500 g", "bwt": "Birth weight"},
    units={"age": "years", "lwt": "lb", "bwt": "g"},
    settled=("may-be-codes",),
)
_PIMA_LABELS = {
    "npreg": "Pregnancies",
    "glu": "Plasma glucose",
    "bp": "Diastolic pressure",
    "skin": "Triceps skin fold",
    "bmi": "Body mass index",
    "ped": "Family history score",
    "age": "Age",
}
_PIMA = DataSet(
    "pima.csv",
    "Smith and others (1988), US NIDDK, from R's MASS package (GPL-2 or GPL-3).",
    {"outcome": "diabetes", "event": "yes", "noun": "patient", "predictors": tuple(_PIMA_LABELS)},
    labels=_PIMA_LABELS,
    units={"glu": "mg/dL", "bp": "mm Hg", "skin": "mm", "bmi": "kg/m²", "age": "years"},
)
_TWO_GROUPS = DataSet(
    "two_groups.csv",
    "Simulated with scikit-learn's make_classification.",
    {"outcome": "group", "event": "1", "noun": "point", "predictors": ("x1", "x2")},
)
_TWO_CLOUDS = DataSet(
    "two_clouds.csv",
    "Harrington, Machine Learning in Action (2012). No licence stated.",
    {"outcome": "label", "event": "1", "noun": "point", "predictors": ("x1", "x2")},
)
_TWO_SPECIES = {
    "kind": "binary",
    "classes": ("setosa", "versicolor"),
    "event": "versicolor",
    "predictors": ("sepal_length", "petal_length"),
}

SAMPLES = (
    Sample(
        "Kidney patients",
        "300 simulated patients. The whole job, from table to prediction.",
        _kidney("kidney.csv"),
    ),
    Sample(
        "Iris flowers",
        "Three species, told apart by a cascade of yes/no models.",
        _IRIS,
        _IRIS_TREE,
    ),
    Sample("Low birth weight", "189 births. Categories, and how to read odds ratios.", _BIRTHS),
    Sample("Pima diabetes", "532 women. A risk model, tested on patients it has not seen.", _PIMA),
)

LESSONS = (
    Sample(
        "Thirty kidney patients",
        "A simplex feels its way to a model, with no gradient.",
        _kidney("kidney_30.csv"),
        {
            "coding": "effect",
            "cost": "squared-error",
            "optimizer": "simplex",
            "settings": {"steps": 100},
        },
        "Three guesses take turns to improve: the cost drops only when the worst is replaced by a "
        "new best. Press play, under the plots, and watch the triangle on the cost surface. Then "
        "predict a man of 58 with a kidney score of 7.00.",
        is_on_surface=True,
    ),
    Sample(
        "Slow descent",
        "A tiny learning rate gets the direction, and little else.",
        _TWO_GROUPS,
        {
            "normalization": "none",
            "optimizer": "gd",
            "settings": {"start": "zeros", "rate": 0.001, "steps": 100},
        },
        "At a rate of 0.001 the cost hardly falls, yet most points are already on the right side. "
        "Raise the rate to 1 and train again to see the boundary turn into place.",
    ),
    Sample(
        "Iris tree",
        "Three models trained by offset search, asked in turn.",
        _IRIS,
        {
            **_IRIS_TREE,
            "cost": "squared-error",
            "optimizer": "offset-search",
            "settings": {"steps": 100},
        },
        "Each species gets its own yes/no model. Versicolor lies between the others, so it needs "
        "the squares. Setosa stands wholly apart, so expect a warning. The Classes page follows a "
        "flower down the cascade.",
    ),
    Sample(
        "Three descents",
        "Batch, stochastic and smoothed descent race on the same rows.",
        _TWO_CLOUDS,
        {
            "normalization": "none",
            "split": "none",
            "optimizer": "gd",
            "settings": {"start": "ones", "rate": 1.0, "steps": 500},
        },
        "Once they have raced, click sgd in the list of racers: its weights swing with the order "
        "of the file. Smoothed descent shuffles the rows and slows down, and is near the optimum "
        "after 20 passes. For a closer look, change Cost to the log distance, under the top plot.",
        (
            ("gd", {"start": "ones", "rate": 1.0, "steps": 500}),
            ("sgd", {"start": "ones", "rate": 0.01, "steps": 200}),
            ("smooth-sgd", {"start": "ones", "steps": 20}),
            ("smooth-sgd", {"start": "ones", "steps": 200}),
        ),
    ),
    Sample(
        "Two species",
        "A straight line that separates two classes fully.",
        _IRIS,
        {
            **_TWO_SPECIES,
            "normalization": "none",
            "optimizer": "gd",
            "settings": {"start": "random", "rate": 0.1, "steps": 100},
        },
        "The line swings into the gap between setosa and versicolor in well under 100 steps. After "
        "that the cost keeps falling only because the model grows more sure of itself.",
    ),
)

MISHAPS = (
    Sample(
        "Rate too high",
        "Steps that overshoot the valley.",
        _PIMA,
        {"optimizer": "gd", "settings": {"rate": 50.0, "steps": 40}},
        "This fails on purpose. Each step jumps clean over the lowest point, so the cost swings "
        "instead of falling. A notice then offers the remedy.",
    ),
    Sample(
        "No normalization",
        "Columns of very different sizes.",
        _PIMA,
        {"optimizer": "gd", "normalization": "none", "settings": {"steps": 40}},
        "This fails on purpose. Glucose runs to 200 and the family score to 2, so a step that "
        "suits one weight is wild for another. A notice then offers the remedy.",
    ),
    Sample(
        "Perfect separation",
        "Weights that never stop growing.",
        _IRIS,
        {**_TWO_SPECIES, "optimizer": "gd", "settings": {"rate": 5.0, "steps": 2000}},
        "This fails on purpose. No flower is on the wrong side, so steeper is always better and "
        "the weights never settle. A notice then offers the remedy.",
    ),
)

"""Write the two simulated samples. Needs scikit-learn, from the `test` extra."""

import csv
from pathlib import Path

import numpy as np
from sklearn.datasets import make_classification

FOLDER = Path(__file__).parent.parent / "logit_desktop" / "samples"


def kidney_patients(count: int = 300) -> list[tuple[object, ...]]:
    random = np.random.default_rng(0)
    age = np.round(random.normal(57.5, 12.8, count)).clip(18)
    score = np.round(random.normal(5.5, 1.8, count), 2).clip(0.1)
    sex = random.choice([-1, 1], count)
    logit = -4.41 + 0.27 * (age - 57.5) / 12.8 - 0.52 * sex + 4.51 * (score - 5.5) / 1.8
    died = random.random(count) < 1 / (1 + np.exp(-logit))
    return [
        (
            f"P{row + 1:03}",
            int(age[row]),
            "male" if sex[row] < 0 else "female",
            f"{score[row]:.2f}",
            "yes" if died[row] else "no",
        )
        for row in range(count)
    ]


def two_groups() -> list[tuple[object, ...]]:
    points, groups = make_classification(
        n_samples=500,
        n_features=2,
        n_informative=2,
        n_redundant=0,
        n_clusters_per_class=1,
        random_state=60,
    )
    return [(f"{x1:.6f}", f"{x2:.6f}", y) for (x1, x2), y in zip(points, groups, strict=True)]


def write(name: str, header: str, rows: list[tuple[object, ...]]) -> None:
    with (FOLDER / name).open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    patients = kidney_patients()
    write("kidney.csv", "patient age sex kidney died", patients)
    write("kidney_30.csv", "patient age sex kidney died", patients[:30])
    write("two_groups.csv", "x1 x2 group", two_groups())

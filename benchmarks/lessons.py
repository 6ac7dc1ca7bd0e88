"""Each lesson's figures over many splits. Run `python -m benchmarks.lessons`."""

from dataclasses import replace
from typing import Any

import numpy as np

from logit_desktop.analysis.analysis import Analysis, train
from logit_desktop.jobs import finish
from logit_desktop.samples.catalog import LESSONS
from logit_desktop.samples.opening import open_sample

KIDNEY, SLOW, IRIS, DESCENTS, SPECIES = LESSONS


def over_seeds(lesson: Any, count: int, **changes: Any) -> list[Analysis]:
    table, spec = finish(open_sample(lesson))
    return [finish(train(table, replace(spec, seed=seed, **changes))) for seed in range(count)]


def costs(analysis: Analysis) -> list[float]:
    return [each.run.last.step.cost for each in analysis.attempt.class_runs]


def report(name: str, values: list[float]) -> None:
    low, median, high = np.quantile(values, [0.05, 0.5, 0.95])
    print(f"{name}: mean {np.mean(values):.4g}, median {median:.4g} ({low:.4g} to {high:.4g})")


def main() -> None:
    for lesson in (KIDNEY, SLOW, SPECIES):
        analyses = over_seeds(lesson, 200)
        report(f"{lesson.title}, training", [each.training.accuracy for each in analyses])
        report(f"{lesson.title}, test", [each.test.accuracy for each in analyses])
    exact = over_seeds(SLOW, 200, optimizer="auto", settings={})
    report(f"{SLOW.title}, exact fit, test", [each.test.accuracy for each in exact])
    analyses = over_seeds(IRIS, 100)
    report(f"{IRIS.title}, right of 15", [each.test.right for each in analyses])
    for place, name in enumerate(analyses[0].model.classes):
        report(f"{IRIS.title}, cost of {name}", [costs(each)[place] for each in analyses])
    for name, settings in DESCENTS.racers:
        analyses = over_seeds(
            DESCENTS, 100 if name == "smooth-sgd" else 1, optimizer=name, settings=settings
        )
        report(f"{DESCENTS.title}, {name} {settings['steps']}", [costs(a)[0] for a in analyses])


if __name__ == "__main__":
    main()

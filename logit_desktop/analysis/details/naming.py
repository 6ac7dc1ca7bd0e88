"""A fit's name: what differs from the set-up of the fit before it."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace

from logit_desktop.analysis.details.fit_summary import FitSummary
from logit_desktop.digits import brief, percent
from logit_desktop.messages import counted, listed
from logit_desktop.model.spec import Spec, Split

MOST_NAMED = 4


def fit_name(number: int, fit: FitSummary, before: FitSummary | None) -> str:
    """As in "Fit 3: as 2, without age"."""
    spec = fit.spec
    if before is None:
        return f"Fit {number}: {spec.outcome} by {listed(spec.predictors, MOST_NAMED)}"
    changes = list(dict.fromkeys(_changes(before.spec, spec)))
    is_same_cohort = (fit.rows, fit.outcomes) == (before.rows, before.outcomes)
    if not (fit.has_cells_of(before) and (changes or is_same_cohort)):
        changes.append("with the table edited")
    return f"Fit {number}: as {number - 1}, {', '.join(changes) or 'trained again'}"


def _changes(old: Spec, new: Spec) -> Iterator[str]:
    for field in fields(new):
        name = field.name
        if not old.trains_as(replace(old, **{name: getattr(new, name)})):
            yield from _change(name, old, new)


def _change(name: str, old: Spec, new: Spec) -> Iterable[str]:
    match name:
        case "predictors":
            return _came_and_went(old.predictors, new.predictors, "with", "without")
        case "interactions":
            before, after = ([" × ".join(pair) for pair in s.interactions] for s in (old, new))
            return _came_and_went(before, after, "with", "without")
        case "conditions":
            before, after = ([str(each) for each in s.conditions] for s in (old, new))
            return _came_and_went(before, after, "only", "no longer only")
        case "categorical":
            return _came_and_went(old.categorical, new.categorical, "levels of", "amounts of")
        case "shapes":
            moved = (c for c in new.predictors if old.shape_of(c) is not new.shape_of(c))
            return [f"{column} as a {new.shape_of(column)}" for column in moved]
        case "references":
            moved = (c for c in new.predictors if old.references.get(c) != new.references.get(c))
            return [f"{c} against {new.references.get(c, 'its first level')}" for c in moved]
    return [_phrase(name, new)]


def _phrase(name: str, spec: Spec) -> str:
    held_out = {
        Split.NONE: "no rows held out",
        Split.SHARE: f"{percent(spec.test_fraction)} held out",
        Split.PER_CLASS: f"{spec.test_per_class} of each class held out",
    }.get(spec.split, f"{percent(spec.test_fraction)} held out {spec.split.replace('-', ' ')}")
    settings = listed(f"{key} {value}" for key, value in spec.settings.items())
    phrases = {
        **dict.fromkeys(("split", "test_fraction", "test_per_class"), held_out),
        "kind": spec.kind.value,
        "classes": f"classes {listed(spec.classes, MOST_NAMED) or 'all'}",
        "event": f"event {spec.event}" if spec.event else "every class",
        "column_normalization": "another normalization",
        "select_backward": "backward selection" if spec.select_backward else "no selection",
        "counts": f"counted by {spec.counts}" if spec.counts else "no counts",
        "groups": f"grouped by {spec.groups}" if spec.groups else "no groups",
        "dates": f"in the order of {spec.dates}" if spec.dates else "in no order",
        "penalty": f"{spec.penalty.replace('-', ' ').replace('none', 'no')} penalty",
        "folds": counted(spec.folds, "fold"),
        "resamples": counted(spec.resamples, "resample"),
        "excluded": f"{counted(len(spec.excluded), 'row')} left out by hand",
        "settings": settings or "the optimizer's own settings",
        "strength": f"strength {brief(spec.strength) if spec.strength else 'cross-validated'}",
    }
    return phrases.get(name) or f"{name.replace('_', ' ')} {getattr(spec, name)}"


def _came_and_went(old: Iterable[str], new: Iterable[str], came: str, went: str) -> Iterator[str]:
    for word, these, those in ((came, new, set(old)), (went, old, set(new))):
        if names := [name for name in these if name not in those]:
            yield f"{word} {listed(names, MOST_NAMED)}"

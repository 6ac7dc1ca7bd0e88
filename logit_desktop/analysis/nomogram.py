"""A model as scales on paper: read off each predictor's points, add them, and find the risk."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from logit_desktop.analysis.effects import telling_values
from logit_desktop.arrays import Vector
from logit_desktop.digits import brief, round_values
from logit_desktop.messages import UserError
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, NumberPredictor
from logit_desktop.model.spec import Kind

FULL_POINTS = 100
MOST_SCALES = 40
MOST_LEVELS = 30
MOST_STEPS = 12
GRID = 200
# In the order in which they deserve a label.
RISKS = (0.5, 0.1, 0.9, 0.01, 0.99, 0.3, 0.7, 0.05, 0.95, 0.2, 0.8, 0.001, 0.999, 0.4, 0.6)


@dataclass(frozen=True)
class Tick:
    points: float
    text: str


@dataclass(frozen=True)
class Scale:
    title: str
    # The first ones keep their labels where there is no room for all.
    ticks: tuple[Tick, ...]
    # Every label is needed, as none can be read from its neighbours.
    has_levels: bool = False


@dataclass(frozen=True)
class Nomogram:
    title: str
    points: Scale
    predictors: tuple[Scale, ...]
    # The rest are in total points, from 0 to `most_total`.
    total: Scale
    risks: tuple[Scale, ...]
    most_total: float
    note: str


def nomogram_classes(model: Model) -> tuple[str, ...]:
    """The classes that have a nomogram each. A yes/no or ordinal model has just one."""
    has_one = model.kind in (Kind.BINARY, Kind.ORDINAL)
    return () if has_one else tuple(each.event for each in model.equations)


def nomogram(model: Model, event: str = "") -> Nomogram:
    """Raises UserError for a model that would not fit on a page."""
    equation = nomogram_classes(model).index(event) if event else 0
    sets = [
        list(_scales(model.encoder, model.weights[equation, 1:], members))
        for members in _interacting_sets(model.encoder)
    ]
    if sum(map(len, sets)) > MOST_SCALES:
        raise _too_large()
    # Until here, the ticks stand at log odds.
    ends = [[tick.points for scale in scales for tick in scale.ticks] for scales in sets]
    widest = max(max(each) - min(each) for each in ends)
    if not widest > 0:
        raise UserError("No predictor moves this model's answer, so it has no nomogram.")
    rate = FULL_POINTS / widest
    reach = rate * sum(max(each) - min(each) for each in ends)
    step = round_values(0, reach, MOST_STEPS)[1]
    most_total = step * math.ceil(reach / step - 1e-9)
    floor = sum(map(min, ends))
    risks = [
        _moved(_risk_scale(title), model.weights[at, 0] + floor, rate, most_total)
        for at, title in _risk_titles(model, equation).items()
    ]
    return Nomogram(
        title=f"Nomogram for {model.outcome}{_of_class(model, equation)}",
        points=_ruler("Points", FULL_POINTS, 10),
        predictors=tuple(
            _moved(scale, min(each), rate)
            for scales, each in zip(sets, ends, strict=True)
            for scale in scales
        ),
        total=_ruler("Total points", most_total, step),
        risks=tuple(risks),
        most_total=most_total,
        note="Find each value on its line, and read its points straight above. Add them, and "
        "read the probability straight below that total."
        + " Where a predictor has several lines, use only the one that fits."
        * any(len(scales) > 1 for scales in sets),
    )


def _interacting_sets(encoder: Encoder) -> list[list[AnyPredictor]]:
    """Predictors that interact share their points. The one that runs along the line is first."""
    sets = {name: frozenset([name]) for name in encoder.by_name}
    for term in encoder.terms:
        joined = frozenset().union(*(sets[name] for name in term.columns))
        sets.update(dict.fromkeys(joined, joined))
    return [
        sorted((each for each in encoder.predictors if each.name in names), key=_fewest_lines)
        for names in dict.fromkeys(sets.values())
    ]


def _fewest_lines(predictor: AnyPredictor) -> float:
    return -math.inf if _is_continuous(predictor) else -len(telling_values(predictor))


def _is_continuous(predictor: AnyPredictor) -> bool:
    if not isinstance(predictor, NumberPredictor):
        return False
    # Between 0 and 1, only a column of nothing but those two varies this much.
    is_spread_out = predictor.sd**2 > 0.999 * predictor.mean * (1 - predictor.mean)
    return not ((predictor.lowest, predictor.highest) == (0, 1) and is_spread_out)


def _scales(encoder: Encoder, slopes: Vector, members: list[AnyPredictor]) -> Iterator[Scale]:
    along, *partners = members
    choices = [telling_values(each) for each in partners]
    if math.prod(map(len, choices)) > MOST_SCALES or len(telling_values(along)) > MOST_LEVELS:
        raise _too_large()
    names = {each.name for each in members}
    terms = [(w, t) for w, t in zip(slopes, encoder.terms, strict=True) if t.columns[0] in names]
    stated = _stated_values(along)
    values = np.array(stated)
    if isinstance(along, NumberPredictor) and _is_continuous(along):
        ends = along.lowest, along.highest
        values = np.union1d([*ends, *round_values(*ends, GRID)], values)
    values = np.append(values, [math.nan] * along.had_gaps)
    for setting in product(*choices):
        held = list(zip(partners, setting, strict=True))
        inputs = {along.name: values} | {p.name: np.full(len(values), float(v)) for p, v in held}
        odds = np.sum([w * term.evaluate(encoder.by_name, inputs) for w, term in terms], axis=0)
        title = ", ".join([along.title, *(each.setting_text(value) for each, value in held)])
        if not isinstance(along, NumberPredictor) or not _is_continuous(along):
            ticks = map(Tick, odds.tolist(), map(along.value_text, values.tolist()))
            yield Scale(title, tuple(ticks), has_levels=True)
            continue
        known = slice(-1 if along.had_gaps else None)
        yield from _one_way_scales(title, along, values[known], odds[known], stated)
        if along.had_gaps:
            yield Scale(f"{title}, if not known", (Tick(odds[-1], "unknown"),), has_levels=True)


def _stated_values(predictor: AnyPredictor) -> list[float]:
    if isinstance(predictor, CategoryPredictor) or not _is_continuous(predictor):
        return [float(value) for value in telling_values(predictor)]
    low, high = predictor.lowest, predictor.highest
    is_whole = all(float(value).is_integer() for value in (low, high, predictor.typical))
    return round_values(low, high, MOST_STEPS, finest=is_whole)


def _one_way_scales(
    title: str, number: NumberPredictor, values: Vector, odds: Vector, stated: list[float]
) -> Iterator[Scale]:
    """A curve that turns back would write over itself, so each stretch gets a line of its own."""
    steps = np.diff(odds)
    moving = np.flatnonzero(np.abs(steps) > 1e-9 * np.ptp(odds))
    turns = moving[1:][np.diff(np.sign(steps[moving])) != 0].tolist()
    for first, last in pairwise([0, *turns, len(values) - 1]):
        inner = [at for at in range(first + 1, last) if values[at] in stated]
        ticks = [Tick(odds[at], number.number_text(values[at])) for at in (first, last, *inner)]
        stretch = f", {ticks[0].text} to {ticks[1].text}" if turns else ""
        yield Scale(title + stretch, tuple(ticks))


def _moved(scale: Scale, origin: float, rate: float, most: float = math.inf) -> Scale:
    ticks = (Tick(float(rate * (tick.points - origin)), tick.text) for tick in scale.ticks)
    return Scale(scale.title, tuple(t for t in ticks if 0 <= t.points <= most), scale.has_levels)


def _ruler(title: str, most: float, step: float) -> Scale:
    places = (step * count for count in range(round(most / step) + 1))
    return Scale(title, tuple(Tick(at, brief(at)) for at in places))


def _risk_scale(title: str) -> Scale:
    return Scale(title, tuple(Tick(math.log(p / (1 - p)), f"{brief(100 * p)} %") for p in RISKS))


def _risk_titles(model: Model, equation: int) -> dict[int, str]:
    if model.kind is Kind.ORDINAL:
        return {at: f"Probability of {name} or higher" for at, name in enumerate(model.classes[1:])}
    return {equation: "Probability"}


def _of_class(model: Model, equation: int) -> str:
    event = model.equations[equation].event
    return {
        Kind.BINARY: f" = {event}",
        Kind.ONE_VS_ALL: f" = {event}, by that class's own model",
        Kind.MULTINOMIAL: f" = {event}, among those that are {event} or {model.classes[0]}",
        Kind.ORDINAL: "",
    }[model.kind]


def _too_large() -> UserError:
    return UserError(
        f"This model is too large for a nomogram, which holds {MOST_SCALES} lines of up to "
        f"{MOST_LEVELS} levels. Hand on the calculator instead.",
        code="too-large",
    )

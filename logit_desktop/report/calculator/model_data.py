"""What the page's script needs of a model, and no more.

Users' names are never keys here: in JavaScript, a key such as __proto__ is not just text.
"""

from typing import Any

from msgspec import structs

from logit_desktop.analysis.form import typical_case
from logit_desktop.engine import Z_95
from logit_desktop.model import terms
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.model import NUDGE, Model
from logit_desktop.model.predictors import AnyPredictor, CategoryPredictor, NumberPredictor

_NUMBER_FIELDS = ("unit", "mean", "sd", "lowest", "highest")


def model_data(model: Model) -> dict[str, Any]:
    encoder, typical = model.encoder, typical_case(model)
    places = {name: place for place, name in enumerate(encoder.by_name)}
    blocks = [model.covariance] if model.kind.is_joint else [e.covariance for e in model.equations]
    return {
        "kind": model.kind,
        "isJoint": model.kind.is_joint,
        "outcome": model.outcome,
        "classes": model.classes,
        "answers": model.answers,
        "rule": model.rule,
        "threshold": model.threshold,
        "band": model.decision.band,
        "order": model.decision.asking_order(model.classes),
        "fields": [_field(each, encoder, typical[each.name]) for each in encoder.predictors],
        "terms": [_term(term, encoder, places) for term in encoder.terms],
        "weights": model.weights.tolist(),
        "covariances": None if None in blocks else blocks,
        "z95": Z_95,
        "nudge": NUDGE,
    }


def _field(predictor: AnyPredictor, encoder: Encoder, typical_text: str) -> dict[str, Any]:
    field = {
        "name": predictor.shown_name,
        "mayBeEmpty": predictor.had_gaps,
        "typical": predictor.typical,
    }
    if isinstance(predictor, CategoryPredictor):
        # A drop-down's value is its level's position.
        return field | {"isNumber": False, "example": str(int(predictor.typical))}
    return field | {
        **{name: getattr(predictor, name) for name in _NUMBER_FIELDS},
        "isNumber": True,
        "typedUnit": predictor.typed_unit,
        "example": typical_text,
        "range": predictor.range_text,
        "isLogged": predictor.name in encoder.logged,
    }


def _term(term: terms.AnyTerm, encoder: Encoder, places: dict[str, int]) -> dict[str, Any]:
    data: dict[str, Any] = {"type": term.__struct_config__.tag}
    if isinstance(term, terms.Product):
        return data | {"factors": [_term(each, encoder, places) for each in structs.astuple(term)]}
    data["field"] = places[term.column]
    match term, encoder.by_name[term.column]:
        case terms.Level() as level, CategoryPredictor(positions=positions, reference=reference):
            data |= {"level": positions[level.level], "reference": positions[reference]}
            data["atReference"] = level.at_reference
        case terms.Spline(cubes=cubes), NumberPredictor(scale=scale):
            data |= {"cubes": cubes, "scale": scale}
        case (terms.Log(center=center, scale=scale), _) | (
            terms.Amount() | terms.Square(),
            NumberPredictor(center=center, scale=scale),
        ):
            data |= {"center": center, "scale": scale}
    return data

"""Opening a saved model, and refusing one that is damaged."""

from os import PathLike
from pathlib import Path

import msgspec

from logit_desktop.messages import UserError, quoted
from logit_desktop.model import terms
from logit_desktop.model.model import FILE_VERSION, Model, Square, equation_names
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.storage.kinds import from_newer_version, looks_like_project
from logit_desktop.version import MODEL_FORMAT

# The covariance of the most terms that a model may have, for a few classes.
LARGEST_FILE = 2**30


class _Envelope(msgspec.Struct):
    format: str
    version: int
    model: msgspec.Raw = msgspec.Raw(b"null")


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file."""
    path = Path(path)
    name = quoted(path.name)
    if looks_like_project(path):
        raise UserError(
            f"{name} is a project, and not a model file. Open it in the Logit Desktop window, "
            "and choose File › Save Model.",
            code="project-file",
        )
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise _not_a_model(name)
        return decode_model(path.read_bytes(), name)
    except OSError as error:
        raise UserError(f"{name} could not be opened: {error.strerror}.") from None


def decode_model(content: bytes, name: str) -> Model:
    """`name` is what a refusal calls it."""
    try:
        envelope = msgspec.json.decode(content.decode("utf-8-sig"), type=_Envelope)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise _not_a_model(name) from None
    if envelope.format != MODEL_FORMAT or envelope.version < 1:
        raise _not_a_model(name)
    if envelope.version > FILE_VERSION:
        raise from_newer_version(name, "newer-model")
    try:
        model = msgspec.json.decode(envelope.model, type=Model)
        model.decision.check()
        if not (_equations_fit(model) and _terms_fit(model)):
            raise UserError("Its columns, classes and weights do not match one another.")
        if not all(step > 0 for step in model.per.values()):
            raise UserError("The step of an odds ratio must be above 0.")
    except (msgspec.DecodeError, UserError) as error:
        raise UserError(
            f"{name} is damaged. Save the model again. ({error})", code="damaged-model"
        ) from None
    return model


def _not_a_model(name: str) -> UserError:
    return UserError(
        f"{name} is not a Logit Desktop model file, or it is damaged. Save the model again.",
        code="damaged-model",
    )


def _equations_fit(model: Model) -> bool:
    size = len(model.encoder.terms) + 1
    return (
        len(set(model.classes)) == len(model.classes) >= 2
        and (model.kind is not Kind.BINARY or len(model.classes) == 2)
        and tuple(e.event for e in model.equations) == equation_names(model.kind, model.classes)
        and all(len(e.weights) == size and _is_square(e.covariance, size) for e in model.equations)
        and _is_square(model.covariance, size * len(model.equations))
    )


def _is_square(rows: Square | None, size: int) -> bool:
    return rows is None or [len(row) for row in rows] == [size] * size


def _terms_fit(model: Model) -> bool:
    encoder = model.encoder
    known = {None, *encoder.terms}
    return (
        len(set(encoder.terms)) == len(encoder.terms)
        and all(each.sd >= 0 for each in encoder.predictors if isinstance(each, NumberPredictor))
        and all(_term_fits(term, encoder.by_name) for term in encoder.terms)
        and all(term.in_original_units(encoder.by_name).keys() <= known for term in encoder.terms)
        and 0 < len({name for t in encoder.terms for name in t.columns}) == len(encoder.predictors)
    )


def _term_fits(term: terms.AnyTerm, predictors: terms.Predictors) -> bool:
    if isinstance(term, terms.Product):
        return _term_fits(term.left, predictors) and _term_fits(term.right, predictors)
    match term, predictors.get(term.column):
        case terms.Level(level=level), CategoryPredictor() as category:
            return {level, category.reference, category.commonest} <= set(category.levels)
        case terms.WasMissing(), CategoryPredictor() as category:
            return category.commonest in category.levels
        case terms.Log(scale=scale), NumberPredictor() as number:
            return scale > 0 and 0 < number.lowest <= number.typical
        case terms.Spline(knots=knots, piece=piece), NumberPredictor() as number:
            is_ordered = list(knots) == sorted(set(knots))
            return is_ordered and 0 <= piece < len(knots) - 2 and number.scale > 0
        case terms.Amount() | terms.Square() | terms.WasMissing(), NumberPredictor() as number:
            return number.scale > 0 and number.lowest <= number.highest
    return False

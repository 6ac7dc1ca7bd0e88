"""Opening a saved model, and refusing one that is damaged."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

import msgspec

from logit_desktop.messages import UserError, quoted
from logit_desktop.model import terms
from logit_desktop.model.model import FILE_FORMAT, FILE_VERSION, Model, Square, equation_names
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.model.spec import Kind

# The covariance of the most terms that a model may have, for a few classes.
LARGEST_FILE = 2**30


class _Envelope(msgspec.Struct):
    format: str
    version: int
    model: msgspec.Raw = msgspec.Raw(b"null")


def looks_like_model(path: Path) -> bool:
    """Whatever its name. A file that cannot be opened is left for its reader to explain."""
    with suppress(OSError), path.open("rb") as file:
        first_bytes = file.read(100)
        return b"{" in first_bytes[:10] and FILE_FORMAT.encode() in first_bytes
    return False


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file."""
    path = Path(path)
    name = quoted(path.name)
    not_a_model = UserError(
        f"{name} is not a Logit Desktop model file, or it is damaged. Save the model again.",
        code="damaged-model",
    )
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise not_a_model
        envelope = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Envelope)
    except OSError as error:
        raise UserError(f"{name} could not be opened: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise not_a_model from None
    if envelope.format != FILE_FORMAT:
        raise not_a_model
    if envelope.version > FILE_VERSION:
        raise UserError(
            f"{name} was saved by a newer version of Logit Desktop. Update the app to open it.",
            code="newer-model",
        )
    try:
        model = msgspec.json.decode(envelope.model, type=Model)
        model.decision.check()
        if not (_equations_fit(model) and _terms_fit(model)):
            raise UserError("Its columns, classes and weights do not match one another.")
    except (msgspec.DecodeError, UserError) as error:
        raise UserError(
            f"{name} is damaged. Save the model again. ({error})", code="damaged-model"
        ) from None
    return model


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
        all(_term_fits(term, encoder.by_name) for term in encoder.terms)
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

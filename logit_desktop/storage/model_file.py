"""Opening a saved model, and refusing one that is damaged."""

from contextlib import suppress
from os import PathLike
from pathlib import Path

import msgspec

from logit_desktop.messages import UserError, quoted
from logit_desktop.model.model import FILE_FORMAT, FILE_VERSION, Model
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.model.spec import Kind
from logit_desktop.model.terms import Amount, Level, Square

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
    events = model.classes[-1:] if model.kind is Kind.BINARY else model.classes
    return (
        len(set(model.classes)) == len(model.classes) >= 2
        and (model.kind is not Kind.BINARY or len(model.classes) == 2)
        and tuple(equation.event for equation in model.equations) == events
        and all(
            len(equation.weights) == size
            and (
                equation.covariance is None
                or [len(row) for row in equation.covariance] == [size] * size
            )
            for equation in model.equations
        )
    )


def _terms_fit(model: Model) -> bool:
    encoder = model.encoder
    terms = set(encoder.terms)
    for term in terms:
        match term, encoder.by_name.get(term.column):
            case Amount() | Square(), NumberPredictor() as number:
                fits = (
                    number.scale > 0
                    and number.lowest < number.highest
                    and Amount(term.column) in terms
                )
            case Level(level=level), CategoryPredictor() as category:
                fits = {level, category.reference, category.commonest} <= set(category.levels)
            case _:
                fits = False
        if not fits:
            return False
    return 0 < len({term.column for term in terms}) == len(encoder.predictors)

"""What a model could give away about single patients, once it is handed on."""

from logit_desktop.messages import UserError, counted, quoted
from logit_desktop.model.model import Model
from logit_desktop.model.predictors import CategoryPredictor

FEW_LEVELS = 3


def refuse_to_name_rows(model: Model) -> None:
    """A level that one row has alone names that row, and its weight tells the row's outcome."""
    most = max(model.training_rows / 2, FEW_LEVELS)
    for each in model.encoder.predictors:
        if isinstance(each, CategoryPredictor) and len(each.levels) > most:
            raise UserError(
                f"{quoted(each.name)} has {len(each.levels):,} different values among "
                f"{counted(model.training_rows, model.noun)}, so listing them would give single "
                f"{model.noun}s away. Leave it out or merge its values, and train again.",
                code="names-rows",
            )


def public_conditions(model: Model) -> list[str]:
    """The row filter. A value that was shut out by name may be one patient's, so it is withheld."""
    conditions = model.account.conditions if model.account else ()
    parts = (each.partition(" ≠ ") for each in conditions)
    return [f"{column}{sign}…" if sign else column for column, sign, _ in parts]

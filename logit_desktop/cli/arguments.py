"""The commands and their flags. Defaults live in the Spec, and are only quoted here."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from logit_desktop.analysis.choices import Selection
from logit_desktop.analysis.validation.scheme import FEWEST_HELD_OUT, FOLDS
from logit_desktop.cli.reading_flags import add_reading_flags, pair
from logit_desktop.data.censored import STAND_INS
from logit_desktop.engine import OPTIMIZERS, Cost
from logit_desktop.engine.settings import START
from logit_desktop.messages import DISCLAIMER, UserError
from logit_desktop.model.decision import Rule
from logit_desktop.model.spec import Coding, Gaps, Intervals, Kind, Normalization, Penalty, Spec
from logit_desktop.report.sql_dialects import Dialect
from logit_desktop.version import VERSION

_DEFAULT = Spec()
_LIMITS: dict[str, Any] = {
    "choices": list(STAND_INS),
    "help": "read a result such as <5 as its limit, or as half of it (default: as no number)",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See “{self.prog} --help”.")


def parse(arguments: Sequence[str] | None) -> Namespace:
    parser = _Parser(prog="logit", description="Logistic regression on a table.", epilog=DISCLAIMER)
    parser.add_argument("--version", action="version", version=f"Logit Desktop {VERSION}")
    commands = parser.add_subparsers(dest="command", required=True)
    _add_fit(commands.add_parser("fit", help="train a model, and print its results"))
    _add_predict(commands.add_parser("predict", help="add a model's answers to a table's rows"))
    _add_evaluate(commands.add_parser("evaluate", help="test a model on new rows with outcomes"))
    calculator = commands.add_parser("calculator", help="write a model as an offline web page")
    _add_take_away(calculator, "FILE.html")
    _add_take_away(commands.add_parser("nomogram", help="draw a model as a nomogram"), "FILE.png")
    sql = commands.add_parser("sql", help="write a model as a query, to score inside a database")
    _add_take_away(sql, "FILE.sql", can_print=True)
    dialects = _one_of(Dialect, "standard suits SQLite and PostgreSQL", Dialect.STANDARD)
    sql.add_argument("--dialect", default=Dialect.STANDARD, **dialects)
    return parser.parse_args(arguments)


def _many(metavar: str, help: str, **more: Any) -> dict[str, Any]:
    return {
        "nargs": "+",
        "action": "extend",
        "default": [],
        "metavar": metavar,
        "help": help,
    } | more


def _one_of(choices: Iterable[str], help: str, default: str = "") -> dict[str, Any]:
    help += f" (default: {default})" if default else ""
    return {"choices": [str(choice) for choice in choices], "help": help}


def _setting(text: str) -> tuple[str, float | str]:
    name, value = pair(text)
    with suppress(ValueError):
        return name, float(value)
    return name, value


def _step(text: str) -> tuple[str, float]:
    name, step = pair(text)
    return name, _number(step)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a number such as 0.2") from None


def _add_fit(fit: ArgumentParser) -> None:
    fit.add_argument("data", metavar="DATA", help="the table, such as a CSV or Excel file")
    add = fit.add_argument_group("what to predict").add_argument
    add("--outcome", required=True, metavar="COL", help="the column to predict")
    add("--event", metavar="LEVEL", help="the class whose probability is wanted")
    add("--levels", **_many("LEVEL", "the classes that take part, the reference first"))
    add("--kind", **_one_of(Kind, "by default, one-vs-all for over two classes and no event"))

    add = fit.add_argument_group("predictors").add_argument
    add("--predictors", **_many("COL", "by default, all but IDs, dates and text", default=None))
    add("--categorical", **_many("COL", "columns of numbers that are codes for groups"))
    add("--reference", **_many("COL=LEVEL", "by default, the first level", type=pair))
    add("--coding", **_one_of(Coding, "how categories become numbers", _DEFAULT.coding))
    add("--squares", **_many("COL", "columns that also enter as their square"))
    add("--splines", **_many("COL", "columns that enter as a restricted cubic spline"))
    add("--knots", type=int, metavar="N", help=f"of each spline (default: {_DEFAULT.knots})")
    add("--logs", **_many("COL", "columns that enter as their logarithm"))
    add("--interactions", **_many("COL:COL", "pairs whose effects depend on each other"))
    add("--select", **_one_of(Selection, "backward removes predictors by AIC", Selection.NONE))
    add("--normalize", **_one_of(Normalization, "for all numbers", _DEFAULT.normalization))
    add("--normalize-column", **_many("COL=HOW", "for single columns", type=pair))

    add = fit.add_argument_group("rows").add_argument
    add("--weights", metavar="COL", help="the column that says how many people each row is")
    add("--where", **_many("CONDITION", "use only rows that meet these, such as 'age >= 18'"))
    add("--leave-out", **_many("LINE", "rows to leave out, by their line in the file", type=int))
    add("--gaps", **_one_of(Gaps, "what to do about missing values", _DEFAULT.gaps))
    add("--limits", **_LIMITS)

    proposed = (
        f"By default {100 * _DEFAULT.test_fraction:.0f} in 100 rows are held out or, if under "
        f"{FEWEST_HELD_OUT} of them would be of the rarest class, all are used with {FOLDS} folds."
    )
    add = fit.add_argument_group("validation", proposed).add_argument
    share = "the share held out; 0 alone means no validation at all"
    add("--test-fraction", type=_number, metavar="SHARE", help=share)
    add("--test-per-class", type=int, metavar="N", help="hold out N rows of each class instead")
    add("--test-latest", metavar="COL", help="hold out the rows with the latest dates in COL")
    add("--groups", metavar="COL", help="never divide the rows of one patient or hospital")
    add("--folds", type=int, metavar="K", help="cross-validate in K folds")
    add("--repeats", type=int, metavar="N", help="repeat the cross-validation N times")
    add("--bootstrap", type=int, metavar="B", help="correct for optimism with B resamples")
    add("--seed", type=int, help=f"for all that is random (default: {_DEFAULT.seed})")

    add = fit.add_argument_group("training").add_argument
    add("--optimizer", **_one_of(OPTIMIZERS, "how the weights are found", _DEFAULT.optimizer))
    add("--cost", **_one_of(Cost, "what training minimizes", _DEFAULT.cost))
    add("--learning-rate", type=_number, metavar="R", help="for the optimizers that descend")
    add("--steps", type=int, metavar="N", help="the step limit")
    add("--start", **_one_of(START.choices, "the start weights", str(START.default)))
    add("--set", **_many("NAME=VALUE", "other optimizer settings", type=_setting, dest="settings"))
    add("--penalty", **_one_of(Penalty, "auto is Firth's on separation", _DEFAULT.penalty))
    add("--strength", type=_number, metavar="S", help="of a penalty (default: cross-validated)")
    mix = f"the lasso's share in the elastic net (default: {_DEFAULT.mix})"
    add("--mix", type=_number, metavar="SHARE", help=mix)

    add = fit.add_argument_group("answers").add_argument
    cutoff = f"the event is the answer from here up (default: {_DEFAULT.decision.cutoff})"
    add("--cutoff", type=_number, metavar="P", help=cutoff)
    rules = "youden, sensitivity=0.9 or cost=5 (of a miss, in false alarms), from training rows"
    add("--choose-cutoff", metavar="RULE", help=rules)
    add("--undecided", type=_number, metavar="P", help="no answer this close to the cut-off")
    add(
        "--rule", **_one_of(Rule, "a cascade asks in the order of --levels", _DEFAULT.decision.rule)
    )

    add = fit.add_argument_group("output").add_argument
    add("--intervals", **_one_of(Intervals, "for weights and odds ratios", _DEFAULT.intervals))
    add("--per", **_many("COL=STEP", "an odds ratio's step, such as age=10", type=_step))
    add(
        "--details", action="store_true", help="add crude odds ratios, tests, the baseline and more"
    )
    add("--save", metavar="MODEL", help="write the model to this file")
    add("--save-shrunk", metavar="MODEL", help="write it shrunk by its validated slope")
    add("--report", metavar="FILE", help="write a report: FILE.docx, FILE.pdf or FILE.html")
    add("--json", action="store_true", help="print the results as JSON")
    add_reading_flags(fit)


def _add_predict(predict: ArgumentParser) -> None:
    predict.add_argument("model", metavar="MODEL", help="a saved model")
    predict.add_argument("data", metavar="DATA", help="a table with the model's columns")
    predict.add_argument("--out", metavar="FILE", help="a .csv or .xlsx file (default: print CSV)")
    predict.add_argument("--limits", **_LIMITS)
    add_reading_flags(predict)


def _add_evaluate(evaluate: ArgumentParser) -> None:
    add = evaluate.add_argument
    add("model", metavar="MODEL", help="a saved model")
    add("data", metavar="DATA", help="a table with the model's columns and its outcome")
    add("--by", metavar="COL", default="", help="also give the figures for each value of COL")
    add("--save-recalibrated", metavar="MODEL", help="write a model recalibrated to these rows")
    add("--json", action="store_true", help="print the results as JSON")
    add("--limits", **_LIMITS)
    add_reading_flags(evaluate)


def _add_take_away(command: ArgumentParser, file: str, can_print: bool = False) -> None:
    command.add_argument("model", metavar="MODEL", help="a saved model")
    help = "the file to write" + " (default: print it)" * can_print
    command.add_argument("--out", metavar=file, required=not can_print, help=help)

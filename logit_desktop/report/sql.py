"""A model as a SELECT that scores a table's rows inside a database.

Each output is one expression that stands alone. It is read from the inside out: the columns
become x1, x2 …, those become each equation's z, and those become the output. A row that fails
the checks drops out of the subquery, which makes the output NULL.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from logit_desktop.analysis import wording
from logit_desktop.files import replacing
from logit_desktop.messages import DISCLAIMER, counted
from logit_desktop.model.decision import Rule
from logit_desktop.model.model import Model
from logit_desktop.model.spec import Kind
from logit_desktop.report.sql_dialects import Dialect, Syntax, comment, syntax_of
from logit_desktop.report.sql_terms import TABLE_ALIAS, TermWriter
from logit_desktop.version import VERSION

__all__ = ["Dialect", "sql_text", "write_sql"]

TABLE = "your_table"
# EXP overflows, or underflows, a little past 700, and some databases then stop the query.
LARGEST_POWER = 600
# SQLite refuses an expression over 1,000 deep, and each + or AND in a row goes one deeper.
LONGEST_CHAIN = 50

# Kept apart until the end, so that indenting never reaches a line break inside a user's text.
Lines = list[str]


def write_sql(model: Model, path: str | PathLike[str], dialect: str = Dialect.STANDARD) -> None:
    text = sql_text(model, dialect)
    with replacing(Path(path)) as file:
        file.write(text.encode(syntax_of(dialect).encoding))


def sql_text(model: Model, dialect: str = Dialect.STANDARD) -> str:
    """The table's own columns, and then those that batch scoring adds."""
    syntax = syntax_of(dialect)
    outputs = [
        [*lines[:-1], f"{lines[-1]} AS {syntax.name(name)}"]
        for name, lines in _Outputs(model, syntax).by_name().items()
    ]
    query = [*_select([[f"{TABLE_ALIAS}.*"], *outputs]), f"FROM {TABLE} AS {TABLE_ALIAS};"]
    return "\n".join([*map(comment, _heading(model, syntax)), *query, ""])


def _heading(model: Model, syntax: Syntax) -> list[str]:
    predictors = model.encoder.predictors
    filled = [f"x{number}" for number, each in enumerate(predictors, 1) if each.had_gaps]
    gaps = (
        f"A missing {', '.join(filled)} counts as the typical value."
        + " A row that lacks any other gets NULL." * (len(filled) < len(predictors))
        if filled
        else "A row with a missing value gets NULL."
    )
    return [
        f"{wording.aim(model)}, learned from {counted(model.training_rows, model.noun)}.",
        wording.rule(model),
        f"Made with Logit Desktop {VERSION}, for {syntax.databases}. {DISCLAIMER}",
        f"Put your table's name in place of {TABLE}, in the last line. It needs these columns:",
        *(
            f"  x{number}: {each.name}" + f", {each.title}" * (each.title != each.name)
            for number, each in enumerate(predictors, 1)
        ),
        f"{gaps} A row with a value that the model cannot use gets NULL.",
    ]


class _Outputs:
    def __init__(self, model: Model, syntax: Syntax) -> None:
        self._model, self._syntax = model, syntax
        writer = TermWriter(model.encoder, syntax)
        terms = [writer.term(term) for term in model.encoder.terms]
        self._sums = {
            f"z{number}": self._sum(writer, terms, equation.weights)
            for number, equation in enumerate(model.equations, 1)
        }
        inputs = self._from(_select([each] for each in writer.inputs()), "inputs")
        self._inputs = [*inputs, *_where(writer.checks())]

    def by_name(self) -> dict[str, Lines]:
        model, logits = self._model, list(self._sums)
        if model.kind is Kind.BINARY:
            return {
                "probability": self._given([_sigmoid("z1")], logits),
                "prediction": self._given(self._yes_no(_sigmoid("z1")), logits),
            }
        if model.kind is Kind.ORDINAL:
            above = ["1", *map(_sigmoid, logits), "0"]
            standing = [f"{above[at]} - {above[at + 1]}" for at in range(len(model.classes))]
            probabilities = [
                self._given([share], logits[max(at - 1, 0) : at + 1])
                for at, share in enumerate(standing)
            ]
        else:
            is_joint = model.kind is Kind.MULTINOMIAL
            standing = ["0", *logits] if is_joint else logits
            shares = standing if is_joint else [self._log_sigmoid(each) for each in logits]
            probabilities = [
                self._among(_softmax(at, len(shares)), shares) for at in range(len(shares))
            ]
        names = (f"probability_{name}" for name in model.classes)
        outputs = dict(zip(names, probabilities, strict=True))
        if model.rule is Rule.HIGHEST:
            return outputs | {"prediction": self._among(self._highest(), standing)}
        outputs["prediction"] = self._given(self._in_turn(), logits)
        for name, logit in zip(model.classes, logits, strict=True):
            outputs[f"own_probability_{name}"] = self._given([_sigmoid(logit)], [logit])
        return outputs

    def _sum(self, writer: TermWriter, terms: Sequence[str], weights: Sequence[float]) -> Lines:
        pairs = zip(weights[1:], terms, strict=True)
        parts = [f"{writer.signed(weight)} * {term}" for weight, term in pairs if weight]
        intercept = f"CAST({self._syntax.number(weights[0])} AS {self._syntax.double})"
        return [intercept, *_chained(parts, "+ ")]

    def _from(self, query: Lines, alias: str) -> Lines:
        return ["FROM (", *_indented([*query, *self._syntax.fence]), f") AS {alias}"]

    def _logits(self, names: Iterable[str]) -> Lines:
        sums = ([*self._sums[name][:-1], f"{self._sums[name][-1]} AS {name}"] for name in names)
        return self._from([*_select(sums), *self._inputs], "logits")

    def _given(self, result: Lines, logits: Iterable[str]) -> Lines:
        """An expression in these equations' z."""
        return ["(", *_indented([*_select([result]), *self._logits(logits)]), ")"]

    def _among(self, result: Lines, standing: Sequence[str]) -> Lines:
        """An expression in s1, s2 …, which say how each class stands."""
        named = ([f"{each} AS s{number}"] for number, each in enumerate(standing, 1))
        classes = self._from([*_select(named), *self._logits(self._sums)], "classes")
        return ["(", *_indented([*_select([result]), *classes]), ")"]

    def _log_sigmoid(self, logit: str) -> str:
        """In logarithms, since a case far from every class makes each probability 0."""
        rest = f"{self._syntax.logarithm}(1 + {_exp(f'-ABS({logit})')})"
        return f"CASE WHEN {logit} < 0 THEN {logit} ELSE 0 END - {rest}"

    def _yes_no(self, risk: str) -> Lines:
        decision, number = self._model.decision, self._syntax.number
        whens = [(f"{risk} >= {number(decision.cutoff + decision.band)}", 1)]
        if decision.band:
            whens.append((f"{risk} >= {number(decision.cutoff - decision.band)}", 2))
        return self._answer(whens, 0)

    def _highest(self) -> Lines:
        count = len(self._model.classes)
        whens = [
            (" AND ".join(f"s{at + 1} >= s{later + 1}" for later in range(at + 1, count)), at)
            for at in range(count - 1)
        ]
        return self._answer(whens, count - 1)

    def _in_turn(self) -> Lines:
        order = self._model.decision.asking_order(self._model.classes)
        return self._answer([(f"z{at + 1} > 0", at) for at in order], len(order))

    def _answer(self, whens: Iterable[tuple[str, int]], otherwise: int) -> Lines:
        answers = [self._syntax.text(each) for each in self._model.answers]
        lines = [f"WHEN {condition} THEN {answers[at]}" for condition, at in whens]
        return ["CASE", *_indented([*lines, f"ELSE {answers[otherwise]}"]), "END"]


def _exp(power: str) -> str:
    most = LARGEST_POWER
    return (
        f"EXP(CASE WHEN {power} > {most} THEN {most} WHEN {power} < -{most} THEN -{most} "
        f"ELSE {power} END)"
    )


def _sigmoid(logit: str) -> str:
    return f"1 / (1 + {_exp(f'-{logit}')})"


def _softmax(place: int, count: int) -> Lines:
    others = (f"+ {_exp(f's{at + 1} - s{place + 1}')}" for at in range(count) if at != place)
    return ["1 / (1", *_indented(others), ")"]


def _chained(parts: Lines, link: str) -> Lines:
    """Parts that each begin with their operator, in brackets by the fifty if they are many."""
    if len(parts) <= LONGEST_CHAIN:
        return parts
    lines = []
    for start in range(0, len(parts), LONGEST_CHAIN):
        first, *rest = parts[start : start + LONGEST_CHAIN]
        lines += [f"{link}(", *_indented([first.removeprefix(link), *rest]), ")"]
    return lines


def _where(checks: Sequence[str]) -> Lines:
    first, *rest = _chained([f"AND {check}" for check in checks], "AND ")
    first = first.removeprefix("AND ")
    if len(checks) <= LONGEST_CHAIN:
        return [f"WHERE {first}", *_indented(rest)]
    # SQLite's planner would otherwise undo the brackets.
    return [f"WHERE CASE WHEN {first}", *_indented(rest), "THEN 1 END = 1"]


def _select(columns: Iterable[Lines]) -> Lines:
    lines: Lines = []
    for column in columns:
        if lines:
            lines[-1] += ","
        lines += column
    return ["SELECT", *_indented(lines)]


def _indented(lines: Iterable[str]) -> Lines:
    return ["  " + line for line in lines]

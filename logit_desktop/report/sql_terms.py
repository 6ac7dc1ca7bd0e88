"""A model's columns and terms in SQL. Its predictors go by the names x1, x2 and so on."""

from contextlib import suppress

import numpy as np

from logit_desktop.data.levels import LevelFinder
from logit_desktop.data.synonyms import synonyms_among
from logit_desktop.model import terms
from logit_desktop.model.encoder import Encoder
from logit_desktop.model.predictors import CategoryPredictor, NumberPredictor
from logit_desktop.report.sql_dialects import Syntax

# Columns are named through their table: SQLite takes a bare "name" that it cannot find for text.
TABLE_ALIAS = "t"
# Beyond these a product of squares could overflow, which stops some databases' whole query.
LARGEST_VALUE, SMALLEST_LOGGED = 1e50, 1e-300


class TermWriter:
    def __init__(self, encoder: Encoder, syntax: Syntax) -> None:
        self._encoder, self._syntax = encoder, syntax
        self._numbers = {name: number for number, name in enumerate(encoder.by_name, 1)}
        categories = [each for each in encoder.predictors if isinstance(each, CategoryPredictor)]
        self._caseless = {each.name for each in categories if _ignores_case(each)}
        self._spellings = {each.name: self._spell(each) for each in categories}

    def inputs(self) -> list[str]:
        """Each column, read and with its gaps filled, under its short name."""
        values = [
            self._amount(each) if isinstance(each, NumberPredictor) else self._category(each)
            for each in self._encoder.predictors
        ]
        marked = [t.column for t in self._encoder.terms if isinstance(t, terms.WasMissing)]
        return [
            *(f"{value} AS x{number}" for number, value in enumerate(values, 1)),
            *(
                f"CASE WHEN {self._is_gap(name)} THEN 1 ELSE 0 END AS gap{self._numbers[name]}"
                for name in marked
            ),
        ]

    def checks(self) -> list[str]:
        """What must hold of the inputs for there to be an answer."""
        return [
            self._is_among(name, *self._spellings[name])
            if name in self._spellings
            else f"x{number} IS NOT NULL"
            for name, number in self._numbers.items()
        ]

    def term(self, term: terms.AnyTerm) -> str:
        if isinstance(term, terms.Product):
            return f"{self.term(term.left)} * {self.term(term.right)}"
        number = self._numbers[term.column]
        match term:
            case terms.WasMissing():
                return f"gap{number}"
            case terms.Level():
                return self._level(term)
            case terms.Log():
                logarithm = f"{self._syntax.logarithm}(x{number})"
                return self._normalized(logarithm, term.center, term.scale)
            case terms.Spline():
                return self._spline(term, f"x{number}")
        predictor = term.number(self._encoder.by_name)
        amount = self._normalized(f"x{number}", predictor.center, predictor.scale)
        return f"POWER({amount}, 2)" if isinstance(term, terms.Square) else amount

    def signed(self, value: float) -> str:
        """As in "- 2.5". Two minus signs side by side would begin a comment."""
        return f"{'-' if value < 0 else '+'} {self._syntax.number(abs(value))}"

    def _column(self, name: str) -> str:
        return f"{TABLE_ALIAS}.{self._syntax.name(name)}"

    def _is_gap(self, name: str) -> str:
        return f"COALESCE({self._syntax.as_text.format(self._column(name))}, '') = ''"

    def _amount(self, predictor: NumberPredictor) -> str:
        syntax, column = self._syntax, self._column(predictor.name)
        least = SMALLEST_LOGGED if predictor.name in self._encoder.logged else -LARGEST_VALUE
        # Against limits that are cast, SQLite takes the text '7.5' for a number, but not 'NA'.
        lower, upper, value = (
            f"CAST({each} AS {syntax.double})" for each in (least, LARGEST_VALUE, column)
        )
        is_number = f"{syntax.number_check.format(column)}{column} BETWEEN {lower} AND {upper}"
        fill = f"WHEN {self._is_gap(predictor.name)} THEN {syntax.number(predictor.typical)} "
        return f"CASE {fill * predictor.had_gaps}WHEN {is_number} THEN {value} END"

    def _category(self, predictor: CategoryPredictor) -> str:
        text = self._syntax.as_text.format(self._column(predictor.name))
        text = f"LOWER({text})" if predictor.name in self._caseless else text
        if not predictor.had_gaps:
            return text
        fill = self._spellings[predictor.name][predictor.commonest][0]
        return f"COALESCE(NULLIF({text}, ''), {fill})"

    def _spell(self, predictor: CategoryPredictor) -> dict[str, list[str]]:
        """By level, the texts that mean it. A code stored as a number may come as 2 or as 2.0."""
        finder, spellings = LevelFinder(predictor.levels), {}
        synonyms = synonyms_among(predictor.levels)
        for level in predictor.levels:
            texts = [level.lower() if predictor.name in self._caseless else level]
            words = synonyms.get(level.lower(), ()) if predictor.name in self._caseless else ()
            texts += [word for word in words if finder.find(word) == level]
            with suppress(ValueError):
                whole = int(level.partition(".")[0])
                others = (f"{whole}{decimals}" for decimals in ("", ".0", ".00"))
                texts += [other for other in others if finder.find(other) == level]
            spellings[level] = [self._syntax.text(text) for text in dict.fromkeys(texts)]
        return spellings

    def _is_among(self, name: str, *levels: str) -> str:
        texts = [text for level in levels for text in self._spellings[name][level]]
        test = f"= {texts[0]}" if len(texts) == 1 else f"IN ({', '.join(texts)})"
        return f"x{self._numbers[name]} {test}"

    def _level(self, term: terms.Level) -> str:
        predictor = self._encoder.by_name[term.column]
        assert isinstance(predictor, CategoryPredictor)
        codes = {term.level: 1, predictor.reference: term.at_reference}
        whens = (
            f"WHEN {self._is_among(term.column, level)} THEN {code}"
            for level, code in codes.items()
            if code
        )
        return f"CASE {' '.join(whens)} ELSE 0 END"

    def _normalized(self, value: str, center: float, scale: float) -> str:
        centered = f"({value} {self.signed(-center)})" if center else value
        return centered if scale == 1 else f"{centered} / {self._syntax.number(scale)}"

    def _spline(self, term: terms.Spline, value: str) -> str:
        """From knot to knot. Past the last, the cubes would cancel, so the line is written out."""
        number, predictors = self._syntax.number, self._encoder.by_name
        scale, last = term.number(predictors).scale, term.knots[-1]
        whens, cubes = [], "0"
        for multiple, knot in term.cubes:
            whens.append(f"WHEN {value} <= {number(knot)} THEN {cubes.removeprefix('0 + ')}")
            cubes += f" {self.signed(multiple / scale)} * POWER({value} {self.signed(-knot)}, 3)"
        beyond = 2 * last - term.knots[0]
        start, end = term.evaluate(predictors, {term.column: np.array([last, beyond])})
        slope = (end - start) / (beyond - last)
        line = f"{number(start)} {self.signed(slope)} * ({value} {self.signed(-last)})"
        return f"CASE {' '.join(whens)} ELSE {line} END"


def _ignores_case(predictor: CategoryPredictor) -> bool:
    """Not where capitals tell levels apart, nor beyond A to Z, where databases' LOWER differs."""
    finder = LevelFinder(predictor.levels)
    return all(
        level.isascii() and finder.find(level.lower()) == level == finder.find(level.upper())
        for level in predictor.levels
    )

"""What a report is made of. All text is plain, and fit for any format once it is in a block."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from logit_desktop.analysis.details.ratios import RatioRow
from logit_desktop.analysis.details.risk import Curve, RiskCurves
from logit_desktop.analysis.nomogram import Nomogram
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.evidence import Evidence
from logit_desktop.model.model import Model

# A4, in millimetres.
PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 210, 297, 20
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
# A row with more in one cell could be taller than a page.
MOST_IN_CELL = 400

_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# What XML cannot hold, and the marks that turn the text after them round.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LETTERS_LEFTWARD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT = re.compile(f"{_LETTERS_LEFTWARD}(?:[ _]{_LETTERS_LEFTWARD})*")
_BRACKETED = re.compile(r"\([^()]{1,40}\)|\[[^][]{1,40}\]")
_BEFORE_PER_CENT = re.compile(r"(?<=\d) (?=%)")


def printable(text: str) -> str:
    text = _UNPRINTABLE.sub("\ufffd", _BREAKS.sub(" ", text))
    # Unfenced, two Hebrew or Arabic names swap places, and take an equation's numbers with them.
    text = _RIGHT_TO_LEFT.sub("\u200e\\g<0>\u200e", text)
    return _BEFORE_PER_CENT.sub("\xa0", text)


def _with_whole_brackets(text: str) -> str:
    """A line then never ends within a short pair of them."""
    return _BRACKETED.sub(lambda found: found[0].replace(" ", "\xa0"), text)


class Heading:
    def __init__(self, text: str, level: int = 1) -> None:
        self.text, self.level = printable(text), level


class Paragraph:
    """A table or a figure among the parts stands for its number, as in "Table 2"."""

    def __init__(self, *parts: "Part") -> None:
        self.parts = [printable(each) if isinstance(each, str) else each for each in parts]


class Bullet:
    def __init__(self, text: str) -> None:
        self.text = printable(text)


class Formula:
    """One line of the equation, which wraps between its terms."""

    def __init__(self, text: str) -> None:
        text = _with_whole_brackets(printable(text))
        self.text = re.sub(" ([+−]) ", " \\1\xa0", text).replace(" × ", "\xa0×\xa0")


class Table:
    def __init__(self, found: ResultTable) -> None:
        def cells(row: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(
                printable(each if len(each) <= MOST_IN_CELL else each[:MOST_IN_CELL] + "…")
                for each in row
            )

        self.caption, self.note = printable(found.title), printable(found.note)
        words = found.word_columns
        rows = (
            cells((*row[:words], *map(_with_whole_brackets, row[words:]))) for row in found.rows
        )
        self.grid = replace(found, headers=cells(found.headers), rows=tuple(rows))


@dataclass(frozen=True, eq=False)
class ForestChart:
    title: str
    rows: list[RatioRow]


@dataclass(frozen=True, eq=False)
class RiskChart:
    model: Model
    found: RiskCurves
    curves: list[Curve]


@dataclass(frozen=True, eq=False)
class EvidenceChart:
    # "roc", "calibration" or "decision".
    kind: str
    model: Model
    evidence: Evidence


Chart = ForestChart | RiskChart | Nomogram | EvidenceChart


class Figure:
    def __init__(self, chart: Chart, caption: str, description: str) -> None:
        """`description` is for those who cannot see it."""
        self.chart = chart
        self.caption, self.description = printable(caption), printable(description)


Part = str | Table | Figure
Block = Heading | Paragraph | Bullet | Formula | Table | Figure


@dataclass(eq=False)
class Report:
    title: str
    subtitle: str
    blocks: list[Block]

    def __post_init__(self) -> None:
        self.title, self.subtitle = printable(self.title), printable(self.subtitle)

    @property
    def figures(self) -> list[Figure]:
        return [each for each in self.blocks if isinstance(each, Figure)]

    @cached_property
    def labels(self) -> dict[Block, str]:
        """As in "Table 2"."""
        return {
            block: f"{kind.__name__} {number}"
            for kind in (Table, Figure)
            for number, block in enumerate((b for b in self.blocks if isinstance(b, kind)), 1)
        }

    def text_of(self, paragraph: Paragraph) -> str:
        return "".join(p if isinstance(p, str) else self.labels[p] for p in paragraph.parts)

    def with_shares_done(self) -> Iterator[tuple[float, Block]]:
        return ((at / len(self.blocks), block) for at, block in enumerate(self.blocks))

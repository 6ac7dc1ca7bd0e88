"""How predictors enter the model: coding, shapes, interactions, and the options of one column."""

from logit_desktop.analysis.proposal import present_levels
from logit_desktop.analysis.review import review
from logit_desktop.data.columns import CategoryColumn, NumberColumn
from logit_desktop.gui.panels.rows import NORMALIZATION_TIP, NORMALIZATIONS
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Choice, Count, Switch
from logit_desktop.gui.widgets.removable import RemovableList
from logit_desktop.model.learning import is_amount
from logit_desktop.model.spec import Coding, Normalization, Shape, with_shape, without
from logit_desktop.stats.knots import OUTER_KNOTS

CODINGS = {Coding.REFERENCE: "Reference (0, 1)", Coding.EFFECT: "Effect (−1, +1)"}
SHAPES = {
    Shape.LINE: "Straight line",
    Shape.SQUARE: "With its square",
    Shape.SPLINE: "Spline",
    Shape.LOG: "Logarithm",
}
SHAPE_TIP = (
    "How the effect runs along the range. A square allows one bend and a spline any smooth curve; "
    "with the logarithm, each doubling counts the same."
)
SQUARE_TIP = "Adds x² beside x, which lets the boundary curve."


class TermSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._coding = Choice(
            "Coding",
            lambda coding: session.change(coding=coding),
            "Reference coding compares each level of a category with the reference level. "
            "Effect coding compares it with the average of all levels.",
        )
        self._all_squares = Switch("Add the squares of all numbers", self._square_all, SQUARE_TIP)
        self._name = ""
        self._column = Choice(
            "Column", self._choose, "The predictor that the options below are for."
        )
        self._treatment = Choice(
            "Treat as",
            self._treat,
            "Numbers that are codes for groups, such as 1, 2 and 3 for wards, are a category.",
        )
        self._reference = Choice(
            "Reference",
            lambda level: session.change(references={**self.spec.references, self._name: level}),
            "The level that the others are compared with.",
        )
        self._normalization = Choice("Normalize", self._normalize, NORMALIZATION_TIP)
        self._shape = Choice("Shape", self._reshape, SHAPE_TIP)
        self._knots = Count(
            "Knots",
            min(OUTER_KNOTS),
            max(OUTER_KNOTS),
            lambda knots: session.change(knots=knots),
            "More knots let every spline bend more, and need more events.",
        )
        self._partner = Choice(
            "Interaction", self._interact, "Lets this predictor's effect depend on another one."
        )
        self._partner.setPlaceholderText("Add one with…")
        self._interactions = RemovableList(self._separate)
        self._form = form(
            self._column,
            self._treatment,
            self._reference,
            self._shape,
            self._knots,
            self._normalization,
            self._partner,
        )
        heading = label("One predictor", bold=True)
        heading.setContentsMargins(0, 6, 0, 0)
        self.setLayout(
            column(
                form(self._coding),
                self._all_squares,
                heading,
                self._form,
                self._interactions,
                spacing=5,
            )
        )
        session.column_chosen.connect(self._choose)

    def present(self) -> None:
        spec = self.spec
        self._coding.present(CODINGS, spec.coding)
        shapes = {spec.shape_of(name) for name in self._curvable()}
        self._all_squares.setChecked(Shape.SQUARE in shapes and Shape.LINE not in shapes)
        self._all_squares.setEnabled(bool(self._curvable()))
        if self._name not in spec.predictors:
            self._name = next(iter(spec.predictors), "")
        self._column.present({name: name for name in spec.predictors}, self._name)
        chosen = self.table[self._name] if self._name else None
        is_number = chosen is not None and is_amount(chosen, spec)
        has_levels = chosen is not None and not is_number
        has_few = chosen is not None and review(chosen).class_count is not None
        self._form.setRowVisible(self._treatment, isinstance(chosen, NumberColumn) and has_few)
        self._treatment.present({False: "A number", True: "A category"}, has_levels)
        for field in (self._normalization, self._shape):
            self._form.setRowVisible(field, is_number)
        own = spec.column_normalization.get(self._name)
        self._normalization.present({None: "Like the others", **NORMALIZATIONS}, own)
        self._shape.present(SHAPES, spec.shape_of(self._name))
        self._knots.present(spec.knots)
        self._form.setRowVisible(self._knots, is_number and self._shape.value is Shape.SPLINE)
        self._present_interactions()
        has_levels &= has_few or isinstance(chosen, CategoryColumn)
        self._form.setRowVisible(self._reference, has_levels)
        if chosen is not None and has_levels and (levels := present_levels(chosen.categories)):
            wanted = spec.references.get(self._name)
            self._reference.present(
                {x: x for x in levels}, wanted if wanted in levels else levels[0]
            )

    def _curvable(self) -> list[str]:
        """The square of a column with two values only repeats it."""
        columns = (self.table[name] for name in self.spec.predictors)
        return [c.name for c in columns if is_amount(c, self.spec) and review(c).class_count != 2]

    def _choose(self, name: str) -> None:
        if name in self.spec.predictors:
            self._name = name
            self.present()

    def _treat(self, as_category: bool) -> None:
        others = without(self.spec.categorical, self._name)
        self.session.change(categorical=(*others, self._name) if as_category else others)

    def _normalize(self, how: Normalization | None) -> None:
        choices = {**self.spec.column_normalization, self._name: how}
        self.session.change(column_normalization={name: c for name, c in choices.items() if c})

    def _reshape(self, shape: Shape) -> None:
        self.session.change(shapes=with_shape(self.spec.shapes, shape, self._name))

    def _square_all(self, is_wanted: bool) -> None:
        before, after = (Shape.LINE, Shape.SQUARE) if is_wanted else (Shape.SQUARE, Shape.LINE)
        names = (name for name in self._curvable() if self.spec.shape_of(name) is before)
        self.session.change(shapes=with_shape(self.spec.shapes, after, *names))

    def _interact(self, partner: str) -> None:
        one, other = sorted((self._name, partner), key=self.spec.predictors.index)
        self.session.change(interactions=(*self.spec.interactions, (one, other)))

    def _separate(self, pair: tuple[str, str]) -> None:
        self.session.change(interactions=tuple(p for p in self.spec.interactions if p != pair))

    def _present_interactions(self) -> None:
        spec = self.spec
        pairs = [pair for pair in spec.interactions if set(pair) <= set(spec.predictors)]
        self._interactions.present({pair: " × ".join(pair) for pair in pairs})
        taken = [name for pair in pairs if self._name in pair for name in pair]
        self._partner.present({n: n for n in without(spec.predictors, self._name, *taken)}, None)

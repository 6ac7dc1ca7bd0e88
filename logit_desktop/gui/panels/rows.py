"""How the rows are prepared: normalization and the split or the resampling."""

from PySide6.QtWidgets import QWidget

from logit_desktop.analysis.validation.scheme import (
    MOST_FOLDS,
    MOST_RESAMPLES,
    Scheme,
    with_groups,
    with_scheme,
)
from logit_desktop.data.columns import ScaleColumn
from logit_desktop.data.table import Table
from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Choice, Count, SeedField
from logit_desktop.model.spec import Normalization, Spec

NORMALIZATIONS = {
    Normalization.GAUSSIAN: "Gaussian",
    Normalization.MIN_MAX: "Min-max",
    Normalization.NONE: "None",
}
NORMALIZATION_TIP = (
    "Puts numbers on one scale, which helps training and leaves the exact answer the same. "
    "Gaussian gives mean 0 and spread 1; min-max gives 0 to 1."
)
SCHEMES = {
    Scheme.SHARE: "A share",
    Scheme.PER_CLASS: "Rows per class",
    Scheme.BY_DATE: "The latest rows",
    Scheme.BY_GROUP: "Whole groups",
    Scheme.CROSS_VALIDATION: "None: cross-validate",
    Scheme.BOOTSTRAP: "None: bootstrap",
    Scheme.NONE: "No rows",
}


class GroupChoice(Choice):
    def __init__(self, name: str, session: Session) -> None:
        def choose(groups: str) -> None:
            if session.work:
                session.set_spec(with_groups(session.work.spec, groups))

        tip = "Rows with the same value here, such as one patient's, are never on both sides."
        super().__init__(name, choose, tip)

    def offer(self, table: Table, spec: Spec, no_groups: str) -> None:
        names = {each.name: each.name for each in table.columns if each.name != spec.outcome}
        self.present({"": no_groups, **names}, spec.groups)


class RowSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._normalization = Choice(
            "Normalization", lambda how: session.change(normalization=how), NORMALIZATION_TIP
        )
        self._split = Choice(
            "Hold out",
            lambda scheme: session.set_spec(with_scheme(self.table, self.spec, scheme)),
            "Test rows are kept from training, to show how the model does on new cases. With few "
            "rows it is better to train on them all, and to cross-validate or bootstrap.",
        )
        self._dates = Choice(
            "Latest by",
            lambda name: session.change(dates=name),
            "The rows with the latest dates, or the highest numbers, in this column are the test.",
        )
        self._groups = GroupChoice("Groups", session)
        self._folds = Count(
            "Folds",
            2,
            MOST_FOLDS,
            lambda folds: session.change(folds=folds),
            "The rows are dealt into this many parts, and each tests a model made from the others.",
        )
        self._resamples = Count(
            "Resamples",
            1,
            MOST_RESAMPLES,
            lambda resamples: session.change(resamples=resamples),
            "How many times the model is made again, to measure how much its own rows flatter it.",
        )
        self._share = Count("Test share", 1, 90, lambda n: session.change(test_fraction=n / 100))
        self._share.setSuffix(" %")
        self._per_class = Count(
            "Of each class", 1, 10**6, lambda n: session.change(test_per_class=n)
        )
        self._seed = SeedField(lambda seed: session.change(seed=seed), session.refuse)
        self._used_by: dict[QWidget, tuple[Scheme, ...]] = {
            self._dates: (Scheme.BY_DATE,),
            self._groups: (Scheme.BY_GROUP,),
            self._share: (Scheme.SHARE, Scheme.BY_DATE, Scheme.BY_GROUP),
            self._per_class: (Scheme.PER_CLASS,),
            self._folds: (Scheme.CROSS_VALIDATION,),
            self._resamples: (Scheme.BOOTSTRAP,),
        }
        self._form = form(self._normalization, self._split, *self._used_by, self._seed)
        self.setLayout(column(label("Rows", bold=True), self._form, spacing=4))

    def present(self) -> None:
        spec = self.spec
        self._normalization.present(NORMALIZATIONS, spec.normalization)
        self._split.present(SCHEMES, Scheme.of(spec))
        ordered = {c.name: c.name for c in self.table.columns if isinstance(c, ScaleColumn)}
        self._dates.present({"": "Choose a column", **ordered}, spec.dates)
        self._groups.offer(self.table, spec, "Choose a column")
        self._folds.present(spec.folds)
        self._resamples.present(spec.resamples)
        self._share.present(round(100 * spec.test_fraction))
        self._per_class.present(spec.test_per_class)
        self._seed.present(str(spec.seed))
        for field, schemes in self._used_by.items():
            self._form.setRowVisible(field, Scheme.of(spec) in schemes)

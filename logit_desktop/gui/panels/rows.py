"""How the rows are prepared: normalization and the split."""

from logit_desktop.gui.panels.section import Section
from logit_desktop.gui.session import Session
from logit_desktop.gui.widgets.basic import column, form, label
from logit_desktop.gui.widgets.fields import Choice, Count
from logit_desktop.model.spec import Normalization, Split

NORMALIZATIONS = {
    Normalization.GAUSSIAN: "Gaussian",
    Normalization.MIN_MAX: "Min-max",
    Normalization.NONE: "None",
}
NORMALIZATION_TIP = (
    "Puts numbers on one scale, which helps training and leaves the exact answer the same. "
    "Gaussian gives mean 0 and spread 1; min-max gives 0 to 1."
)
SPLITS = {Split.SHARE: "A share", Split.PER_CLASS: "Rows per class", Split.NONE: "No rows"}


class RowSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._normalization = Choice(
            "Normalization", lambda how: session.change(normalization=how), NORMALIZATION_TIP
        )
        self._split = Choice(
            "Hold out",
            lambda split: session.change(split=split),
            "Test rows are kept from training, to show how the model does on new cases. "
            "Each class gives its fair part of them.",
        )
        self._share = Count("Test share", 1, 90, lambda n: session.change(test_fraction=n / 100))
        self._share.setSuffix(" %")
        self._per_class = Count(
            "Of each class", 1, 10**6, lambda n: session.change(test_per_class=n)
        )
        self._seed = Count(
            "Seed",
            0,
            2**31 - 1,
            lambda seed: session.change(seed=seed),
            "Decides everything random. The same seed always gives the same split and run.",
        )
        self._form = form(
            self._normalization, self._split, self._share, self._per_class, self._seed
        )
        self.setLayout(column(label("Rows", bold=True), self._form, spacing=4))

    def present(self) -> None:
        spec = self.spec
        self._normalization.present(NORMALIZATIONS, spec.normalization)
        self._split.present(SPLITS, spec.split)
        self._share.present(round(100 * spec.test_fraction))
        self._per_class.present(spec.test_per_class)
        self._seed.present(spec.seed)
        self._form.setRowVisible(self._share, spec.split is Split.SHARE)
        self._form.setRowVisible(self._per_class, spec.split is Split.PER_CLASS)

"""All that a project holds, as it stood at one moment. Nothing in it changes, so any thread may
write it while the user carries on."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from logit_desktop.analysis.analysis import Analysis
    from logit_desktop.analysis.details.fit_summary import FitSummary
    from logit_desktop.analysis.form import KeptCase
    from logit_desktop.analysis.race import Racer
    from logit_desktop.analysis.table_edits import Edit
    from logit_desktop.data.provenance import Provenance
    from logit_desktop.data.table import Table
    from logit_desktop.messages import Notice
    from logit_desktop.model.model import Model
    from logit_desktop.model.spec import Spec


@dataclass(frozen=True)
class ListedFit:
    number: int
    name: str
    summary: FitSummary
    is_ticked: bool
    # Whether it is the fit of the study's results, and whether it was made on the study's table.
    is_latest: bool
    is_of_table: bool


@dataclass(frozen=True)
class Study:
    table: Table
    spec: Spec
    provenance: Provenance | None = None
    # The title of the sample that it began as.
    sample: str = ""
    edits: tuple[Edit, ...] = ()
    notices: tuple[Notice, ...] = ()
    racers: tuple[Racer, ...] = ()
    # Of this table. They have a Spec of their own, and are out of date if that differs.
    results: Analysis | None = None
    fits: tuple[ListedFit, ...] = ()


@dataclass(frozen=True)
class NamedModel:
    """One that no training here gave: from a file, or updated, shrunk or recalibrated."""

    name: str
    model: Model
    notices: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class Project:
    """It has a study, a model, or a study and the model that was made from it."""

    study: Study | None
    model: NamedModel | None = None
    case: Mapping[str, str] = field(default_factory=dict)
    kept_cases: tuple[KeptCase, ...] = ()
    # The messages of the notices that were put away.
    dismissed: frozenset[str] = frozenset()
    # Says what could not be brought back from a file.
    loss: Notice | None = None

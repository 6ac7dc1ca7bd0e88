"""What the user did to the table before training, in a paper's words and with no cell quoted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from logit_desktop.analysis.corrections import Correction, Corrections
from logit_desktop.analysis.table_edits import Edit
from logit_desktop.data.censored import HALF, WHOLE, limit_in
from logit_desktop.data.columns import Column, NumberColumn
from logit_desktop.data.table import Table
from logit_desktop.data.units import stated_unit
from logit_desktop.digits import exact
from logit_desktop.messages import Notice, counted, listed, quoted

# The notices of this code belong among the methods.
CLEANED = "cleaned"
_LIMITS = {
    WHOLE: "Results reported as beyond a limit were set to that limit",
    HALF: "Results reported as below a limit were set to half of it, and any above one to it,",
}


def cleaning_notices(
    table: Table, edits: Sequence[Edit], corrections: Corrections, used: Sequence[str]
) -> list[Notice]:
    done = defaultdict[str, list[str]](list)
    for name in used:
        for step in _steps(table[name], corrections[name]):
            done[step].append(quoted(name))
    notices = [
        Notice(CLEANED, f"{step} in {listed(names, most=20)}.", severity="info")
        for step, names in done.items()
    ]
    kinds = (f"{label} ({count:,})" for label, count in Counter(e.label for e in edits).items())
    all_edits = f"{counted(len(edits), 'edit')}: {listed(kinds, most=20)}"
    message = f"The table was changed in Logit Desktop, by {all_edits}."
    return notices + [Notice("edited", message, severity="info")] * bool(edits)


def _steps(column: Column, correction: Correction) -> Iterator[str]:
    given = {old: new for old, new in correction.new_texts.items() if old and new}
    if isinstance(column, NumberColumn):
        unit = stated_unit(column.name, column.unit)
        limits = {old: limit for old in given if (limit := limit_in(old, unit))}
        fitting = (
            words
            for share, words in _LIMITS.items()
            if all(given[old] == exact(limit.number(share)) for old, limit in limits.items())
        )
        if limits:
            yield next(fitting, "Results reported as beyond a limit were given fixed numbers")
        if len(given) > len(limits):
            yield "Some entries were replaced by numbers"
    elif given:
        yield "Values were renamed or merged"
    if correction.new_texts.get(""):
        yield "Blanks were given a value"
    if correction.drops_text or "" in correction.new_texts.values():
        yield "Codes or text that stood for no usable value were treated as missing"

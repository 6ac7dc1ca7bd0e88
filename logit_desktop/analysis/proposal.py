"""The set-up that the app proposes for a table that it has never seen."""

from dataclasses import replace

from logit_desktop.analysis.review import objection, review
from logit_desktop.analysis.validation.scheme import with_proposed_scheme
from logit_desktop.data.columns import CategoryColumn, Column, NumberColumn, level_key
from logit_desktop.data.names import name_words
from logit_desktop.data.table import Table
from logit_desktop.messages import Notice, listed, quoted
from logit_desktop.model.decision import Decision
from logit_desktop.model.spec import Kind, Spec, without

_OUTCOME_WORDS = {
    *("outcome", "target", "label", "y", "response", "event", "result", "endpoint", "species"),
    *("died", "death", "dead", "deceased", "mortality", "survived", "relapse", "recurrence"),
    *("diagnosis", "readmitted", "passed", "churn", "default", "case"),
}
_WEAKER_OUTCOME_WORDS = {"class", "status", "disease", "admit"}
_PATIENT_WORDS = {"patient", "mrn", "died", "death", "diagnosis", "mortality", "bmi", "ward"}
_EVENT_WORDS = {
    *("yes", "y", "true", "t", "positive", "pos", "+", "present", "case", "event", "ja", "oui"),
    *("sí", "si", "sim", "dead", "died", "death", "deceased", "malignant", "abnormal", "sick"),
    *("high", "severe"),
}
_NON_EVENT_WORDS = {
    *("no", "n", "false", "negative", "neg", "absent", "none", "control", "nein", "non"),
    *("alive", "benign", "normal", "healthy"),
}
_RANKS = {
    word: rank
    for rank, words in enumerate(
        [
            ("none", "no", "never", "absent", "normal", "very low", "strongly disagree"),
            ("low", "mild", "poor", "rarely", "small", "minor", "slight", "disagree", "worse"),
            ("medium", "moderate", "fair", "sometimes", "middle", "neutral", "some", "same"),
            ("high", "severe", "good", "often", "large", "major", "marked", "agree", "better"),
            ("very high", "critical", "excellent", "always", "very good", "strongly agree"),
        ]
    )
    for word in words
}


def propose(table: Table, outcome: str | None = None) -> Spec:
    """A sound first set-up. The outcome is empty where no column could be one."""
    words = {word for column in table.columns for word in name_words(column.name)}
    spec = Spec(predictors=tuple(c.name for c in table.columns if not objection(table, c)))
    if words & _PATIENT_WORDS:
        spec = replace(spec, noun="patient")
    outcome = outcome or _likeliest_outcome(table)
    return with_proposed_scheme(table, with_outcome(table, spec, outcome)) if outcome else spec


def with_outcome(table: Table, spec: Spec, outcome: str) -> Spec:
    """Change the outcome. The former one becomes a predictor, if it can be."""
    wanted = set(without(spec.predictors, outcome))
    if spec.outcome in table and spec.outcome != outcome:
        wanted |= set() if objection(table, table[spec.outcome]) else {spec.outcome}
    predictors = tuple(column.name for column in table.columns if column.name in wanted)
    spec = replace(spec, outcome=outcome, predictors=predictors, kind=Kind.BINARY, event="")
    return with_classes(table, spec, ())


def with_classes(table: Table, spec: Spec, classes: tuple[str, ...]) -> Spec:
    """Change the classes that take part: two give a yes/no model, and more give another kind."""
    column = table[spec.outcome]
    spec = replace(spec, classes=classes)
    if not review(column).can_be_outcome:
        return spec
    taking_part = classes or present_levels(column.categories)
    if len(taking_part) > 2:
        return replace(spec, kind=spec.kind if spec.kind.is_joint else Kind.ONE_VS_ALL, event="")
    event = spec.event if spec.event in taking_part else _likeliest_event(column, taking_part)
    return replace(spec, kind=Kind.BINARY, event=event)


def with_fitting_cutoff(before: Spec, spec: Spec) -> Spec:
    """A cut-off set by hand ends a rule's say, and one for one event means nothing for another."""
    is_same_rule = (before.cutoff_rule, before.cutoff_target) == (
        spec.cutoff_rule,
        spec.cutoff_target,
    )
    is_same_event = (before.outcome, before.event) == (spec.outcome, spec.event)
    is_moved = spec.decision.cutoff != before.decision.cutoff
    if is_same_rule and (is_moved or not is_same_event):
        spec = replace(spec, cutoff_rule=None)
    if is_same_event or spec.decision != before.decision:
        return spec
    return replace(spec, decision=Decision(rule=spec.decision.rule, order=spec.decision.order))


def with_counts(spec: Spec, counts: str) -> Spec:
    return replace(spec, counts=counts, predictors=without(spec.predictors, counts))


def likeliest_order(classes: tuple[str, ...]) -> tuple[str, ...]:
    """A guess from their names, for the user to confirm."""
    if not all(level_key(name) in _RANKS for name in classes):
        return classes
    return tuple(sorted(classes, key=lambda name: _RANKS[level_key(name)]))


def present_levels(column: CategoryColumn) -> tuple[str, ...]:
    return tuple(level for level, count in zip(column.levels, column.counts, strict=True) if count)


def unproposed_notices(table: Table, spec: Spec) -> list[Notice]:
    """Which columns the proposal passed over, for those who have no list to look at."""
    passed_over = [
        f"{quoted(column.name)} ({reason.tag})"
        for column in table.columns
        if column.name not in (spec.outcome, spec.counts, spec.dates, spec.groups, *spec.predictors)
        and (reason := objection(table, column))
    ]
    message = f"Not used as predictors: {listed(passed_over, most=20)}."
    return [Notice("columns-left-out", message, severity="info")] if passed_over else []


def _likeliest_outcome(table: Table) -> str:
    def merit(position: int) -> tuple[int, int]:
        column = table.columns[position]
        words = set(name_words(column.name))
        points = 8 * bool(words & _OUTCOME_WORDS) + 2 * bool(words & _WEAKER_OUTCOME_WORDS)
        points += 2 * (review(column).class_count == 2) + isinstance(column, CategoryColumn)
        points += 4 * (position == len(table.columns) - 1) + 2 * (position == 0)
        points -= 6 * bool(words & {"sex", "gender"}) + 8 * bool(objection(table, column))
        return points - 4 * ((review(column).class_count or 0) > 5), position

    candidates = [at for at, column in enumerate(table.columns) if review(column).can_be_outcome]
    return table.columns[max(candidates, key=merit)].name if candidates else ""


def _likeliest_event(column: Column, classes: tuple[str, ...]) -> str:
    """The "yes" of the two, the higher number, or else the rarer."""
    categories = column.categories

    def merit(level: str) -> tuple[int, int, int]:
        position = categories.levels.index(level)
        key = level_key(level)
        says_no = key in _NON_EVENT_WORDS or key.startswith(("no ", "not ", "non-"))
        rarity = 0 if isinstance(column, NumberColumn) else -int(categories.counts[position])
        return (key in _EVENT_WORDS) - says_no, rarity, position

    return max(classes, key=merit)

"""Which of TRIPOD+AI's topics a report helps with, and what is left to the author."""

from logit_desktop.analysis.analysis import Analysis
from logit_desktop.analysis.tables import ResultTable
from logit_desktop.analysis.validation.result import Validation
from logit_desktop.digits import DASH
from logit_desktop.model.spec import Kind
from logit_desktop.report.document.content import Block, Heading, Paragraph, Table

_INTRODUCTION = (
    "TRIPOD+AI is the guideline for reporting clinical prediction models (BMJ 2024;385:e078378). "
    "This report supplies material for some of its topics, and does not make a paper comply with "
    "it. The lists below are a reminder in short words: fill in the official checklist, from "
    "tripod-statement.org, against your own manuscript."
)
_UNTOUCHED = (
    ("1, 2", "Title and abstract", "Both, naming the population and the outcome"),
    ("3, 4", "Background and aims", "The need for the model, its users, known inequalities, aims"),
    ("5", "Data", "Where and when they were collected, and whom they represent"),
    ("12d, 23b", "Clusters", "Whether results differ between centres, if you looked"),
    ("12f, 24", "Updating", "Any recalibration after testing, and its results"),
    ("14", "Fairness", "What you did so that the model serves all groups alike"),
    ("16, 20c", "Training and test data", "How they differ, in setting and in who is in them"),
    ("17", "Ethics", "Who approved the study, and how consent was handled"),
    ("18", "Open science", "Funding, interests, protocol, registration, access to data and code"),
    ("19", "Patients and the public", "Their part in the study, or that they had none"),
    ("25, 26", "Interpretation and limits", "What the results mean, and what could bias them"),
    ("27", "Use in care", "Who enters the values, what if they are poor, and the next studies"),
)


def tripod_blocks(analysis: Analysis, validation: Validation) -> list[Block]:
    covered = ResultTable(
        "TRIPOD+AI topics for which this report supplies material",
        ("Item", "Topic", "This report gives", "You must still write"),
        _covered(analysis, validation),
        word_columns=4,
    )
    untouched = ResultTable(
        "TRIPOD+AI topics that this report does not cover",
        ("Item", "Topic", "You must write"),
        _UNTOUCHED,
        word_columns=3,
    )
    heading = Heading("TRIPOD+AI: what is here, and what you must still write")
    return [heading, Paragraph(_INTRODUCTION), Table(covered), Table(untouched)]


def _covered(analysis: Analysis, validation: Validation) -> tuple[tuple[str, ...], ...]:
    spec, is_tested = analysis.spec, bool(validation.method)
    has_interval = any(each.auc and each.auc.interval for each in validation.lead.by_class.values())
    lacking = "Figures for key subgroups" + ", and intervals" * (not has_interval)
    is_argued = spec.cutoff_rule is not None or spec.kind is not Kind.BINARY
    return (
        ("6", "Participants", "Any filter that was set", "Setting, eligibility and treatments"),
        ("7", "Preparing the data", "Coding, and the notices", "Cleaning and checks done before"),
        ("8", "Outcome", "Its column and classes", "Its definition, timing and blinding"),
        ("9", "Predictors", "Their names and ranges", "Why these; how and when measured"),
        (
            "10",
            "Sample size",
            "The size needed, with hindsight" if validation.sample_size else "The size reached",
            "How the size was planned",
        ),
        ("11", "Missing data", "How many, and their handling", "Why they are missing"),
        (
            "12a–c",
            "Building the model",
            "Split, shapes, fit and validation" if is_tested else "Shapes and fit",
            "The reasons for these choices" if is_tested else "An internal validation",
        ),
        ("12e", "Measures of performance", "Those that were used", "Why these"),
        ("13", "Class imbalance", "Counts; classes were not rebalanced", "Any rebalancing before"),
        (
            "15",
            "The model's output",
            "Probabilities, and the rule for a class",
            "Why that rule suits the use" if is_argued else "Why this cut-off",
        ),
        ("20a, 20b", "Who took part", "Row counts and baseline table", "Dates and follow-up"),
        ("21", "Numbers analysed", "Cases and events in each part", DASH),
        ("12g, 22", "The model itself", "Coefficients and full equation", "Terms of reuse"),
        (
            "23a",
            "Performance",
            "Validated figures and plots" if is_tested else "Apparent figures only",
            lacking if is_tested else "Validated figures, also for key subgroups",
        ),
    )

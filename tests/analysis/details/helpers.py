import json

from logit_desktop.analysis.details import detail_figures, detail_tables, details
from logit_desktop.jobs import finish

CLOSE = {"abs": 1e-6, "rel": 1e-6}


def figures_of(analysis):
    """As a script would read them, which also shows that they are strict JSON."""
    return json.loads(json.dumps(detail_figures(finish(details(analysis))), allow_nan=False))


def tables_of(analysis):
    return {table.title: table for table in detail_tables(finish(details(analysis)))}


def chi_square(test):
    return [test[key] for key in ("statistic", "df", "p")]


def by_predictor(entries):
    return {each["predictor"]: each for each in entries}

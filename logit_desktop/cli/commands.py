"""What each of `logit`'s commands does."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

import msgspec

from logit_desktop import api
from logit_desktop.analysis.details import detail_tables, details
from logit_desktop.analysis.figures import figures
from logit_desktop.analysis.validation.figures import evaluation_figures
from logit_desktop.cli.arguments import parse
from logit_desktop.cli.reading_flags import read_options
from logit_desktop.cli.text import evaluation_text, notice_text, summary_text
from logit_desktop.files import refuse_to_overwrite
from logit_desktop.jobs import finish
from logit_desktop.model.model import Model
from logit_desktop.report.document import check_report_name, write_report


def carry_out(arguments: Sequence[str] | None) -> None:
    asked = parse(arguments)
    commands = {
        "fit": _fit,
        "predict": _predict,
        "evaluate": _evaluate,
        "calculator": _calculator,
        "nomogram": _nomogram,
        "sql": _sql,
    }
    commands[vars(asked).pop("command")](asked)


def _fit(asked: Namespace) -> None:
    choices = vars(asked)
    save, as_json = choices.pop("save"), choices.pop("json")
    save_shrunk, with_details = choices.pop("save_shrunk"), choices.pop("details")
    if report := choices.pop("report"):
        check_report_name(report)
    for path in filter(None, (save, save_shrunk, report)):
        refuse_to_overwrite(Path(path), Path(asked.data))
    for name in ("reference", "normalize_column", "settings", "per"):
        choices[name] = dict(choices[name])
    reading = read_options(choices)
    analysis = api.fit(**choices, reading=reading)
    if save:
        analysis.model.save(save)
    if save_shrunk:
        api.shrink(analysis).save(save_shrunk)
    if report:
        write_report(analysis, report)
    if as_json:
        print(_json_text(figures(analysis) | (api.details(analysis) if with_details else {})))
    else:
        print(
            summary_text(analysis, detail_tables(finish(details(analysis))) if with_details else [])
        )


def _predict(asked: Namespace) -> None:
    model = _model_to_write_from(asked)
    out = asked.out or sys.stdout.buffer
    reading = read_options(vars(asked))
    for notice in api.predict_file(model, asked.data, out, reading, limits=asked.limits):
        print(f"Note: {notice_text(notice)}", file=sys.stderr)


def _evaluate(asked: Namespace) -> None:
    if save := asked.save_recalibrated:
        for source in (asked.model, asked.data):
            refuse_to_overwrite(Path(save), Path(source))
    model = api.load_model(asked.model)
    found = api.evaluate(
        model, asked.data, asked.by, read_options(vars(asked)), limits=asked.limits
    )
    if save:
        api.recalibrate(found).save(save)
    print(_json_text(evaluation_figures(found)) if asked.json else evaluation_text(found))


def _calculator(asked: Namespace) -> None:
    from logit_desktop.report.calculator import write_calculator

    write_calculator(_model_to_write_from(asked), asked.out)


def _nomogram(asked: Namespace) -> None:
    from logit_desktop.report.nomogram import write_nomogram

    write_nomogram(_model_to_write_from(asked), asked.out)


def _sql(asked: Namespace) -> None:
    from logit_desktop.report.sql import sql_text, write_sql

    if asked.out:
        write_sql(_model_to_write_from(asked), asked.out, asked.dialect)
    else:
        print(sql_text(_model_to_write_from(asked), asked.dialect), end="")


def _model_to_write_from(asked: Namespace) -> Model:
    if asked.out:
        refuse_to_overwrite(Path(asked.out), Path(asked.model))
    return api.load_model(asked.model)


def _json_text(results: object) -> str:
    return msgspec.json.format(msgspec.json.encode(results)).decode()

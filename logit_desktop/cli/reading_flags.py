"""The ReadOptions as flags, and a remedy for reading as the flags that apply it."""

import shlex
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from logit_desktop.data.columns import Kind
from logit_desktop.data.options import DateOrder, DecimalMark, ReadOptions
from logit_desktop.messages import Remedy

_DELIMITER_WORDS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{text!r} needs the form NAME=VALUE")
    return name, value


def _pair_of(values: Mapping[str, object]) -> Callable[[str], tuple[str, object]]:
    def read(text: str) -> tuple[str, object]:
        name, value = pair(text)
        if value not in values:
            raise ArgumentTypeError(f"{value!r} is not one of {', '.join(values)}")
        return name, values[value]

    return read


def _grouped(pairs: list[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    return {name: tuple(value for key, value in pairs if key == name) for name, _ in pairs}


@dataclass(frozen=True)
class _Flag:
    name: str
    help: str
    form: Mapping[str, Any] = field(default_factory=lambda: {"action": "store_true"})
    gather: Callable[[Any], object] = lambda value: value


def _list_of(metavar: str, type: Callable[[str], object] = str) -> dict[str, Any]:
    return {"nargs": "+", "action": "extend", "metavar": metavar, "type": type}


_FLAGS = {
    "sheet": _Flag("--sheet", "the workbook's sheet", {"metavar": "NAME"}),
    "header_row": _Flag(
        "--header-row", "the line with the column names; 0 for none", {"type": int, "metavar": "N"}
    ),
    "delimiter": _Flag(
        "--delimiter",
        "what divides the cells: a character, tab or space",
        {"metavar": "CHAR"},
        lambda text: _DELIMITER_WORDS.get(text, text),
    ),
    "decimal_mark": _Flag(
        "--decimal-mark",
        "a point or a comma",
        {"choices": get_args(DecimalMark), "metavar": "MARK"},
    ),
    "encoding": _Flag("--encoding", "such as utf-8 or cp1251", {"metavar": "NAME"}),
    "date_order": _Flag("--date-order", "how dates are written", {"choices": get_args(DateOrder)}),
    "missing_codes": _Flag("--missing", "more cells that mean missing", _list_of("CODE"), tuple),
    "column_missing_codes": _Flag(
        "--missing-in", "the same, for one column", _list_of("COL=CODE", pair), _grouped
    ),
    "real_values": _Flag("--not-missing", "cells, such as NA, to keep", _list_of("TEXT"), tuple),
    "unreadable_as_missing": _Flag(
        "--unreadable-as-missing", "count text among numbers as missing", _list_of("COL"), tuple
    ),
    "kinds": _Flag(
        "--type",
        f"a column's type: {', '.join(get_args(Kind))}",
        _list_of("COL=TYPE", _pair_of({kind: kind for kind in get_args(Kind)})),
        dict,
    ),
    "merge_case": _Flag(
        "--merge-case",
        "whether Yes and YES are one level: yes or no",
        _list_of("COL=yes|no", _pair_of({"yes": True, "no": False})),
        dict,
    ),
    "keep_all_rows": _Flag("--keep-all-rows", "read notes and totals as data"),
    "number_repeated_names": _Flag("--number-repeated-names", "read a second age as “age (2)”"),
    "fill_short_lines": _Flag("--fill-short-lines", "a short line lacks its last cells"),
    "keep_codes": _Flag("--keep-codes", "ignore the value labels of SPSS and Stata files"),
}


def add_reading_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the table (all found out by default)")
    for option, flag in _FLAGS.items():
        group.add_argument(flag.name, dest=option, default=None, help=flag.help, **flag.form)


def read_options(choices: dict[str, Any]) -> ReadOptions:
    """Take the reading flags out of the parsed arguments."""
    given = {option: choices.pop(option) for option in _FLAGS}
    values: dict[str, Any] = {
        option: _FLAGS[option].gather(value) for option, value in given.items() if value is not None
    }
    return ReadOptions(**values)


def as_flags(remedy: Remedy) -> str:
    """What to add to the command line, for each change that is more than a return to a default."""
    words = []
    for option, value in remedy.changes.items():
        if value is True:
            words.append(_FLAGS[option].name)
        elif values := _words(value):
            words += [_FLAGS[option].name, *values]
    return shlex.join(words)


def _words(value: object) -> list[str]:
    match value:
        case None:
            return []
        case bool():
            return ["yes" if value else "no"]
        case Mapping():
            return [f"{name}={word}" for name, each in value.items() for word in _words(each)]
        case tuple():
            return list(value)
    return ["tab" if value == "\t" else str(value)]

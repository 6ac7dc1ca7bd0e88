"""A model as one HTML file that answers for a typed case, offline, in any browser."""

import base64
import hashlib
from importlib import resources
from os import PathLike
from pathlib import Path

import jinja2
from markupsafe import Markup

from logit_desktop.files import replacing
from logit_desktop.model.model import Model
from logit_desktop.report.calculator.description import description
from logit_desktop.report.calculator.model_data import model_data
from logit_desktop.report.calculator.typing_rules import typing_rules

# In this order, since each uses those before it.
SCRIPTS = ("digits.js", "reading.js", "scoring.js", "answer.js", "form.js")


def write_calculator(model: Model, path: str | PathLike[str]) -> None:
    page = calculator_html(model)
    with replacing(Path(path)) as file:
        file.write(page.encode())


def calculator_html(model: Model) -> str:
    style, script = _source("style.css"), "\n".join(['"use strict";', *map(_source, SCRIPTS)])
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.from_string(_source("page.html")).render(
        description(model),
        data={"model": model_data(model), "rules": typing_rules()},
        style=Markup(style),
        script=Markup(script),
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _source(name: str) -> str:
    return resources.files(__name__).joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> Markup:
    """How the page's security policy names the only style and script that it allows."""
    return Markup("sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode())

"""Public data sets, and the answers that R gives for them."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


def data_file(name):
    return FOLDER / "data" / f"{name}.csv"


def expected(name):
    return json.loads((FOLDER / "expected" / f"{name}.json").read_text(encoding="utf-8"))

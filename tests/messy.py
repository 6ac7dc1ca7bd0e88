"""One table as people really save it, and what each door must make of it."""

import json
from pathlib import Path

FILES = Path(__file__).parent / "data" / "files"
_SPEC = json.loads((FILES / "spec.json").read_text(encoding="utf-8"))

SAME = sorted(p.name for p in FILES.iterdir() if p.is_file() and p.suffix not in (".md", ".json"))
SAME_WITH_GAPS = sorted(f"missing/{path.name}" for path in (FILES / "missing").iterdir())
ANSWERS = dict.fromkeys(SAME, _SPEC["fit"]) | dict.fromkeys(SAME_WITH_GAPS, _SPEC["fit_missing"])
MUST_NAME = {
    "ask/below_limit.csv": "creatinine.*<0.5.*line 18",
    "ask/duplicate_header.csv": "“age”",
    "ask/ragged_long.csv": "(?i)line 26.*10.*9",
    "ask/ragged_short.csv": "(?i)line 26.*8.*9",
    "ask/unclosed_quote.csv": "(?i)line 31",
    "ask/header_only.csv": "no (data )?rows",
    "ask/empty.csv": "is empty",
    "ask/pdf_renamed.csv": "not a table",
    "ask/png_renamed.csv": "not a table",
    "ask/truncated.xlsx": "damaged or incomplete",
    "ask/comma_either_way.tsv": "decimals or thousands",
}

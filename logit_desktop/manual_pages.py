"""The manual's pages, which are the Markdown files of docs/."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel and the packaged app carry a copy. A checkout has the original.
FOLDER = _PACKAGE / "manual" if (_PACKAGE / "manual").is_dir() else _PACKAGE.parent / "docs"
CONTENTS = "README.md"


@dataclass(frozen=True)
class ManualPage:
    title: str
    text: str


@cache
def manual_pages() -> dict[str, ManualPage]:
    """The contents page, and then the others in the order in which it lists them."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
    files = sorted(texts, key=lambda file: texts[CONTENTS].find(f"({file})"))
    return {
        file: ManualPage(texts[file].partition("\n")[0].removeprefix("# "), texts[file])
        for file in files
    }


def anchor_of(heading: str) -> str:
    """What follows the # in a link to a heading."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")

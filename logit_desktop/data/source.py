"""What a table is read from: a file, or text from the clipboard."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class PastedText:
    text: str = field(repr=False)
    name: str = "Pasted table"


Source = Path | PastedText

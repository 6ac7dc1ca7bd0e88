"""Reading back what the app hands on, with other programs."""

import json
import re
import subprocess
import unicodedata
from html import unescape

import docx


def report_text(path):
    if path.suffix == ".pdf":
        text = subprocess.check_output(["pdftotext", "-enc", "UTF-8", path, "-"], encoding="utf-8")
    elif path.suffix == ".docx":
        document = docx.Document(path)
        assert len(document.inline_shapes) >= 3
        text = " ".join(document.element.xpath("//w:t/text()"))
    else:
        text = unescape(re.sub(r"<[^>]*>", " ", path.read_text(encoding="utf-8")))
    # A PDF joins letters such as f and i into one.
    return " ".join(unicodedata.normalize("NFKC", text).split())


def calculator_parts(path):
    """Its script, and the numbers that the script works from."""
    page = path.read_text(encoding="utf-8")
    (data,) = re.findall(r'<script type="application/json" id="data">(.*?)</script>', page, re.S)
    (script,) = re.findall(r"<script>(.*?)</script>", page, re.S)
    return script, numbers_in(json.loads(data))


def numbers_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [number for part in parts for number in numbers_in(part)]
    return [value] if isinstance(value, int | float) else []

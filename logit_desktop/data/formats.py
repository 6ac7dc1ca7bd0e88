"""The formats that open. Each has a module in `readers` with a `read` job that gives a Grid."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    reader: str
    # How such a file begins. This outranks the suffix, which exporting systems often get wrong.
    signatures: tuple[bytes, ...] = ()


ZIP_SIGNATURE = b"PK\x03\x04"
OFFICE_97_SIGNATURE = b"\xd0\xcf\x11\xe0"
# The member by which a project, which is a zip archive too, is known.
PROJECT_CONTENTS = "logit-desktop-project.json"

TEXT = Format("Text table", (".csv", ".tsv", ".txt", ".tab", ".dat", ".prn"), "text")
FORMATS = (
    TEXT,
    Format("Excel workbook", (".xlsx", ".xlsm", ".xlsb"), "workbook", (ZIP_SIGNATURE,)),
    Format("Excel 97-2003 workbook", (".xls",), "workbook", (OFFICE_97_SIGNATURE,)),
    Format("OpenDocument spreadsheet", (".ods",), "workbook", (ZIP_SIGNATURE,)),
    Format("SPSS file", (".sav", ".zsav"), "spss", (b"$FL2", b"$FL3")),
    Format("Stata file", (".dta",), "stata", (b"<stata_dta>",)),
    Format("SAS file", (".sas7bdat", ".xpt"), "sas", (b"HEADER RECORD*******LIB",)),
    Format("Parquet file", (".parquet",), "parquet", (b"PAR1\x15",)),
)
SUFFIXES = tuple(suffix for known in FORMATS for suffix in known.suffixes)


def format_of(suffix: str, first_bytes: bytes) -> Format:
    for known in FORMATS:
        if first_bytes.startswith(known.signatures):
            return known
    # Every real workbook has a signature, so an ".xls" without one is text under another name.
    by_suffix = (known for known in FORMATS if suffix.lower() in known.suffixes)
    return next((known for known in by_suffix if known.reader != "workbook"), TEXT)

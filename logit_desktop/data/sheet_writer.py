"""Writing rows to an Excel workbook, without holding them in memory."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple

from logit_desktop.messages import DISCLAIMER, UserError

EXCEL_ROWS = 1_048_575
EXCEL_COLUMNS = 16_384
EXCEL_CELL_LENGTH = 32_767


def check_sheet_shape(rows: int, columns: int) -> None:
    if rows > EXCEL_ROWS or columns > EXCEL_COLUMNS:
        raise _too_large(f"{EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns")


class Padded(NamedTuple):
    """A number that is shown with this many decimals."""

    value: float
    decimals: int


class SheetWriter:
    def __init__(self, book: Any, sheet: Any) -> None:
        self._sheet, self._row = sheet, 0
        self._padding = cache(lambda count: book.add_format({"num_format": "0." + "0" * count}))

    def add(self, columns: Sequence[Sequence[object]], *style: object) -> None:
        """Text always stays text, whatever it starts with."""
        sheet = self._sheet
        for cells in zip(*columns, strict=True):
            for position, cell in enumerate(cells):
                if isinstance(cell, float):
                    sheet.write_number(self._row, position, cell)
                elif isinstance(cell, Padded):
                    sheet.write_number(
                        self._row, position, cell.value, self._padding(cell.decimals)
                    )
                elif isinstance(cell, str):
                    self._write_text(position, cell, style)
                elif cell is not None:
                    sheet.write_datetime(self._row, position, cell)
            self._row += 1

    def _write_text(self, position: int, text: str, style: tuple[object, ...]) -> None:
        if len(text) > EXCEL_CELL_LENGTH:
            raise _too_large(f"{EXCEL_CELL_LENGTH:,} characters in a cell")
        if text.startswith("<r>"):
            # xlsxwriter takes this for its own markup. In parts, it is escaped like any text.
            self._sheet.write_rich_string(self._row, position, "<", "r", text[2:], *style)
        else:
            self._sheet.write_string(self._row, position, text, *style)


@contextmanager
def writing_sheet(file: BinaryIO, names: Sequence[str]) -> Iterator[SheetWriter]:
    import xlsxwriter
    from xlsxwriter.exceptions import FileCreateError

    # The rows wait in a private folder, which goes even if the workbook is never finished.
    with TemporaryDirectory() as folder:
        settings = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
        book = xlsxwriter.Workbook(file, settings | {"default_date_format": "yyyy-mm-dd"})
        book.set_properties({"comments": DISCLAIMER})
        sheet = book.add_worksheet()
        with closing(sheet.row_data_fh):
            sheet.set_footer(f"&C{DISCLAIMER}")
            sheet.freeze_panes(1, 0)
            for position, name in enumerate(names):
                sheet.set_column(position, position, min(max(len(name) + 2, 12), 40))
            writer = SheetWriter(book, sheet)
            writer.add([[name] for name in names], book.add_format({"bold": True}))
            yield writer
            try:
                book.close()
            except FileCreateError as error:
                raise error.args[0] from None  # the OSError, which `replacing` puts in plain words


def _too_large(limit: str) -> UserError:
    return UserError(
        f"An Excel sheet holds at most {limit}, and this table has more. Save it as CSV instead.",
        code="too-large",
    )

"""The import preview: a file's first rows, and the options that say how to read them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialogButtonBox, QTableView, QWidget

from logit_desktop.data.options import AUTOMATIC, DELIMITERS, NO_HEADER, ReadOptions
from logit_desktop.data.source import Source
from logit_desktop.gui.dialogs.dialog import WorkingDialog
from logit_desktop.gui.models.preview_model import PreviewModel
from logit_desktop.gui.widgets.basic import button, column, form, paragraph, row
from logit_desktop.gui.widgets.fields import Choice, TextField, commit_fields
from logit_desktop.gui.widgets.notice_strip import Alert, Button, NoticeStrip
from logit_desktop.gui.work import Work, opening_table
from logit_desktop.gui.worker import Worker
from logit_desktop.jobs import Job, calling
from logit_desktop.messages import Notice, counted, listed
from logit_desktop.plots.style import shortened

if TYPE_CHECKING:
    from logit_desktop.data.reading import Preview

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp874": "Thai",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "mac-roman": "Western European (Mac)",
}
MARKS = {".": "Point (7.5)", ",": "Comma (7,5)"}
DATE_ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
CAPTIONS = {
    "sheet": "Sheet",
    "header_row": "Column names",
    "delimiter": "Cells divided by",
    "decimal_mark": "Decimal mark",
    "encoding": "Encoding",
    "date_order": "Dates",
}


@dataclass(frozen=True)
class Trial:
    """What reading with some options gave, and what to do if the user accepts it."""

    outcome: str
    notices: Sequence[Notice]
    found: ReadOptions
    use: Callable[[], object]


class ReadingDialog(WorkingDialog):
    def __init__(
        self,
        parent: QWidget,
        source: Source,
        options: ReadOptions,
        try_out: Callable[[ReadOptions], Job[Trial]],
        verb: str,
        problem: Notice | None = None,
    ) -> None:
        super().__init__(parent, f"Import {source.name}")
        self._source, self._options, self._try_out = source, options, try_out
        self._preview: Preview | None = None
        self._trial: Trial | None = None
        self._open_when_read = False
        self._previewer, self._reader = Worker(self), Worker(self)
        self.notices = NoticeStrip()
        self._choices = {n: Choice(text, partial(self._set, n)) for n, text in CAPTIONS.items()}
        self._missing = TextField(
            "Also missing",
            self._set_missing_codes,
            self._show_problem,
            "Cells that mean “missing” in this file, beside the usual ones. Divide them with ;",
        )
        self._missing.setPlaceholderText("such as 999; unknown")
        choices = list(self._choices.values())
        self._forms = form(*choices[:4]), form(*choices[4:], self._missing)
        self._cells = PreviewModel(self)
        grid = QTableView(wordWrap=False)
        grid.setTabKeyNavigation(False)
        grid.setAccessibleName("The file's first rows")
        grid.setModel(self._cells)
        grid.horizontalHeader().hide()
        grid.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self._outcome = paragraph(role="muted")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._open = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        reset = button("Back to automatic", partial(self._read, AUTOMATIC), "link")
        options_row = row(*((each, 1) for each in self._forms), spacing=24)
        parts = self.notices, options_row, (grid, 1), self._outcome, row(reset, None, buttons)
        self.setLayout(column(*parts, spacing=10, margin=12))
        self.resize(900, 580)
        self._read(options, problem)

    def _set(self, name: str, value: Any) -> None:
        # A header's line number means nothing on another sheet.
        also: dict[str, Any] = {"header_row": None} if name == "sheet" else {}
        self._read(replace(self._options, **{name: value}, **also))

    def _set_missing_codes(self, text: str) -> None:
        codes = tuple(filter(None, (code.strip() for code in text.split(";"))))
        self._read(replace(self._options, missing_codes=codes))

    def _read(self, options: ReadOptions, known_problem: Notice | None = None) -> None:
        self._options, self._trial = options, None
        self._open.setEnabled(True)
        self._outcome.setText("Reading…")
        self._previewer.start(
            calling("Reading", partial(_preview, self._source, options)), self._show
        )
        if known_problem:
            self._show_problem(known_problem)
        else:
            self._reader.start(self._try_out(options), self._keep, self._show_problem)
        self._present()

    def _show(self, preview: "Preview") -> None:
        self._preview = preview
        self._present()

    def _keep(self, trial: Trial) -> None:
        self._trial = trial
        self._outcome.setText(trial.outcome)
        self.notices.present([self._alert(notice) for notice in trial.notices])
        self._present()
        self._open.setDefault(True)
        if self._open_when_read:
            self._finish()

    def _show_problem(self, notice: Notice) -> None:
        self._open_when_read = False
        self._open.setEnabled(False)
        self._outcome.setText("The file cannot be read until the notice above is settled.")
        self.notices.present([self._alert(notice)])

    def _alert(self, notice: Notice) -> Alert:
        def apply(changes: Any) -> None:
            self._read(replace(self._options, **changes))

        return Alert(
            notice, tuple(Button(r.label, partial(apply, r.changes)) for r in notice.remedies)
        )

    def _finish(self) -> None:
        commit_fields(self)
        if self._trial is None:
            self._open_when_read = True
        else:
            self.accept()
            self._trial.use()

    def _present(self) -> None:
        preview = self._preview
        found = self._trial.found if self._trial else preview.found if preview else self._options
        lines = [line for line in preview.lines if line] if preview else []
        sheets = preview.sheets if preview else ()
        offered: dict[str, dict[Any, str]] = {
            "sheet": {name: name for name in sheets},
            "header_row": {NO_HEADER: "There are none"} | {n: f"On line {n}" for n in lines},
            "delimiter": {mark: words.capitalize() for mark, words in DELIMITERS.items()},
            "decimal_mark": MARKS,
            "encoding": ENCODINGS,
            "date_order": DATE_ORDERS,
        }
        for name, choice in self._choices.items():
            asked, guess = getattr(self._options, name), getattr(found, name)
            has_guess = asked is None and guess is not None
            automatic = (
                f"Automatic: {offered[name].get(guess, guess)}" if has_guess else "Automatic"
            )
            unlisted = {} if asked is None or asked in offered[name] else {asked: str(asked)}
            choice.present({None: automatic} | offered[name] | unlisted, asked)
        is_text = found.delimiter is not None or not (preview and preview.rows)
        self._choices["sheet"].setEnabled(bool(sheets))
        self._choices["delimiter"].setEnabled(is_text)
        self._choices["encoding"].setEnabled(not sheets)
        self._missing.present("; ".join(self._options.missing_codes))
        if preview:
            self._cells.present(preview.rows, preview.lines, found.header_row)


class ImportDialog(ReadingDialog):
    """For a table that is to be opened."""

    def __init__(
        self,
        parent: QWidget,
        source: Source,
        options: ReadOptions,
        use: Callable[[Work], object],
        problem: Notice | None = None,
    ) -> None:
        super().__init__(parent, source, options, partial(_opening, source, use), "Open", problem)


def _opening(source: Source, use: Callable[[Work], object], options: ReadOptions) -> Job[Trial]:
    work = yield from opening_table(source, options)
    assert work.reading is not None
    table = work.table
    kinds = (f"{shortened(each.name, 20)} ({each.kind})" for each in table.columns)
    size = f"{counted(table.row_count, 'row')} and {counted(len(table.columns), 'column')}"
    outcome = f"This gives {size}: {listed(kinds, most=10)}."
    return Trial(outcome, work.notices, work.reading.found, partial(use, work))


def _preview(source: Source, options: ReadOptions) -> "Preview":
    from logit_desktop.data.reading import preview  # polars is slow to import

    return preview(source, options)

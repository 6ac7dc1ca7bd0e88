from pathlib import Path

import polars as pl
import pyreadstat
import pytest

from logit_desktop.data.export import export_table
from logit_desktop.data.formats import FORMATS, TEXT
from logit_desktop.messages import UserError
from tests.data.helpers import FILES, read

MANUAL = Path(__file__).parents[2] / "docs" / "files.md"
each_format = pytest.mark.parametrize("known", FORMATS, ids=lambda known: known.name)


@each_format
def test_each_format_has_a_file_that_opens_and_is_in_the_manual(known, tmp_path):
    pyreadstat.write_xport(pl.DataFrame({"AGE": [61.0, 47.0]}), tmp_path / "ages.xpt")
    samples = [*sorted(FILES.iterdir()), tmp_path / "ages.xpt"]
    sample = next(path for path in samples if path.suffix in known.suffixes)
    assert read(sample).table.row_count > 1
    manual = MANUAL.read_text(encoding="utf-8")
    assert [suffix for suffix in known.suffixes if f"`{suffix}`" not in manual] == []


@each_format
def test_nothing_is_written_under_the_name_of_another_format(known, tmp_path):
    table = read("a,b\n1,2\n").table
    for path in (tmp_path / f"out{suffix}" for suffix in known.suffixes):
        if known is TEXT or path.suffix == ".xlsx":
            export_table(table, path)
            assert read(path).table["b"].values.tolist() == [2]
        else:
            with pytest.raises(UserError, match="cannot be written"):
                export_table(table, path)

import errno

import pytest

from logit_desktop.files import replacing
from logit_desktop.messages import UserError


def test_a_failed_write_leaves_the_previous_file_and_nothing_else(tmp_path):
    path = tmp_path / "model.logit"
    path.write_text("before")
    with pytest.raises(UserError, match="No space left"), replacing(path) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "before"
    assert list(tmp_path.iterdir()) == [path]


def test_the_file_changes_only_once_the_write_is_complete(tmp_path):
    path = tmp_path / "model.logit"
    path.write_text("before")
    with replacing(path) as file:
        file.write(b"after")
        file.flush()
        assert path.read_text() == "before"
    assert path.read_text() == "after"

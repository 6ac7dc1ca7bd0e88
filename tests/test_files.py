import errno
import os
import sys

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


def write(path, content=b"after"):
    with replacing(path) as file:
        file.write(content)


posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other permissions")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o660, 0o644])
def test_a_file_keeps_its_permissions_and_a_link_is_followed(tmp_path, mode):
    path, link = tmp_path / "model.logit", tmp_path / "latest.logit"
    path.write_text("before")
    path.chmod(mode)
    link.symlink_to(path.name)
    write(link)
    assert link.is_symlink() and path.read_text() == "after"
    assert path.stat().st_mode & 0o777 == mode


@posix
def test_what_is_not_a_file_is_never_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", tmp_path):
        with pytest.raises(UserError, match="not a file"):
            write(path)
    assert (tmp_path / "pipe").is_fifo()


@posix
def test_the_longest_name_can_be_written(tmp_path):
    write(tmp_path / ("🙂" * 63))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["after"]

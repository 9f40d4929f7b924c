import errno
import os

import pytest

from grammar.errors import BlickError
from grammar.files.access import check_output, replacing

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def write(path, text):
    with replacing(path) as scratch:
        scratch.write_text(text)


@pytest.mark.parametrize("name", ["x" * 300 + ".cxg", "no folder/x.cxg", "file/x.cxg", "."])
def test_a_bad_name_is_refused_before_the_work(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(BlickError, match="cannot write here"), replacing(tmp_path / name):
        pytest.fail("the work began")
    with pytest.raises(BlickError, match="cannot write here"):
        check_output(tmp_path / name)
    assert os.listdir(tmp_path) == ["file"]


def test_the_longest_name_can_be_written(tmp_path):
    write(tmp_path / ("x" * 255), "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new"]


def test_a_full_disk_is_a_message_and_leaves_the_old_file(tmp_path):
    write(tmp_path / "x", "old")
    with pytest.raises(BlickError, match="No space"), replacing(tmp_path / "x"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@posix
def test_a_link_and_a_private_file_stay_so(tmp_path):
    (tmp_path / "real").touch(0o600)
    (tmp_path / "link").symlink_to("real")
    write(tmp_path / "link", "new")
    assert (tmp_path / "real").read_text() == "new" and (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BlickError, match="a device or a pipe"):
        write(tmp_path / "pipe", "new")

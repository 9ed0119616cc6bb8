import errno
import os

import pytest

from bachbyte_desktop.atomic_file import write_atomically
from bachbyte_desktop.errors import BachByteError


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "hymn.bachbyte"
    path.write_bytes(b"old")
    return path


def test_a_link_and_the_permissions_survive(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)
    assert set(old.parent.iterdir()) == {old, link}


def test_a_read_only_file_is_not_replaced(old):
    old.chmod(0o444)
    with pytest.raises(BachByteError, match=r"hymn\.bachbyte.*read-only"):
        write_atomically(old, b"new")
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "folder is read-only")]
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, monkeypatch, code, cause):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(BachByteError, match=cause):
        write_atomically(old, b"new")
    assert [each.read_bytes() for each in old.parent.iterdir()] == [b"old"]


def test_a_missing_folder_and_a_folder_in_the_way_are_named(tmp_path):
    with pytest.raises(BachByteError, match="folder does not exist"):
        write_atomically(tmp_path / "gone" / "a.mid", b"")
    with pytest.raises(BachByteError, match="folder or device"):
        write_atomically(tmp_path, b"")

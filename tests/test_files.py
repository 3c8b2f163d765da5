"""A file is whole or absent, and nothing is overwritten."""

import errno
import os
from unittest.mock import Mock

import pytest

from helpers.files import write_whole


@pytest.fixture(params=["links", "no links"], autouse=True)
def file_system(request, monkeypatch):
    if request.param == "no links":
        monkeypatch.setattr(os, "link", Mock(side_effect=OSError(errno.EPERM, "Not permitted")))


def test_nothing_is_overwritten(tmp_path):
    path = tmp_path / "mine"
    write_whole(path, b"first")
    with pytest.raises(FileExistsError, match="mine"):
        write_whole(path, b"second")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]


@pytest.mark.parametrize("stop", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
def test_an_interrupted_write_leaves_nothing(tmp_path, stop):
    def parts():
        yield b"half"
        raise stop

    with pytest.raises(type(stop)):
        write_whole(tmp_path / "new", parts())
    assert list(tmp_path.iterdir()) == []

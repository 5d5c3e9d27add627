"""The files that commands write are the same on every system, and as open as the user's umask makes them."""

import errno
import os
from pathlib import Path

import pytest

import anasim
from simcore.files import write_files


def test_text_is_utf_8_with_its_own_line_ends(tmp_path):
    write_files(tmp_path, {"text": "\N{MINUS SIGN}\n\r\n"})
    assert (tmp_path / "text").read_bytes() == b"\xe2\x88\x92\n\r\n"


def test_a_file_that_may_not_be_made_is_tried_once(tmp_path, monkeypatch):
    tried = []

    def refuse(path, *_):  # permissions would not stop root
        tried.append(path)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(PermissionError):
        write_files(tmp_path, {"text": ""})
    assert len(tried) == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has no umask")
def test_all_that_a_command_writes_follows_the_umask(tmp_path, no_figures):
    out, modes = tmp_path / "out", {}

    def look(_=0):
        for path in (out, *out.rglob("*")):
            modes[path.name] = (path.is_dir(), path.stat().st_mode & 0o777)

    before = os.umask(0o007)
    try:
        anasim.compare(set="anomaly.vp=-9", games=40, seed=1, strategy="random", out=out, progress=look)
    finally:
        os.umask(before)
    look()
    assert {".anasim.lock", "report.html", "tables"} <= modes.keys()
    assert set(modes.values()) == {(True, 0o770), (False, 0o660)}

"""The compile cache, shared by processes, tried on a function that compiles in a moment."""

import os
import subprocess
import sys

import pytest

SCRIPT = """
import sys
from simcore.jit import entry, on_compile

def wait_for_the_other():
    print("compiling", flush=True)
    sys.stdin.read()

on_compile(wait_for_the_other)

@entry
def double(number: int) -> int:
    return 2 * number

print(double(21))
"""


def start(cache, **options):
    environment = os.environ | {"ANASIM_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": "0"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", SCRIPT], env=environment, text=True, **pipes, **options)


def test_two_first_runs_at_once_leave_a_cache_that_works(tmp_path):
    with start(tmp_path) as first, start(tmp_path) as second:
        assert [each.stdout.readline() for each in (first, second)] == ["compiling\n"] * 2
        first.stdin.close()
        second.stdin.close()
        assert [each.stdout.read() for each in (first, second)] == ["42\n"] * 2
    assert [file.suffix for file in tmp_path.iterdir()] == [".bin"]
    assert start(tmp_path).communicate("")[0] == "42\n"


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path):
    (tmp_path / "file").touch()  # permissions would not stop root
    assert start(tmp_path / "file" / "cache").communicate("")[0] == "compiling\n42\n"


@pytest.mark.skipif(os.name != "posix", reason="Windows has no umask")
def test_its_files_follow_the_umask(tmp_path):
    start(tmp_path / "cache", umask=0o027).communicate("")
    assert [path.stat().st_mode & 0o777 for path in sorted(tmp_path.rglob("*"))] == [0o750, 0o640]

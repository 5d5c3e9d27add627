"""Work that is shared with a second process."""

import operator
import os

import pytest

from analysis.engine.sharing import shared_map, spare_process


def test_both_processes_work_and_the_spare_one_ends(tmp_path, monkeypatch):
    (tmp_path / "analysis.py").write_text(
        "raise SystemExit"
    )  # a user's own, which must not be taken for ours
    monkeypatch.syspath_prepend(tmp_path)
    with spare_process("operator") as spare:
        assert list(shared_map(operator.neg, range(50), spare)) == [-number for number in range(50)]
        assert len(set(shared_map(operator.call, [os.getpid] * 50, spare))) == 2
    assert spare.returncode is not None


def test_errors_are_raised_here_and_work_goes_on_without_the_spare_process():
    with spare_process("operator") as spare:
        with pytest.raises(ValueError, match="nine"):
            list(shared_map(int, ["nine"] * 4, spare))
        spare.kill()
        assert list(shared_map(int, "123", spare)) == [1, 2, 3]

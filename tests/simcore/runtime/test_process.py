"""Settings of the process come back, in whichever order overlapping users of them end."""

import contextlib
import logging
import warnings

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from analysis.commands.learn import course
from simcore.runtime.process import NO_WARNINGS, no_logging

QUIET = no_logging("some.library")


def blas_threads():
    return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]


@pytest.mark.parametrize(
    ("change", "setting"),
    [
        (lambda: NO_WARNINGS, lambda: list(warnings.filters)),
        (lambda: QUIET, lambda: logging.getLogger("some.library").level),
        (lambda: course.open_classroom(1), blas_threads),
    ],
    ids=["warnings", "logging", "blas"],
)
def test_a_change_lasts_until_the_last_user_leaves(change, setting, monkeypatch):
    monkeypatch.setattr(course, "Classroom", lambda _: None)
    with threadpool_limits(2, "blas"), contextlib.ExitStack() as first, contextlib.ExitStack() as second:
        before = setting()
        first.enter_context(change())
        changed = setting()
        second.enter_context(change())
        first.close()
        assert setting() == changed
        second.close()
        assert setting() == before
        assert changed != before or setting is blas_threads  # some builds of numpy have one thread only

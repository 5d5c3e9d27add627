"""The same seed gives the same games on every machine, and after every pure speed change."""

import re
from pathlib import Path

from benchmarks.speed import bench_signature


def test_the_bench_signature_is_the_one_in_the_docs():
    page = (Path(__file__).parents[2] / "docs" / "speed.md").read_text(encoding="utf-8")
    assert bench_signature() == re.search(r"signature is `(\w+)`", page)[1]

"""A program written against the first release gives the same numbers."""

import json

import pytest

from tests.released import program

RELEASED = json.loads((program.STORED / "numbers.json").read_bytes())


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_same_numbers(part, tmp_path, no_figures):
    found, expected = program.numbers(part, tmp_path / "out"), RELEASED[part.__name__]
    for name, value in expected.items():
        close = value if isinstance(value, str) else [value[0], pytest.approx(value[1], rel=1e-9)]
        assert found[name] == close, name

"""A program written against the first release gives the same numbers."""

import json

import pytest

from simcore.anachrony.rulebook import book, corrections
from tests.released import program

RELEASED = json.loads((program.STORED / "numbers.json").read_bytes())
# The column `effect` tells a card in words, which may change. These are the released ones.
EFFECTS = json.loads((program.STORED / "effects.json").read_bytes())


@pytest.mark.parametrize("part", program.PARTS, ids=lambda part: part.__name__)
def test_the_same_numbers(part, tmp_path, no_figures, monkeypatch):
    if part is program.run:  # the one part on side B, where two rulings have been corrected
        former = book.load_rules(sets=dict.fromkeys(corrections.KEYS, True))
        monkeypatch.setattr(book, "_printed", lambda: former)
    if part is not program.replay:
        monkeypatch.setattr(book.Rulebook, "describe", lambda rules, item: EFFECTS[rules.item_names[item]])
    found, expected = program.numbers(part, tmp_path / "out"), RELEASED[part.__name__]
    for name in expected.keys() - {"replay", "answer"}:  # those hold wording, which may change
        value = expected[name]
        close = value if isinstance(value, str) else [value[0], pytest.approx(value[1], rel=1e-9)]
        assert found[name] == close, name


def test_a_replay_is_the_same_but_for_its_wording():
    _, story, moves, scores = program.replay(None)["replay"]
    story = json.loads(story)
    for event in story["events"]:
        del event["text"], event["notes"]
    assert program.fingerprint([story, moves, scores]) == "329a7e6fbdf8"  # as under version 0.1.0

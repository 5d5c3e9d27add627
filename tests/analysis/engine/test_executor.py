"""Many small assignments in one call."""

from dataclasses import replace

import pytest

from analysis.engine.executor import Assignment, play, play_many
from analysis.engine.options import make_match
from simcore.anachrony.rulebook import Rulebook
from simcore.runtime.chunker import join_pieces


@pytest.fixture(scope="module")
def assignments():
    plain = make_match(strategy="random", seed=1)
    matches = [
        plain,
        replace(plain, seed=2, entrants=plain.entrants[:2], paths=(1,)),
        replace(plain, boards="b"),
        replace(plain, rulebook=plain.rulebook.changed("anomaly.vp=-9".split())),
    ]
    return [Assignment(matches[index % 4], 7 * index, 1 + index**2 % 50) for index in range(20)]


@pytest.mark.parametrize("jobs", [1, 3])
def test_each_assignment_gives_the_games_that_it_gives_alone(assignments, jobs):
    counts = []
    for assignment, results in zip(assignments, play_many(assignments, jobs, counts.append), strict=True):
        alone = join_pieces(list(play(*assignment, 1)))
        assert all((mine == theirs).all() for mine, theirs in zip(results, alone, strict=True))
    assert sum(counts) == sum(assignment.games for assignment in assignments)


def test_a_rulebook_is_packed_once_for_each_side(assignments, monkeypatch):
    pack, packed = Rulebook.pack, []
    monkeypatch.setattr(Rulebook, "pack", lambda book, side: packed.append(side) or pack(book, side))
    list(play_many(assignments, 1))
    assert sorted(packed) == ["a", "a", "b"]


def test_no_assignments_give_no_results():
    assert list(play_many([])) == []

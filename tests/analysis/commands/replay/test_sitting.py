"""A person's game: its history, its rivals, its file, and what the person is told."""

import json
import random

import pytest

import anasim
from analysis.commands.replay.history import History
from analysis.commands.replay.narrator import tell
from analysis.commands.replay.rebuilding import rebuilt
from analysis.commands.replay.saved import open_history, read_saved
from analysis.commands.replay.sitting import Sitting, sit_down
from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Place
from simcore.anachrony.rulebook import load_rules
from simcore.errors import BadInput
from strategies import catalog
from tests.new_cards import MODULE, leader
from tests.random_cards import random_cards
from tests.random_rules import random_changes

SHORT = {"game.eras": 3, "game.impact_era": 2}


def sitting_of(*rivals, sets=SHORT, seed=1, **wish):
    return sit_down(load_rules(sets=sets), "Test", "A", rivals, Place(**wish), "a", seed)


def moves_of(sitting):
    live = sitting.history.live()
    return [live.name(move) for move in live.legal()]


def finished(sitting, seed=0):
    chance = random.Random(seed)
    while not sitting.history.over:
        sitting.play(chance.choice(moves_of(sitting)))
    return sitting


def reopened(sitting, folder):
    (folder / "game.json").write_bytes(sitting.saved.json())
    return Sitting(read_saved(folder / "game.json"))


@pytest.mark.parametrize("rival", ["standard", "cautious", "expert", "random"])
def test_a_rival_plays_as_in_a_run_through_undos_and_restarts(rival, tmp_path):
    match = make_match(players=2, seed=1, strategy=["novice", rival], set=SHORT)
    told, sitting = tell(match, 0), sitting_of(rival, seat=0)
    script = told.moves()
    for number in range(len(script)):
        if sitting.history.over:
            break
        if number % 7 == 3:
            sitting.play(moves_of(sitting)[-1])
            sitting.undo()
        if number == 12:
            sitting = reopened(sitting, tmp_path)
        sitting.play(script[len(sitting.history.moves)])
    assert sitting.history.moves == script
    assert sitting.history.live().state() == told.final
    assert sitting.history.live().chance == [outcome for event in told.events for outcome in event.chance]
    assert [event.text for event in sitting.history.events()][2:] == [event.text for event in told.events][2:]


def test_undo_takes_back_one_decision_with_the_answers_to_it():
    sitting = sitting_of("standard", "standard", seat=1)
    assert not sitting.can_undo
    before, turns = (list(sitting.history.moves), sitting.history.live().state()), {sitting.turn}
    sitting.play("power 3")
    assert len(sitting.history.moves) == len(before[0]) + 3  # seat 3 powers up, and seat 1 warps
    turns.add(sitting.turn)
    sitting.undo()
    assert (sitting.saved.moves, sitting.history.live().state()) == before
    assert sitting.saved.undos == 1
    assert sitting.turn not in turns
    with pytest.raises(BadInput, match="no move of yours"):
        sitting.undo()


def test_a_saved_game_opens_without_its_strategies(tmp_path, monkeypatch):
    sitting = finished(sitting_of("cautious", "borrower"))
    monkeypatch.setattr(catalog, "find_recipe", None)
    assert reopened(sitting, tmp_path).history.live().state() == sitting.history.live().state()
    assert anasim.replay(tmp_path / "game.json", 0).final == sitting.history.live().state()


def test_a_person_gets_what_they_wish_for_and_otherwise_any_seat():
    rulebook = load_rules()
    wish = {"seat": 2, "path": n.PATHS.index("salvation"), "leader": rulebook.find_leader("amena")}
    for seed in range(4):
        own = sitting_of("random", "random", sets={}, seed=seed, **wish).saved.seats[2]
        assert (own.name, own.path, own.leader) == ("A", "salvation", "amena")
    assert {sitting_of("random", sets={}, seed=seed).seat for seed in range(8)} == {0, 1}
    assert sitting_of("chronobot").seat == n.HUMAN_SEAT


@pytest.mark.parametrize(
    ("rivals", "options", "cause"),
    [
        (["chronobot", "standard"], {}, "plays you alone"),
        (["chronobot"], {"seat": 0}, "always has seat 1"),
        (["chronobot"], {"sets": MODULE}, "Variable Anomalies"),
        (["standard"], {"seat": 2}, "no seat 3"),
        (["mine.py"], {}, "no player called"),
        ([], {}, "2, 3 or 4 players"),
    ],
)
def test_a_table_that_cannot_be_is_refused(rivals, options, cause):
    with pytest.raises(BadInput, match=cause):
        sitting_of(*rivals, **options)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2}, "upgrade anasim"),
        ({"seed": "x"}, "damaged"),
        ({"title": "\ud800"}, "damaged"),
        ({"person": 4}, "do not fit"),
        ({"moves": ["fly"]}, "not a legal move"),
        ({"endings": [{"score": 999, "rank": 1}] * 2}, "other scores"),
        ({"seats": [{"name": "A"}] * 2}, "Chronobot"),
        ({"rules": {}}, "does not repeat"),
    ],
)
def test_a_damaged_or_newer_file_gets_a_word(changes, cause, tmp_path):
    (tmp_path / "game.json").write_text(json.dumps(json.loads(sitting_of("random").saved.json()) | changes))
    with pytest.raises(BadInput, match=cause):
        open_history(read_saved(tmp_path / "game.json"))


def test_a_rivals_warp_and_draft_choices_are_not_told():
    match = make_match(players=2, seed=1, strategy="random", set={"variants.endgame_draft": True})
    told = []
    for pick in (0, -1):
        history, seen = History(match, 0), []
        while history.live().table.era == 1 and "pass" not in (names := _names(history)):
            secret = history.moments[-1].seat == 0 and names[0].startswith(("keep", "warp"))
            if history.moments[-1].seat == 1 and names[0].startswith(("keep", "warp")):
                events = history.events(seen_by=1)
                seen.append(
                    events if names[0].startswith("keep") else [e for e in events if e.phase == "warp"]
                )
            history.play(names[pick if secret else 0])
        told.append((seen, history.events()))
    (first_seen, first), (second_seen, second) = told
    assert len(first_seen) == 3
    assert first_seen == second_seen
    assert first != second
    dealt = [outcome for event in first_seen[0] for outcome in event.chance if outcome[0] == "draft_card"]
    assert [seat for _, seat, _ in dealt] == [2] * 4


def _names(history):
    live = history.live()
    return [live.name(move) for move in live.legal()]


def test_the_news_begin_with_ones_own_last_action_and_last_through_the_next():
    sitting = sitting_of("standard", seat=0)
    for move in ("power 3", "warp nothing", "place scientist on purify"):
        sitting.play(move)
    history = sitting.history
    start = history.news_start(len(history.moves), 0)
    assert history.events()[start].text.startswith("Scientist on Purify Water")
    assert {event.seat for event in history.events()[start + 1 :]} == {2}
    sitting.play(next(move for move in moves_of(sitting) if "scientist on research" in move))
    assert history.moments[-1].is_follow_up
    assert history.news_start(len(history.moves), 0) == start


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": ["cautious", "chronobot"], "boards": "b"},
        {"players": 3, "paths": "salvation", "set": leader("odd", name='"5" <b>é</b>') | MODULE | SHORT},
        {"players": 2, "set": random_changes(2, wild=True)},
        {"players": 2, "set": random_cards(3)},
        {"players": 2, "set": SHORT, "strategy": "thrifty.toml"},
    ],
)
def test_a_replays_json_is_rebuilt(options, write):
    write("thrifty.toml", "[forbid]\nwarp = true\n")
    match = make_match(**{"seed": 3, "strategy": "random"} | options)
    told = tell(match, 5)
    history = open_history(
        rebuilt(told.json().encode("utf-16" if "boards" in options else "utf-8"), "game.json")
    )
    assert history.live().state() == told.final
    assert history.match.rulebook.changes() == match.rulebook.changes()


def test_json_that_is_not_its_own_game_is_refused():
    told = json.loads(tell(make_match(players=2, seed=1, strategy="random", set=SHORT), 0).json())
    richer = json.loads(json.dumps(told["final"]))
    richer["players"][0]["water"] += 1
    for changes, cause in [
        ({"final": richer}, "do not lead to its final position"),
        ({"events": told["events"][:30]}, "end before the game"),
        ({"seed": 2}, "cannot be rebuilt"),
        ({"seed": -1}, "not a game as"),
        ({"final": {}}, "not a game as"),
        ({"rule_changes": [["no.key", 1, 2]]}, "the rules of"),
        ({"format": 9}, "upgrade anasim"),
    ]:
        with pytest.raises(BadInput, match=cause):
            rebuilt(json.dumps(told | changes).encode(), "game.json")

"""The players under cards that they have never met."""

import pytest

import anasim
from analysis.commands.learn.new_cards import with_new_cards
from simcore.anachrony.rulebook import load_rules
from simcore.jit import cache

PLAYERS = ("standard", "expert")


def played(strategy, changes, games=300, **options):
    return anasim.run(games, seed=1, strategy=strategy, set=changes, **options).players


@pytest.mark.parametrize("strategy", PLAYERS)
def test_a_leader_is_the_same_card_in_the_long_form(strategy):
    card = {"cost": "2 water", "gain": "1 hire"}
    new = {"leaders.ilse": {"name": "Ilse", "path": "harmony", "deal": "always"}}
    short = played(
        strategy,
        new
        | {
            "leaders.ilse.use": "clean_up",
            "leaders.ilse.cost": card["cost"],
            "leaders.ilse.gain": card["gain"],
        },
        50,
    )
    assert played(strategy, new | {"leaders.ilse.on.clean_up": card}, 50).equals(short)
    assert short["leader_uses"][short["leader"] == "Ilse"].mean() > 2


@pytest.mark.parametrize("strategy", PLAYERS)
@pytest.mark.parametrize("event", ["research", "purify", "trade"])
def test_players_seek_what_a_trigger_pays_for_and_shun_what_it_takes_for(strategy, event):
    def uses(**trigger):
        changes = {"leaders.wolfe.deal": "always", f"leaders.wolfe.on.{event}": trigger}
        changes |= {"leaders.wolfe.passive.core_exchange": 0}
        rows = played(strategy, changes)
        return rows["leader_uses"][rows["path"] == "Dominance"].mean()

    assert uses(gain="3 vp") > 1.5 * uses(lose="1 morale") + 0.5


@pytest.mark.parametrize("strategy", PLAYERS)
def test_players_build_what_an_end_trigger_counts(strategy):
    def labs(changes):
        run = anasim.run(300, seed=1, strategy=strategy, set=changes)
        return run.builds["item"].astype(str).str.fullmatch("4..").sum()

    assert labs({"boards.a.on.end": {"gain": "3 vp", "per": "1 lab"}}) > 1.2 * labs({})


@pytest.mark.parametrize("strategy", PLAYERS)
def test_players_take_a_bargain_and_leave_a_swindle(strategy):
    def uses(cost, gain):
        trigger = {"cost": cost, "gain": gain}
        changes = {
            "leaders.valerian": {"deal": "always", "passive.genius_scientists": 0, "on.power_up": trigger}
        }
        rows = played(strategy, changes)
        return rows["leader_uses"][rows["path"] == "Progress"].mean()

    assert uses("1 water", "4 vp") > 3.5 and uses("3 water", "1 water") < 0.3


def test_expert_beats_standard_under_new_cards_and_no_new_card_compiles_anything(monkeypatch):
    seats = ["expert", "standard", "standard", "standard"]
    played(seats, {}, 1)
    monkeypatch.setattr(cache, "load", lambda *_: pytest.fail("something was compiled or loaded"))
    for seed, module in enumerate((False, True)):
        rules = with_new_cards(load_rules(sets={"modules.variable_anomalies": module}), seed)
        rows = played(seats, {key: value for key, _, value in rules.changes()}, 600)
        assert rows["leader"].str.startswith("new_").any()
        assert rows["win"][rows["strategy"] == "expert"].mean() > 0.42

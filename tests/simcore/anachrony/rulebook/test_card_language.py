"""The keys of new cards: what is taken, what is refused and why, and amounts as keys."""

import pytest

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.anachrony.rulebook.upgrades import without_card_keys
from simcore.config.schema import fields, whole_numbers
from simcore.errors import BadInput

PRINTED = load_rules()
ILSE = ["leaders.ilse.name=Ilse", "leaders.ilse.path=progress"]
ON = "leaders.ilse.on"


@pytest.mark.parametrize(
    "key, now, new, whole, then",
    [
        ("leaders.zaida.cost.water", 2, 4, "leaders.zaida.cost", "4 water"),
        ("Leaders.Zaida.Cost.Energy-Cores", 0, 1, "leaders.zaida.cost", "2 water, 1 energy core"),
        ("leaders.zaida.cost.water", 2, 0, "leaders.zaida.cost", "nothing"),
        ("leaders.caratacus.cost.2.water", 2, 1, "leaders.caratacus.cost", ["nothing", "1 water"]),
        ("boards.a.factory.1.gold", 1, 3, "boards.a.factory.1", "2 titanium, 3 gold"),
        ("trade.exchanges.1.cost.water", 3, 2, "trade.exchanges.1", "2 water -> 1 energy core"),
        ("boards.harmony_b.slots.4.2.water", 3, 2, "boards.harmony_b.slots.4", "1 energy core or 2 water"),
        (
            "conditions.masters_of_time.requires.anomaly",
            2,
            1,
            "conditions.masters_of_time.requires",
            "1 anomaly",
        ),
        (
            "superprojects.cloning_vat.breakthrough.triangle",
            2,
            1,
            "superprojects.cloning_vat.breakthrough",
            "1 triangle",
        ),
        ("anomaly_tiles.x02.on.clean_up.cost.water", 3, 1, "anomaly_tiles.x02.on.clean_up.cost", "1 water"),
        ("leaders.wolfe.on.mine.gain.vp", 0, 1, "leaders.wolfe.on.mine.gain", "1 vp"),
    ],
)
def test_an_amount_is_a_key(write, key, now, new, whole, then):
    assert PRINTED.get(key) == now
    changed = load_rules(sets=[f"{key}={new}"])
    assert changed.get(whole) == then
    assert load_rules([write("a.toml", f"{key} = {new}")]) == changed


def test_every_amount_of_the_printed_game_can_be_read_by_its_key():
    found = [
        (".".join(key), number)
        for name, field, value in fields(SCHEMA, PRINTED.values)
        for key, number in whole_numbers(field.kind, value, name)
        if number
    ]
    assert ("leaders.zaida.cost.water", 2) in found and ("mine.cards.1.uranium", 3) in found
    assert [(PRINTED.spell(key), PRINTED.get(key)) for key, _ in found] == found


@pytest.mark.parametrize(
    "sets, cause",
    [
        (["leaders.zaida.cost.water=100"], "from 0 to 99"),
        (["leaders.zaida.cost.watr=1"], 'did you mean "water"'),
        (["leaders.caratacus.cost.water=1"], "a list of 2, numbered from 1"),
        (["leaders.zadia.cost=1 water"], "did you mean leaders.zaida.cost"),
        (["leaders.ilse.name=Ilse"], "a new Leader needs name and path"),
        ([*ILSE, f"{ON}.reserch.gain=1 vp"], "did you mean research?"),
        ([*ILSE, f"{ON}.rival_builds.gain=1 vp"], "triggers are construct, recruit, .* and end"),
        ([*ILSE, f"{ON}.mine.steal=1 vp"], "the choices are if, cost, gain, lose"),
        ([*ILSE, f"{ON}.mine.gain=1 copy"], "must be amounts of titanium, .* or capital action"),
        (
            [*ILSE, f"{ON}.mine.gain=1 vp", f"{ON}.mine.per=1 card"],
            "counted: titanium, .* paradox",
        ),
        ([*ILSE, f"{ON}.mine.per=1 lab"], "needs gain or lose"),
        ([*ILSE, f"{ON}.mine.cost=1 water"], "needs gain or lose"),
        ([*ILSE, f"{ON}.mine={{gain='1 vp', at_most=2}}"], "needs per .*limit"),
        ([*ILSE, f"{ON}.mine={{otherwise='1 vp'}}"], "needs cost"),
        ([*ILSE, f"{ON}.mine={{gain='1 research', per='1 lab'}}"], "per cannot multiply research"),
        (["leaders.wolfe.passive.covered_slot=1"], "unknown key"),
        (["modules.variable_anomalies=true", "anomaly_tiles.x09.passive.covered_slot=1"], "X06 and X09"),
        (["endgame_cards.labs={name='Labs', counts='2 labs', vp=3}"], "must be one of titanium"),
        ([f"leaders.l{k}={{name='L{k}', path='harmony'}}" for k in range(17)], "room for 24"),
        ([f"endgame_cards.c{k}={{name='C{k}', counts='lab', vp=1}}" for k in range(9)], "room for 16"),
        (
            [f"buildings.{101 + k}.on.{e}.gain=1 vp" for k in range(11) for e in n.EVENTS],
            "room for 200; 101 has 19 of them",
        ),
        (
            [f"buildings.{101 + k}.on.{e}={{gain='1 vp', limit='era'}}" for k in range(4) for e in n.EVENTS],
            "room for 60",
        ),
    ],
)
def test_what_the_language_cannot_hold_is_refused_with_what_it_can(sets, cause):
    with pytest.raises(BadInput, match=cause):
        load_rules(sets=sets)


@pytest.mark.parametrize(
    "sets, named",
    [
        ([f"{ON}.research.gain=1 research"], ["Ilse"]),
        ([f"{ON}.anomaly.gain=1 paradox"], ["Ilse"]),
        ([f"{ON}.construct={{cost='1 water', gain='1 capital action'}}"], ["Ilse"]),
        ([f"{ON}.recruit.gain=1 research", "buildings.401.on.research.gain=1 recruit"], ["Ilse", "401"]),
        (
            [f"{ON}.recruit.gain=1 research", "boards.progress_b.on.research.gain=1 recruit"],
            ["Ilse", "board"],
        ),
    ],
)
def test_a_loop_is_refused_by_name_and_a_limit_mends_it(sets, named):
    with pytest.raises(BadInput, match="could loop") as refusal:
        load_rules(sets=[*ILSE, *sets])
    assert all(name in str(refusal.value) for name in named)
    event = sets[0].partition("=")[0].split(".")[3]
    assert load_rules(sets=[*ILSE, *sets, f"{ON}.{event}.limit=era"]).pack().era_marks


@pytest.mark.parametrize("worker", ["seal.gain=1 genius", "anomaly.gain=1 hire"])
def test_sealing_that_brings_back_its_anomaly_and_its_worker_is_refused(worker):
    paradoxes = [*ILSE, f"{ON}.seal.gain=3 paradox"]
    both = [*paradoxes, f"buildings.401.on.{worker}"]
    with pytest.raises(BadInput, match=r"for ever: .*Ilse .* another Anomaly, and 401 .* another Worker"):
        load_rules(sets=both)
    for ending in (paradoxes, [*both, f"{ON}.seal.limit=era"], [*both, "modules.variable_anomalies=true"]):
        assert load_rules(sets=ending).get(f"{ON}.seal.gain") == "3 paradoxes"


@pytest.mark.parametrize("other", ["leaders.wolfe", "boards.harmony_b", "anomaly_tiles.x09"])
def test_cards_that_nobody_holds_together_make_no_loop(other):
    rules = load_rules(sets=[*ILSE, f"{ON}.recruit.gain=1 research", f"{other}.on.research.gain=1 recruit"])
    assert rules.get(f"{ON}.recruit.gain") == "1 research"


def test_new_cards_and_removed_triggers_go_through_a_file_and_a_run_s_values(write):
    sets = [*ILSE, "leaders.ilse.start.water=2", f"{ON}.end={{gain='1 vp', per='1 lab', at_most=3}}"]
    sets += ["boards.a.on.mine.lose=1 water", "anomaly_tiles.x01.on.clean_up.lose=nothing"]
    rules = load_rules(sets=sets)
    assert rules.get("anomaly_tiles.x01.on") == {}
    assert load_rules([write("a.toml", rules.to_toml())]) == Rulebook.from_values(rules.values) == rules
    assert load_rules(sets={key: new for key, _, new in rules.changes()}) == rules


def test_values_from_before_the_language_are_the_printed_game():
    older = without_card_keys(PRINTED.values, PRINTED.values)
    assert "modules" not in older and "on" not in older["leaders"]["wolfe"]
    assert older["endgame_cards"]["water"] == {"vp": 3, "deal": "random"}
    assert Rulebook.from_values(older) == PRINTED


def test_the_most_triggers_have_room_beside_the_short_forms():
    sets = [f"buildings.{101 + k}.on.{event}.gain=1 vp" for k in range(11) for event in n.EVENTS[:18]][1:]
    sets += [f"leaders.l{k}={{name='L{k}', path='harmony', use='clean_up', gain='1 vp'}}" for k in range(16)]
    packed = load_rules(sets=[*sets, "modules.variable_anomalies=true"]).pack("b")
    assert packed.short_forms[n.ON_CLEAN_UP] == n.MAX_TRIGGERS + 16 + 3 + 2  # 3 printed Leaders, 2 abilities


@pytest.mark.parametrize(
    ("idea", "instead"),
    [
        ("on.rival_research.gain=1 vp", "The triggers are construct, .* only its owner's moves"),
        ("on.mine.gain=1 water or 1 gold", "only the cost and gain of a card with a use have options"),
        ("on.mine.gain=steal 1 water", "only what its owner has"),
        ("on.mine.gain=1 vp for each lab", "a trigger has the key per"),
        ("on.mine.if=fewer than 2 labs", "at least"),
        ("on.mine.if=1 gold and no labs", "cannot ask for none"),
        ("on.mine.per=0 labs", "cannot ask for none"),
        ("on.mine.cost=1 unicorn", "the words are titanium, .* and worker"),
        ("gain=1 unicorn", "the words are titanium, .* exosuit placement"),
    ],
)
def test_an_idea_beyond_the_language_is_refused_with_what_it_has(idea, instead):
    with pytest.raises(BadInput, match=f"leaders.ilse.*{instead}"):
        load_rules(sets=[*ILSE, f"leaders.ilse.{idea}"])


def test_a_condition_may_name_a_count_of_ten_or_be_taken_away():
    sets = [*ILSE, f"{ON}.mine.gain=1 vp", f"{ON}.mine.if=10 water", f"{ON}.mine.if.water=0"]
    assert load_rules(sets=sets).get(f"{ON}.mine") == {"gain": "1 vp"}


def test_a_trigger_whose_gain_is_set_to_nothing_can_be_stored_and_printed(write):
    rules = load_rules(sets=[*ILSE, f"{ON}.mine.cost=1 water", f"{ON}.mine.gain.vp=0"])
    assert Rulebook.from_values(rules.values) == rules
    assert load_rules([write("a.toml", rules.to_toml())]) == rules

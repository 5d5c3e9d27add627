"""Rule files that follow their rules, and keep what a person wrote."""

import pytest

from simcore.anachrony.rulebook import load_rules
from simcore.anachrony.rulebook.rewriting import UNCHANGED, rewritten, rule_text, rules_in, without


@pytest.mark.parametrize(
    ("text", "sets", "expected"),
    [
        ("", ["anomaly.vp=-5"], "[anomaly]\nvp = -5\n"),
        ("# a\n[anomaly]\nvp = -4 # b\n# c\n", ["anomaly.vp=-5"], "# a\n[anomaly]\nvp = -5  # b\n# c\n"),
        ("[anomaly]\nvp = -4 # b\n", ["anomaly.vp=-3"], "# b\n"),
        (
            "[anomaly]\nvp=-3\n\n[game]\neras=6",
            ["anomaly.warp_returns=2"],
            "[anomaly]\nvp=-3\nwarp_returns = 2\n\n[game]\neras=6\n",
        ),
        (
            "game.eras = 6\n",
            ["game.exosuits=5", "warp.limit=1"],
            "game.eras = 6\ngame.exosuits = 5\n\n[warp]\nlimit = 1\n",
        ),
        (
            "[Leaders.Zaida]\nCost.Water = 4\nname = “Z”\n",
            ["leaders.zaida.cost=1 gold"],
            '[Leaders.Zaida]\ncost = "1 gold"\nname = “Z”\n',
        ),
        (
            "[boards.a.morale_vp]\n1 = -8 # low\n",
            ["boards.a.morale_vp.1=-9"],
            "# low\n\n[boards.a]\nmorale_vp = [-9, -4, -2, 0, 2, 4, 6]\n",
        ),
        (
            "[game]\nseat_water = [\n  0, # first\n  0, 0, 0,\n]\n",
            ["game.seat_water.4=1"],
            "[game]\nseat_water = [0, 0, 0, 1]  # first\n",
        ),
        (
            "[buildings]\n101 = { vp = 1 } # x\n",
            ["buildings.101.range=2"],
            "[buildings]\n# x\n101.vp = 1\n101.range = 2\n",
        ),
        ('[leaders.wolfe]\nname = "#1"\n', ["leaders.wolfe.name=W"], '[leaders.wolfe]\nname = "W"\n'),
    ],
)
def test_only_the_edited_lines_change(text, sets, expected):
    assert rewritten(text, rules_in(text).changed(sets)) == expected


@pytest.mark.parametrize(
    "steps",
    [
        [{"leaders.zaida.use": "passive"}, {"leaders.zaida.use": "free", "leaders.zaida.gain": "1 vp"}],
        [
            {"leaders.zaida.on.end": {"cost": "1 gold", "gain": "1 vp"}},
            {"leaders.zaida.on.end.gain": "nothing"},
        ],
        [{"anomaly_tiles.x01.on.clean_up.lose": "nothing"}, {"anomaly_tiles.x01.on.clean_up.gain": "1 vp"}],
        [
            {"conditions.c": {"name": "C", "path": "harmony", "requires": "1 lab"}},
            {"conditions.c": {"bonus_vp": 1, "bonus_per": "1 worker"}},
        ],
        [{"buildings.é": {"type": "lab"}}, {"buildings.a": {"type": "lab"}}, {"buildings.é.name": "É 2"}],
    ],
)
def test_the_text_gives_the_rules_after_each_step(steps):
    text = "# kept\n"
    for step in steps:
        after = rules_in(text).changed(step)
        text = rewritten(text, after)
        assert (rules_in(text), text.startswith("# kept\n")) == (after, True)


def test_a_layout_that_cannot_take_a_change_keeps_its_comments():
    text = '[leaders.zaida] # hers\nstart = {}\nname = "Z # 1"\n'
    after = rules_in(text).changed(["leaders.zaida.start.water=1"])
    assert (
        rewritten(text, after) == '# hers\nformat = 1\n\n[leaders.zaida]\nname = "Z # 1"\nstart.water = 1\n'
    )


def test_the_whole_printout_changes_in_one_line():
    text = load_rules().to_toml()
    lines = zip(
        text.split("\n"), rewritten(text, load_rules(sets=["anomaly.vp=-5"])).split("\n"), strict=True
    )
    assert [new.split("  #")[0] for old, new in lines if old != new] == ["vp = -5"]


def test_a_card_is_taken_out_wherever_it_stands():
    text = 'leaders = { a = { name = "A", path = "harmony" }, zaida.cost = "1 gold" } # mine\n'
    assert without(text, "leaders.a") == '# mine\nleaders.zaida.cost = "1 gold"\n'
    text = '[leaders.a]\nname = "A"\npath = "harmony"\n[game]\neras = 6\n[leaders.a.on.end]\ngain = "1 vp"\n'
    assert without(text, "leaders.a") == "[game]\neras = 6\n"


def test_any_file_becomes_toml_with_its_format(write):
    assert rule_text(write("a.toml", "game.eras = 6 # x\n")) == UNCHANGED + "game.eras = 6 # x\n"
    assert (
        rule_text(write("a.csv", "kind,key,vp\nbuilding,101,1\n"))
        == UNCHANGED + "\n[buildings.101]\nvp = 1\n"
    )

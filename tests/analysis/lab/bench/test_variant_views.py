"""Making, naming, deleting and comparing variants, and files in and out."""

import shlex
from pathlib import Path

import pytest

from simcore.anachrony.rulebook import load_rules
from simcore.config.workbooks import read_workbook

CHANGES = '# mine\nformat = 1\n[leaders.zaida]\nname = "=1+1"\ncost = "4 water"\n'


def test_a_copy_is_renamed_deleted_and_brought_back_with_its_steps(tab, lab, rule_file):
    rule_file.write_text(CHANGES)
    tab.open("/bench/variants").press("Make it", {"new_name": "Zoë's & co", "source": "v"})
    assert tab.variant == "Zoë's & co"
    tab.card("anomaly", tab.variant).save({"vp": "-5"}).open(tab.link("Rename"))
    assert tab.press("Rename", {"name": "V"}).mistakes == {"name": 'There is a variant called "V" already.'}
    assert tab.press("Rename", {"name": "w"}).open("/").variant == "w"
    assert tab.open(tab.link("Variants")).press("Delete w").variant == "Printed game"
    assert (lab.variants.names(), tab.open("/").variant) == (["v"], "Printed game")
    tab.open(tab.link("Variants")).press("Bring back w").press("Undo")
    assert lab.variants.files("w")[0].read_text() == rule_file.read_text() == CHANGES


def test_a_bad_name_is_told_beside_its_field(tab, lab):
    tab.open("/bench/variants").press("Make it", {"new_name": "a/b"})
    assert (tab.status, list(tab.mistakes), tab.by_id("new_name").value) == (422, ["new_name"], "a/b")
    assert lab.variants.names() == []


def test_side_by_side_has_only_what_differs(tab, lab):
    lab.variants.create("a", "anomaly.vp = -5\nbuildings.101.vp = 1")
    lab.variants.create("b", 'anomaly.vp = -5\nbuildings.new = {type = "lab", vp = 2}')
    rows = next(tab.open("/bench/side-by-side", variant="b", beside="a").by_id("bench-work").all("tbody"))
    assert [[cell.text.partition(" Edit")[0] for cell in row.all("td")] for row in rows.all("tr")] == [
        ["VP: 1", "VP: 4"],
        ["Not in this game", "No effect. VP: 2"],
    ]
    assert [each["data-poll"] for each in tab.page.all() if each["data-poll"]] == ["/picture/?of=a&of=b"]


def test_each_download_is_what_its_command_writes(tab, client, command, rule_file):
    rule_file.write_text(CHANGES)
    tab.open("/bench/variants", variant="v")
    for line, words in zip(tab.commands, ("Sheet (.xlsx)", "Sheet (.csv)", "Errata"), strict=True):
        assert command(line.removeprefix("anasim "))[0] == 0
        contents = [Path(shlex.split(line)[-1]).read_bytes(), client.get(tab.link(words)).data]
        written, downloaded = (read_workbook(each, "") if "xlsx" in words else each for each in contents)
        assert downloaded == written
    assert client.get(tab.link("Rule file")).data == rule_file.read_bytes()


@pytest.mark.parametrize("kind", ["xlsx", "csv", "toml"])
def test_a_download_comes_back_in_as_the_same_rules(tab, client, lab, rule_file, kind):
    rule_file.write_text(CHANGES)
    tab.upload(f"v.{kind.upper()}", client.get(f"/bench/download/{kind}?variant=v").data)
    assert (tab.variant, "with 1 changed card" in tab.said) == ("v 2", True)
    text = lab.variants.files("v 2")[0].read_text()
    assert text == (
        CHANGES if kind == "toml" else 'format = 1\n\n[leaders.zaida]\nname = "=1+1"\ncost = "4 water"\n'
    )
    assert load_rules(lab.variants.files("v 2")) == load_rules([rule_file])


def test_what_a_sheet_cannot_hold_is_said(tab, rule_file):
    rule_file.write_text("evacuation.cap = 20")
    assert "leaves out your changes to Evacuation." in tab.open("/bench/variants", variant="v").page.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("my cards.csv", b"kind,key,vp\nbuilding,101,many\n"),
        ("my cards.toml", b"[leaders.zaid]\ncost = 1"),
        ("my cards.xlsx", b"PK\x03\x04 cut short"),
        ("my cards.csv", b"x" * 1_000_001),
    ],
    ids=["cell", "key", "damaged", "large"],
)
def test_a_bad_upload_gets_the_words_of_the_command(tab, lab, command, name, content):
    Path(name).write_bytes(content)
    error = command(f"cards --rules '{name}'")[2]
    assert tab.upload(name, content).mistakes["file"].lower().rstrip(".") in error.lower()
    assert (tab.status, lab.folder.find("**/*.*")) == (422, [])


def test_the_warnings_of_an_upload_are_shown_each_time(tab):
    for _ in range(2):
        text = tab.upload("<b>.csv", b"kind,key,vp,artist\nbuilding,101,1,A\n").page.text
        assert '<b>.csv, row 1, column D: "artist" is no key of a card' in text


def test_code_is_not_taken(tab):
    assert "must be a .xlsx" in tab.upload("player.py", b"print(1)").mistakes["file"]


@pytest.mark.parametrize("address", ["/bench/card?card=game&variant=v", "/bench/side-by-side?beside=v"])
def test_going_back_to_a_renamed_variant_leads_to_the_list(tab, lab, rule_file, address):
    lab.variants.rename("v", "w")
    assert "renamed or deleted" in tab.open(address).said
    assert "w No changes" in tab.by_id("variants").text


def test_an_empty_file_makes_no_variant(tab, lab):
    assert "the file is empty" in tab.upload("mine.toml", b"").mistakes["file"]
    assert lab.variants.names() == []

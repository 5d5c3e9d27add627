"""Cards in a spreadsheet: written, edited, saved again, and read as rules."""

import csv
import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest

import anasim
from simcore.anachrony.rulebook import load_rules
from simcore.config.userfiles import _log_once
from simcore.config.workbooks import MAX_UNPACKED
from simcore.errors import BadInput
from tests import ROOT

ILSE = {
    "leaders.ilse": {"name": "Ilse", "path": "progress", "start": {"gold": -1, "tired": "1 genius"}},
    "leaders.ilse.on.end": {"gain": "1 vp", "per": "1 lab, 2 water", "at_most": 3},
    "conditions.thirst": {"name": "Thirst", "path": "harmony", "requires": "nothing", "bonus_vp": 1},
    "conditions.thirst.bonus_per": "1 worker",
    "endgame_cards.labs": {"name": "Most Labs", "counts": "lab", "vp": 0},
    "buildings.007": {"type": "lab"},
    "buildings.310.dies": False,
    "buildings.401.passive.range": 0,
    "anomaly_tiles.x01.on.clean_up.lose": "nothing",
    "anomaly_tiles.x02.on.clean_up.otherwise": "nothing",
    "boards.a.on.warp": {"gain": "1 water", "limit": "era"},
    "tiles.construct.spot_vp.spot_vp": [0, 0, 0],
}
NAMES = [
    *("=1+1", "-2 Club", "007", "1/2", "Null", "-", "#N/A", "TRUE", "3.0", "1e5", "2-Jan", "May 4", "@home"),
    *("'Tis", "'=2", '="8"', "A \u2013 B", 'Say "when", then; go', "Zoë 李", "# 1 fan", "2030-01-02"),
    "1-3",
]


@pytest.fixture
def changes(write):
    return lambda text: {key: new for key, _, new in load_rules([write("a.csv", text)]).changes()}


@pytest.fixture
def workbook(tmp_path):
    def save(**tabs):
        book = openpyxl.Workbook()
        for title, rows in tabs.items():
            tab = book.create_sheet(title)
            for row in rows:
                tab.append(row)
        book.save(tmp_path / "a.xlsx")
        return [tmp_path / "a.xlsx"]

    return save


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("files", "sets"),
    [([], {}), ([], ILSE), (["new-components.toml", "replacement-buildings.toml"], {})],
    ids=["printed", "changed", "examples"],
)
def test_an_unedited_sheet_gives_the_rules_that_it_was_written_from(tmp_path, caplog, suffix, files, sets):
    files, out = [ROOT / "examples" / name for name in files], tmp_path / f"cards.{suffix}"
    assert "cannot hold" not in anasim.cards(rules=files, set=sets, out=out).summary
    assert load_rules([out]) == load_rules(files, sets)
    assert not caplog.messages


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_text_stays_text(tmp_path, suffix):
    keys, out = [*range(201, 216), *range(301, 316)], tmp_path / f"cards.{suffix}"
    sets = {f"buildings.{key}": {"name": name} for key, name in zip(keys, NAMES, strict=False)}
    anasim.cards(set=sets, out=out)
    buildings = load_rules([out]).values["buildings"]
    assert [buildings[str(key)]["name"] for key in keys[: len(NAMES)]] == NAMES
    if suffix == "xlsx":
        assert {cell.data_type for cell in openpyxl.load_workbook(out).active["C"] if cell.value} == {"s"}
    else:
        written = {row[2] for row in csv.reader(out.read_text(encoding="utf-8-sig").splitlines())}
        assert {"'=1+1", "'-2 Club", "'007", "'1/2", "'TRUE", "'1e5", "'May 4", "Null", "X01"} <= written


def test_a_cell_changes_its_key_an_empty_one_resets_it_and_the_absent_change_nothing(changes):
    assert changes("kind,key,vp,workers,passive.range\nbuilding,104,7,,\nbuilding,401,4,,\n") == {
        "buildings.104.vp": 7,
        "buildings.104.workers": "any",
        "buildings.401.passive.range": 0,
    }


def test_an_empty_cell_that_takes_a_value_away_is_warned_of(changes, caplog):
    assert changes("kind,key,vp,dies\nbuilding,101,,\n") == {"buildings.101.vp": 0}
    (warning,) = caplog.messages
    assert "row 2" in warning and warning.endswith("the empty cell takes away the value 4.")


def test_a_column_filled_down_with_noughts_or_unticked_boxes_says_nothing_to_other_kinds(changes):
    assert changes("kind,key,vp,dies,format\nleader,wolfe,0,FALSE,1.0\n") == {}


@pytest.mark.parametrize(
    ("row", "warning"),
    [
        ("building,303,,,2 water,Gain 3 Water.", 'building "303" says: Free Action: gain 2 Water.'),
        ("leader,ilse,Ilse,progress,,Draw two cards.", 'leader "ilse" says: No effect.'),
        ("building,303,,,3 water,Free Action: gain 2 Water.", None),
        ("building,303,,,2 water,free action - gain 2 water", None),
    ],
)
def test_an_edit_to_the_sentence_alone_is_warned_of(changes, caplog, row, warning):
    _log_once.cache_clear()
    changes(f"kind,key,name,path,gain,sentence\n{row}\n")
    start = "a.csv, row 2, column F (sentence): the sentence is not read, and by its other cells"
    assert caplog.messages == ([f"{start} {warning}"] if warning else [])


def test_emptying_a_triggers_cells_takes_it_away(write):
    sheet = write("a.csv", "kind,key,on.paradox_phase.if,on.paradox_phase.gain\nanomaly tile,x08,,\n")
    assert load_rules([sheet]).get("anomaly_tiles.x08.on") == {}


def test_a_new_row_adds_a_card(changes):
    assert changes("kind,key,name,path,On Research Gain\nLeaders,,Old Ilse,Progress,2 Water\n") == {
        "leaders.old_ilse.name": "Old Ilse",
        "leaders.old_ilse.path": "progress",
        "leaders.old_ilse.on.research.gain": "2 water",
    }


def test_an_amount_goes_on_top_of_its_phrase_and_an_empty_one_says_nothing(changes):
    sheet = "kind,key,cost.water,cost\nleader,zaida,5,1 gold\nleader,cornella,,3 water\n"
    assert changes(sheet) == {"leaders.zaida.cost": "1 gold, 5 water"}


@pytest.mark.parametrize("separator", ";\t")
def test_a_csv_file_as_spreadsheets_save_it(tmp_path, separator):
    text = """Meine Karten||||||

        notes|VP|dies|key|gain|kind|name|spot_vp
        #REF!|3,0|WAHR|101.0|"1 gold; 2 water"|building|Mühle|
        |||||||
        |2.0|FAUX|310|7 water|building||
        |||spot_vp|-|construct tile||"2; 3; 4"
    """
    (tmp_path / "a.txt").write_bytes(text.replace("|", separator).replace("\n", "\r\n").encode("cp1252"))
    assert {key: new for key, _, new in load_rules([tmp_path / "a.txt"]).changes()} == {
        "buildings.101.name": "Mühle",
        "buildings.101.vp": 3,
        "buildings.101.dies": True,
        "buildings.101.gain": ["1 gold", "2 water"],
        "buildings.310.dies": False,
        "tiles.construct.spot_vp.spot_vp": [2, 3, 4],
    }


def test_a_workbook_as_numbers_exports_it(workbook):
    files = workbook(
        Summary=[["This document was exported from Numbers."], ["Numbers Sheet Name", "Key"]],
        Cards=[
            ["Table 1"],
            [],
            [None, "key", "kind", "vp", "dies"],
            [None, 101.0, "building", 9.0, True, "hm"],
        ],
        More=[["kind", "key", "deal"], ["leader", "wolfe", "never"]],
    )
    expected = {"buildings.101.vp": 9, "buildings.101.dies": True, "leaders.wolfe.deal": "never"}
    assert load_rules(files) == load_rules(sets=expected)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("vp\nbuilding,101,many", r"row 2, column C \(vp\): buildings.101.vp cannot be"),
        ("vp\nbuilding,101,#REF!", r"row 2, column C \(vp\): #REF! is a formula that failed"),
        ("name\nbuilding,101,02-Jan", r"row 2, column C \(name\): .* a date"),
        ("vp\nleader,wolfe,3", r"row 2, column C \(vp\): .*leaders.wolfe.vp.: the choices are name"),
        ("name\nleader,wolfe,", r"row 2, column C \(name\): .* needs its name"),
        ("vp\nbiulding,101,3", r"row 2, column A \(kind\): .*did you mean building\?"),
        ("cost\nleader,zaidda,1 water", r"row 2, column B \(key\): .*did you mean zaida\?"),
        ("deal\nrecruit tile,new,never", r"row 2, column B \(key\): .*none can be added"),
        ("type\nbuilding,supply,lab", r"row 2, column B \(key\): .*a word of the game's moves"),
        ("vp\nbuilding,101,3\n\nbuilding,101,2", r"row 4, column B \(key\): .* is in row 2 too"),
        ("gian\nbuilding,101,", r'row 1, column C: unknown column "gian": did you mean gain\?'),
        ("tipe\nbuilding,101,lab", r"row 1, column C: .*did you mean type\?"),
        ("on.reserch.gain\nleader,wolfe,1 vp", r"row 2, column C .*did you mean research\? The"),
        (
            "On Sunrise Gain\nleader,wolfe,1 vp",
            r'row 2, column C .*"sunrise" in leaders.wolfe.on: the triggers',
        ),
        (
            "passive.fly\nleader,wolfe,1",
            r"row 2, column C .*leaders.wolfe.passive.fly.: the choices are range",
        ),
        ("format\nleader,wolfe,2", r"row 2, column C \(format\): format 2 needs a newer anasim"),
        ("cost.watr\nleader,zaida,1", r'row 2, column C \(cost.watr\): .*did you mean "water"\?'),
        ("vp,VP\nbuilding,101,1,2", "row 1, column D: column C is vp too"),
        ("gain\nbuilding,201,1 gold, 1 water", "row 2: more cells than the header has"),
        ("use,gain,vp\nbuilding,201,passive,2 titanium,5", r"row 2, column D \(gain\): .*would do nothing"),
        ("cost,gain\nbuilding,201,1 gold,1 research", r"row 2, column C \(cost\): .*may cost only Water"),
        ("on.end.per\nleader,wolfe,1 lab", r"row 2, column C \(on.end.per\): .*needs gain or lose"),
        ("on.end.beyond,on.end.gain\nleader,wolfe,1,1 vp", r"row 2, column C \(on.end.beyond\): .*needs per"),
        (
            "on.research.gain\nleader,wolfe,1 research",
            r"row 2, column C \(on.research.gain\): .*loop for ever",
        ),
        (
            "deal,path\nleader,wolfe,never,dominance\nleader,samira,never,dominance\nleader,amena,,salvation",
            r"row 3, column C \(deal\): leaders: none with path",
        ),
    ],
)
def test_a_mistake_is_told_by_row_and_column(changes, sheet, message):
    with pytest.raises(BadInput, match=f"^a.csv, {message}"):
        changes(f"kind,key,{sheet}\n")


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (datetime.date(2030, 1, 2), "a date"),
        (datetime.time(1, 2), "a date or time"),
        ("#DIV/0!", "a formula that failed"),
        ("=A1", "a formula that failed"),  # which nothing has calculated
    ],
)
def test_a_cell_whose_meaning_is_lost_is_refused(workbook, cell, message):
    with pytest.raises(BadInput, match=rf'sheet "Cards", row 2, column C \(name\): .*{message}'):
        load_rules(workbook(Cards=[["kind", "key", "name"], ["building", 101, cell]]))


@pytest.mark.parametrize(
    ("piece", "count", "message"),
    [(" ", MAX_UNPACKED + 1, "unpacks to over"), ("<c/>", 200_001, "too many cells"), (" ", 1, "no xlsx")],
)
def test_an_archive_that_is_no_small_workbook_is_refused(tmp_path, piece, count, message):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", piece * count)
    with pytest.raises(BadInput, match=message):
        load_rules([tmp_path / "a.xlsx"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row names the columns"),
        ("kind,key\n" + "building,101\n" * 1000, "more than 1,000 rows"),
        ("kind,key\n" + ("1," * 100 + "\n") * 200, "20,000 cells"),
        ("kind,key" + ",a" * 399, "more than 400 columns"),
    ],
    ids=["empty", "rows", "cells", "columns"],
)
def test_a_sheet_that_is_empty_or_far_too_large_is_refused(changes, text, message):
    with pytest.raises(BadInput, match=message):
        changes(text)


def test_toml_is_toml_whatever_its_name(write, changes):
    assert changes("# kind,key\nanomaly.vp = -5\n") == {"anomaly.vp": -5}
    with pytest.raises(BadInput, match="not valid TOML"):
        load_rules([write("a.txt", "# kind,key\nanomaly.vp = \n")])


def test_the_command_tells_each_card_and_writes_nothing(command):
    status, out, _ = command("cards --set buildings.303.gain.water=4")
    assert status == 0
    assert "Building 303: Free Action: gain 4 Water." in out.splitlines()
    assert not list(Path().iterdir())


def test_the_command_says_what_a_sheet_cannot_hold(command):
    _, out, _ = command("cards --out a.csv --set anomaly.vp=-1 --set boards.a.morale_start=1")
    assert "cannot hold anomaly.vp or boards.a.morale_start:" in out


@pytest.mark.parametrize(("out", "message"), [("a.csv", "exists already"), ("a.ods", ".csv or .xlsx")])
def test_the_command_overwrites_nothing(command, write, out, message):
    write(out, "mine")
    status, _, error = command(f"cards --out {out}")
    assert (status, Path(out).read_text()) == (2, "mine")
    assert message in error


def test_the_function_gives_a_table():
    table = anasim.cards().tables["cards"].set_index(["kind", "key"])
    assert table.loc[("building", "101"), "vp"] == 4

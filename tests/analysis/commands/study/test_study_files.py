"""Users' files of cards and plays: as spreadsheets save them, and with mistakes."""

import csv
import io
import json

import pytest

from analysis.commands.study.command import study
from analysis.commands.study.games import GAMES
from simcore.errors import BadInput
from tests import ROOT

EXAMPLES = ROOT / "examples"
FILES = {
    "anachronism": EXAMPLES / "anachronism-cards.csv",
    "perseverance": EXAMPLES / "perseverance-plays.csv",
}


def load(game, path):
    return GAMES[game].load(**{GAMES[game].takes: path})


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED_AS = {
    "semicolons": lambda rows: text_of(rows, delimiter=";").encode(),
    "a sep line": lambda rows: ("sep=;\r\n" + text_of(rows, delimiter=";")).encode(),
    "a byte-order mark": lambda rows: text_of(rows).encode("utf-8-sig"),
    "tabs in UTF-16": lambda rows: text_of(rows, delimiter="\t").encode("utf-16"),
    "all quoted": lambda rows: text_of(rows, quoting=csv.QUOTE_ALL).encode(),
    "a title": lambda rows: text_of([["Name; and, title"], [], *rows]).encode(),
    "empty rows and columns": lambda rows: text_of(
        r for row in rows for r in (["", *row, ""], ["", ""])
    ).encode(),
    "capitals": lambda rows: text_of([[c.upper().replace("_", " ") for c in rows[0]], *rows[1:]]).encode(),
    "spaces": lambda rows: text_of([f" {cell}\u00a0" for cell in row] for row in rows).encode(),
    "decimal commas": lambda rows: text_of([c + ",0" * c.isdigit() for c in row] for row in rows).encode(),
    "columns reversed, and notes": lambda rows: text_of(["notes", *row[::-1]] for row in rows).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("game", FILES)
def test_any_way_of_saving_gives_the_same(game, way, tmp_path):
    rows = list(csv.reader(FILES[game].read_text("utf-8").splitlines()))[1:]
    (tmp_path / "mine.csv").write_bytes(SAVED_AS[way](rows))
    assert load(game, tmp_path / "mine.csv") == load(game, FILES[game])


@pytest.mark.parametrize(
    ("game", "old", "new", "words"),
    [
        ("anachronism", "defence if metal", "Gain 1 life", ["row 5", "Bronze Cap", "not modelled"]),
        ("anachronism", ",ability,", ",power,", ["row 2", "no column ability"]),
        ("anachronism", ",hands,", ",handz,", ["row 2", "did you mean hands"]),
        ("anachronism", ",7,4,4,", ",7,fast,4,", ["row 3", "speed", "fast"]),
        ("anachronism", ",7,4,4,", ",,4,4,", ["row 3", "has no life"]),
        ("anachronism", "head,,,,2,,,", "head,,,,2,,3,", ["row 5", "cannot have damage"]),
        ("anachronism", ". -1 . / . ^ .", "-1 / . ^ .", ["row 3", "differ in length"]),
        ("anachronism", "Thetis", "Thetys", ["row 3", "did you mean Thetis"]),
        ("anachronism", ", Thetis", "", ["row 3", "must name 4"]),
        ("anachronism", '"', "", ["row 3", "more cells than the header"]),
        ("anachronism", "Bronze Cap,armor", "SLING,armor", ["row 5", "twice"]),
        ("perseverance", "\n1,1,Red,", "\n1,5,Red,", ["row 3", "episode must be"]),
        ("perseverance", "\n1,1,Red,", "\n1,1,Red,x", ["row 3", "followers must be a whole number"]),
        ("perseverance", "\n1,1,Red,", "\n1,1,green,", ["row 4", "already has a row"]),
        ("perseverance", "\n1,1,Red,", "\n1,1,Rde,", ["row 3", 'has no Episode 2, 3 or 4 for "rde"']),
        ("perseverance", "\n1,1,Red,", '\n1,1,"Red,', ["row 3", "quotes are not closed"]),
        ("perseverance", "\n1,1,Red,", "\n,1,Red,", ["row 3", "campaign must be filled in"]),
        ("perseverance", "Explorer", "Admiral", ["row", "belongs to Episode 4"]),
        ("perseverance", "campaign,episode,player,followers,", "", ["no column campaign"]),
    ],
)
def test_a_mistake_is_told_with_its_row(game, old, new, words, tmp_path):
    (tmp_path / "mine.csv").write_text(FILES[game].read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(BadInput) as error:
        load(game, tmp_path / "mine.csv")
    assert all(word in str(error.value) for word in ["mine.csv", *words])


def test_a_name_is_the_same_however_it_is_typed(tmp_path):
    text = (
        FILES["perseverance"]
        .read_text("utf-8")
        .replace("Red", "Ren\u00e9")
        .replace("Ren\u00e9", "RENE\u0301.", 1)
    )
    (tmp_path / "mine.csv").write_text(text, encoding="utf-8")
    assert load("perseverance", tmp_path / "mine.csv") == load("perseverance", FILES["perseverance"])


def test_cards_in_toml_are_the_same_as_in_csv(tmp_path):
    values = load("anachronism", FILES["anachronism"])
    (tmp_path / "cards.toml").write_text(GAMES["anachronism"].book.to_toml(values), "utf-8")
    assert load("anachronism", tmp_path / "cards.toml") == values
    (tmp_path / "cards.toml").write_text('[cards.zeus]\nname = "Zeus"\ntype = "special"\nability = "thunder"')
    with pytest.raises(BadInput, match=r"zeus.*not modelled"):
        load("anachronism", tmp_path / "cards.toml")


def test_a_fan_lists_json_cells_are_read_and_its_prose_is_refused(tmp_path):
    grid = json.dumps({"2B": "+1", "3A": "-1", "3B": "marker", "4C": None})
    header = ["name", "card_type", "traits", "initiative", "damage", "life", "grid", "abilities", "flavor"]
    row = ["CLUB", "weapon", '["Bludgeon"]', 2, 1, 0, grid, "[]", "Two\nlines"]
    (tmp_path / "list.csv").write_text(text_of([header, row]))
    assert (
        load("anachronism", tmp_path / "list.csv")["cards"]["club"]["grid"]
        == ". . . / . +1 . / -1 ^ . / . . ."
    )
    row[7] = json.dumps([{"name": "Bash", "type": "static", "text": "Stun."}])
    (tmp_path / "list.csv").write_text(text_of([header, row]))
    with pytest.raises(BadInput, match=r"CLUB.*not modelled"):
        load("anachronism", tmp_path / "list.csv")


def test_added_cards_are_played_or_said_not_to_be():
    cards = {"cards": FILES["anachronism"], "seed": 1, "games": 300}
    assert "Sling" in set(study("anachronism", **cards).table("players").card_1)
    idle = "cards.hill_raider.supports.1=Sica"
    assert "in no deck: Sling" in " ".join(study("anachronism", **cards, set=idle).summary().split())
    players = study("anachronism", **cards, set=[idle, "duel.decks=random"]).table("players")
    assert "Sling" in set(players.card_1) and (players.filter(like="card_").nunique(axis=1) == 4).all()

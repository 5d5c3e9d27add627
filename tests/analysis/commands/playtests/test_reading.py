"""Three games in many layouts, and what is skipped and why."""

import json
from pathlib import Path

import pytest

from analysis.commands.playtests.reading import read_log
from analysis.commands.playtests.typed import Cards, score_of
from simcore.anachrony.rulebook import load_rules
from simcore.config.workbooks import workbook_bytes
from simcore.errors import BadInput

# Name, seat, Path, Leader, score and share of the win. The last game is a tie that nobody settled.
GAMES = [
    [("A", 1, "Harmony", "Zaida", 61, 1), ("B", 2, "Progress", "Valerian", 48, 0)],
    [
        ("B", 1, "Salvation", "Amena", 50, 0),
        ("C", 2, "Dominance", "Wolfe", 66, 1),
        ("A", 3, "Harmony", "Haulani", 39, 0),
    ],
    [("C", 1, "Progress", "Cornella", 55, 0.5), ("A", 2, "Dominance", "Samira", 55, 0.5)],
]
HEADER = "Game,Player,Seat,Path,Leader,Score\n"
GOOD = "9,A,1,Harmony,Zaida,61\n9,B,2,Progress,Valerian,48\n"


def lines(line, between=""):
    """`line` takes a game's number and a player's fields."""
    blocks = ("".join(line(number, *one) + "\n" for one in game) for number, game in enumerate(GAMES, 1))
    return between.join(blocks)


def wide(cells):
    return "".join(",".join(cells(*one) for one in game) + "\n" for game in GAMES)


def by_path():
    rows = []
    for game in GAMES:
        cells = {path: f"{score},{name},{seat},{leader}" for name, seat, path, leader, score, _ in game}
        rows.append(",".join(cells.get(path, "-,,,") for path in PATHS))
    return (
        ",".join(f"{path},{path} player,{path} seat,{path} leader" for path in PATHS) + "\n" + "\n".join(rows)
    )


def bgstats(*more, **export):
    def play(game):
        scores = [
            {
                "playerRefId": "ABC".index(name),
                "score": f"{score - 12}+3*4",
                "winner": win > 0,
                "seatOrder": seat % len(game) + 1,  # the order round the table begins elsewhere
                "startPlayer": seat == 1,
                "role": f"Path of {path}\N{FULLWIDTH SOLIDUS}{leader}",
            }
            for name, seat, path, leader, score, win in game
        ]
        return {"gameRefId": 7, "playerScores": scores}

    titles = {8: "Other", 9: "Anachrony: Fractures of Time", 10: "Anachrony: Exosuit Miniatures Set"}
    games = [{"id": 7, "name": "Mine", "bggId": 185343}] + [{"id": k, "name": v} for k, v in titles.items()]
    plays = [*map(play, GAMES), *(play(GAMES[0]) | changes for changes in more)]
    people = [{"id": at, "name": name} for at, name in enumerate("ABC")]
    return json.dumps(export | {"players": people, "games": games, "plays": plays}, ensure_ascii=False)


def bgg_play(game, attributes="", item='name="Anachrony" objectid="185343"'):
    players = "".join(
        f'<player name="{name}" startposition="{seat}" color="{leader}" score="{vp}" win="{int(win > 0)}"/>'
        for name, seat, _, leader, vp, win in game
    )
    return f"<play {attributes}><item {item}/><players>{players}</players></play>\n"


def bgg(*more, total=3):
    return (
        f'<?xml version="1.0"?>\n<plays total="{total}">\n{"".join([*map(bgg_play, GAMES), *more])}</plays>'
    )


PATHS = ("Harmony", "Dominance", "Progress", "Salvation")
PLAIN = HEADER + lines(lambda *cells: ",".join(map(str, cells[:-1])))
LAYOUTS = {
    "plain": PLAIN,
    "european": "\ufeffTests;;;;\n;;;;\nPartie;Spieler;Turn order;Leader;Final VP\n"
    + lines(
        lambda game, name, seat, _, leader, score, win: f"{game};{name};{seat},0;{leader.upper()};{score},00"
    ),
    "merged cells": HEADER
    + lines(
        lambda g, name, seat, path, leader, vp, _: (
            f"{g if seat == 1 else ''},{name},{seat},{path[:3]},{leader},{vp}"
        )
    ),
    "sorted by person": HEADER + "\n".join(sorted(PLAIN.splitlines()[1:], key=lambda line: line[2])),
    "by date": "Date,Name,Seat,Faction,VP\n"
    + lines(lambda g, name, seat, path, leader, vp, _: f"1/{g}/30,{name},P{seat},{path} ({leader}),{vp} VP"),
    "numbered anew each day": "Day,"
    + HEADER
    + lines(lambda g, *cells: f"{g},1," + ",".join(map(str, cells[:-1]))),
    "parted by empty rows": HEADER[5:] + lines(lambda _, *cells: ",".join(map(str, cells[:-1])), "\n"),
    "parted by seats": HEADER[5:] + lines(lambda _, *cells: ",".join(map(str, cells[:-1]))),
    "a row for each game": ",".join(f"Seat {k},Seat {k} Leader,Seat {k} score" for k in (1, 2, 3))
    + "\n"
    + wide(lambda name, _, path, leader, score, win: f"{name},{leader},{score}"),
    "numbered columns": ",".join(f"Player {k},Seat {k},P{k} Leader,Score_{k}" for k in (1, 2, 3))
    + "\n"
    + wide(lambda name, seat, _, leader, score, win: f"{name},{seat},{leader},{score}"),
    "repeated columns": ",".join(["Player,Seat,Leader,Score"] * 3)
    + "\n"
    + wide(lambda name, seat, _, leader, score, win: f"{name},{seat},{leader},{score}"),
    "a column for each Path": by_path(),
    "xlsx": workbook_bytes(
        "Log", [[int(c) if c.isdigit() else c for c in row.split(",")] for row in PLAIN.split()], [1]
    ),
    "BG Stats": bgstats(),
    "BG Stats of 3 MB": bgstats(notes="x" * 3_000_000 + "é"),
    "BoardGameGeek": bgg(),
    "BoardGameGeek in UTF-16": bgg().encode("utf-16"),
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, sets=(), **options):
        Path("log").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_log(["log"], load_rules(sets=sets), **options)

    return read


def plain(log):
    names = Cards(load_rules()).names
    return sorted(
        sorted(
            (
                name,
                place.seat + 1,
                names["path"][place.path],
                names["leader"][place.leader].split()[-1],
                vp,
                win,
            )
            for name, place, vp, win in game.players
        )
        for game in log.games
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_games(layout, read):
    log = read(LAYOUTS[layout])
    assert plain(log) == sorted(map(sorted, GAMES))
    assert (log.skipped, log.notes) == ([], [])


@pytest.mark.parametrize(
    ("text", "score"),
    [
        *[("44", 44), ("44,5", 44.5), ("=31 + 9", 40), ("50-3", 47), ("2*3+40", 46), ("-2", -2), ("4+-1", 3)],
        *[("1.234", None), ("9**9**9", None), ("__import__('os')", None), ("3-4-25", None), ("nan", None)],
    ],
)
def test_a_score_is_a_number_or_a_sum(text, score):
    assert score_of(text) == score


@pytest.mark.parametrize(
    ("rows", "where", "why"),
    [
        ("1,A,1,Harmny,,50\n1,B,2,,,40", "row 2", "did you mean Harmony?"),
        ("1,A,1,,,50\n1,B,2,,Ilse,40", "row 3", "a new Leader needs --rules"),
        ("1,A,1,Harmony,Wolfe,50\n1,B,2,,,40", "row 2", "cannot have Harmony and Captain Wolfe"),
        ("1,A,1,Harmony,,50\n1,B,2,,Zaida,40", "row 2 (game 1)", "two players have Harmony"),
        ("1,A,1,Unity,,50\n1,B,2,,,40", "row 2", "expansion"),
        ("1,A,1,Harmony,,50", "row 2 (game 1)", "only one player"),
        ("1,A,,,,50\n1,Chronossus,,,,40", "row 2 (game 1)", "not against the Chronobot"),
        ("1,A,2,,,50\n1,B,3,,,40", "row 2 (game 1)", "a player seems to be missing"),
        ("1,A,,,,50\n1,B,,,,40\n1,A,,,,51\n1,B,,,,41", "row 2 (game 1)", "two games"),
        ("".join(f"1,{name},,,,50\n" for name in "ABCDE"), "row 2 (game 1)", "5 players"),
        ("1,A,1,,,\n1,B,2,,,", "row 2 (game 1)", "neither scores nor a winner"),
        ("1,A,1,,,50\n1,B,2,,,#REF!", "row 3", '"#REF!" is not a score'),
        ("1,A,1,,,50\n1,B,2,,,470", "row 3", "too far from the others"),
    ],
)
def test_a_game_that_cannot_be_used_is_told_with_its_row(rows, where, why, read):
    log = read(f"{HEADER}{rows.strip()}\n{GOOD}")
    (skip,) = log.skipped
    assert (len(log.games), skip.where, skip.what) == (1, where, "the game")
    assert why in skip.why


def test_a_row_without_its_game_is_given_to_neither_neighbour(read):
    log = read("Game,Score\n1,50\n1,51\n,52\n2,53\n2,54\n3,55\n3,56")
    assert [game.where for game in log.games] == ["row 7 (game 3)"]
    assert ["row 4 has no Game" in skip.why for skip in log.skipped] == [True, True]


@pytest.mark.parametrize(
    ("column", "cells"),
    [
        ("Winner", "x|"),
        ("Won", "TRUE|FALSE"),
        ("Result", "W|L"),
        ("Winner", "|A"),
        ("Winner", "harmony|"),
        ("Place", "1st|2nd"),
    ],
)
@pytest.mark.parametrize("score", ["", "50"])
def test_a_mark_gives_the_winner_without_scores_and_settles_a_tie(column, cells, score, read):
    first, second = cells.split("|")
    log = read(f"Game,Player,Path,Score,{column}\n1,A,Harmony,{score},{first}\n1,B,Progress,{score},{second}")
    assert [player.win for player in log.games[0].players] == [1, 0]
    assert log.games[0].has_scores == bool(score)


def test_what_is_doubtful_is_left_out_and_the_rest_counts(read):
    log = read(
        "Game,Seat,Score,Winner,Condition,Leadr\n1,1,50,,B\n1,1,40,\n2,,50,maybe\n2,,40\n3,,50,x\n3,,?\n4,,50\n4,,40,x"
    )
    assert [[player.win for player in game.players] for game in log.games] == [[1, 0]] * 3
    assert {(skip.where, skip.what) for skip in log.skipped} == {
        ("log", 'the columns "Leadr" (did you mean leader?)'),
        ("row 2", "a condition"),
        ("row 2 (game 1)", "the seats"),
        ("row 4", "the winner's mark"),
        ("row 7", "the scores"),
        ("row 9", "the game"),  # the marked winner has the lower score
    }


def test_paths_that_are_logged_for_winners_alone_are_left_out(read):
    winners, mine = (
        read(f"Game,Path,Score\n1,Harmony,{vp}\n1,,40\n2,Progress,{vp}\n2,,40") for vp in (50, 30)
    )
    assert {player.place.path for game in winners.games for player in game.players} == {None}
    assert [skip.what for skip in winners.skipped] == ["the Paths"] * 2
    assert [game.players[0].place.path for game in mine.games] == [0, 2]


def test_the_last_path_and_seat_follow_from_the_others(read):
    (game,) = read("Game,Seat,Path,Score\n1,4,H,50\n1,1,D,51\n1,,,52\n1,3,S,53").games
    assert game.players[2].place[:2] == (1, 2)


def test_the_number_of_a_column_is_no_seat(read):
    log = read("Score 1,Score 2\n50,40")
    assert [player.place.seat for player in log.games[0].players] == [None, None]
    assert "Seat 1 Path" in log.skipped[0].why


def test_a_new_leader_and_a_condition_are_known_by_the_rules(read):
    sets = {"leaders.ilse.name": "Ilse of Harmony", "leaders.ilse.path": "progress"}
    log = read("Game,Role,Score\n1,Ilse of Harmony,30\n1,red: masters of time,40\n1,,50", sets)
    rulebook = load_rules(sets=sets)
    assert [player.place[1:] for player in log.games[0].players[:2]] == [
        (2, rulebook.find_leader("ilse"), None),
        (3, None, rulebook.condition_names.index("Masters of Time")),
    ]
    kept_out = read(PLAIN, {"leaders.zaida.deal": "never"})
    assert [skip.why for skip in kept_out.skipped] == ["the rules keep Matriarch Zaida out of the game"]


def test_the_chronobot_comes_second_in_a_solo_game(read):
    (game,) = read(f"{HEADER}1,Chronobot,1,,,70\n1,A,2,Harmony,,60").games
    assert game.solo
    assert [(player.score, player.win) for player in game.players] == [(60, 0), (70, 1)]


def test_bg_stats_plays_that_do_not_count(read):
    export = bgstats(
        {"ignored": True},
        {"expansionPlays": [{"gameRefId": 9}]},
        {"playerScores": []},
        {"gameRefId": 8},
        {"expansionPlays": [{"gameRefId": 10}], "uuid": "a"},
        {"uuid": "a"},
        {"playerScores": [{"score": None, "winner": True, "role": "Red"}, {"score": "", "seatOrder": 0}]},
    )
    log = read(export)
    assert [game.where for game in log.games] == [f"play {number}" for number in (1, 2, 3, 8, 10)]
    why = {skip.where: skip.why for skip in log.skipped}
    words = {"play 4": "ignored", "play 5": "Fractures", "play 6": "no players", "play 9": "twice"}
    words |= {"play 10": '"Red" names no Path', "log": "other games"}
    assert why.keys() == words.keys()
    assert all(words[where] in why[where] for where in why)
    assert len(read(export, keep_expansions=True).games) == 6


def test_bgg_plays_that_do_not_count(read):
    game, expansion = GAMES[0], 'name="Anachrony: Fractures of Time" objectid="1"'
    log = read(
        bgg(
            bgg_play(game, 'incomplete="1"'),
            bgg_play(game, 'nowinstats="1"'),
            '<play><item objectid="185343"/></play>\n',
            bgg_play(game, 'date="2030-01-02"'),
            bgg_play(game, 'date="2030-01-02"', expansion),
            bgg_play(game, item='name="Other" objectid="2"'),
            total=150,
        )
    )
    assert len(log.games) == 3
    words = ["other games", "incomplete", "win statistics", "no players", "Fractures", "expansion's entry"]
    assert all(word in skip.why for word, skip in zip(words, log.skipped, strict=True))
    assert log.skipped[1].where == "line 6"
    assert "9 of 150 plays" in log.notes[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty"),
        ("a,b\n1,2", "a sheet needs a header"),
        ("Game,Scoer\n1,2", 'the unknown columns are "Scoer" (did you mean score?)'),
        (HEADER, "no rows"),
        ("Player,Score\n" + "A,50\n" * 8, "add a column Game"),
        ("Game,Score,Points\n1,2,3", 'columns B ("Score") and C ("Points") mean the same'),
        ("Game,Score\n1,50,5\n1,40", "row 2: more cells than the header"),
        ("Game,Score\n1,50", "no game can be used, of 1; row 2 (game 1): only one player"),
        (bgstats()[:-9], "line 1: this is not whole JSON"),
        ("[" * 100_000, "JSON"),
        ('{"games": [], "plays": 3}', '"plays" is not a list'),
        ('{"games": [], "plays": []}', "no game of Anachrony"),
        (bgg()[:-9], "this is not whole XML"),
        ("<errors><error/></errors>", "not BoardGameGeek's plays"),
        ('<!DOCTYPE plays [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><plays>&b;</plays>', "DOCTYPE"),
    ],
    ids=lambda value: value[:30],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(content, words, read):
    with pytest.raises(BadInput) as caught:
        read(content)
    assert str(caught.value).startswith("log")
    assert words in str(caught.value)

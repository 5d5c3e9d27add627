"""Games at the table, from the form to the sheet for `playtests`, and stepping through stored ones."""

import html
import io
import json
import re
import shlex
import shutil
import threading
import time

import pandas as pd
import pytest

import anasim
from analysis.commands.playtests.reading import read_log
from analysis.commands.replay import advice
from analysis.commands.replay.review import COLUMNS
from analysis.lab.table import reviews
from analysis.lab.table.games import Games
from simcore.anachrony.rulebook import load_rules
from tests.analysis.lab.table.pages import SHORT, Page, act, begin, look, saved

AWKWARD = '=1+1 <b>x</b> "é"'


@pytest.fixture
def short(lab):
    return lab.variants.create("Short", SHORT + "[leaders.zaida]\nname = '<b>x</b>'\n")


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr(advice, "DECISIONS", 20_000)


def finish(client, lab, number=1):
    while not saved(lab, number)["endings"]:
        live = lab.service(Games).open(number).history.live()
        assert act(client, lab, number=number, move=live.name(live.legal()[0])).status_code == 303


def commands(page):
    found = re.findall("<code>anasim (.*?)</code>", page.source)
    return [html.unescape(line) for line in found]


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "The Bot"}, "name"),
        ({"seed": "soon"}, "seed"),
        ({"seat": "3"}, "seat"),
        ({"boards": "c"}, "boards"),
        ({"leader": "harmony.wolfe"}, "leader"),
        ({"variant": "Gone"}, "variant"),
        ({"rival1": "mine.py"}, "rival1"),
        ({"rival2": "chronobot"}, "rival1"),
    ],
)
def test_a_mistake_is_told_beside_its_field(client, lab, typed, field):
    answer = begin(client, **{"name": "Typed"} | typed)
    assert answer.status_code == 422
    assert [name for name in Page(answer.text).ids if name.endswith("-mistake")] == [f"{field}-mistake"]
    assert field == "name" or 'value="Typed"' in answer.text
    assert not lab.folder.find("games/*")


def test_a_stale_tab_plays_nothing_even_after_an_undo(client, lab):
    begin(client)
    stale = {"turn": look(client).turn, "move": "power 3"}
    assert client.post("/table/games/1/click", data=stale).status_code == 303
    for undone in (False, True):
        before = saved(lab)
        for action in ("click", "undo", "advice"):
            answer = client.post(f"/table/games/1/{action}", data=stale)
            assert (answer.status_code, saved(lab)) == (409, before)
            assert "The game had moved on" in answer.text
        if not undone:
            act(client, lab, "undo")
    assert (saved(lab)["moves"], saved(lab)["undos"]) == ([], 1)
    assert act(client, lab, move="pass").status_code == 400


def test_a_move_that_cannot_be_saved_is_not_made(client, lab, monkeypatch):
    begin(client)
    before = look(client).buttons
    with monkeypatch.context() as patch:
        patch.setattr("simcore.files.os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "Disk full")))
        assert "Disk full" in act(client, lab, move="power 3").text
    assert look(client).buttons == before


def test_the_page_is_the_same_whatever_a_rival_chose_in_secret(client, lab):
    begin(client, seat="2", leader="harmony.zaida")
    act(client, lab, move="power 3")
    game, pages = saved(lab), set()
    assert game["moves"][-1].startswith("warp")
    for choice in ("warp nothing", "warp gold, water"):
        lab.folder.write({"games/1.json": json.dumps(game | {"moves": [*game["moves"][:-1], choice]})})
        pages.add(look(client).source)
    assert len(pages) == 1
    assert client.get("/table/games/1/steps?at=2").status_code == 303


def test_advice_comes_on_request_is_counted_once_and_can_be_played(client, lab):
    begin(client)
    legal = {value for _, value in look(client).buttons.values()}
    assert "advice" not in look(client).ids
    act(client, lab, "advice")
    act(client, lab, "advice")
    page = look(client)
    assert {value for key, (_, value) in page.buttons.items() if key.startswith("advised")} == legal
    best = page.buttons["advised-1"][1]
    assert re.findall(r'class="thing lit option best" name="move" value="(.*?)"', page.source) == [best]
    act(client, lab, move=best)
    assert "advice" not in look(client).ids
    assert (saved(lab)["moves"][0], saved(lab)["advised"]) == (best, 1)


def test_playtests_reads_each_finished_game_once_and_under_its_own_rules(client, lab, short, command):
    begin(client, variant=short, name=AWKWARD, leader="harmony.zaida", rival2="standard")
    begin(client, variant=short, rival1="chronobot", seat="")
    begin(client, variant=short, boards="b")
    begin(client, variant=lab.variants.create("Other", SHORT + "[anomaly]\nvp = -1\n"))
    for number in range(1, 5):
        finish(client, lab, number)
    act(client, lab, "undo")
    (sheet,) = lab.folder.find("playtests/short-side-a-*.csv")
    rulebook = lab.variants.rulebook(short)
    assert [game.solo for game in read_log([sheet], rulebook).games] == [True]
    finish(client, lab)
    assert len(lab.folder.find("playtests/*.csv")) == 3

    log = read_log([sheet], rulebook)
    assert (len(log.games), log.skipped) == (2, [])
    assert any("The computer played 2 of the 5 seats" in note for note in log.notes)
    players, endings = log.games[0].players, saved(lab)["endings"]
    assert [player.name for player in players] == [AWKWARD, "standard (computer)", "standard (computer 2)"]
    assert [(one.score, one.win > 0) for one in players] == [
        (end["score"], end["rank"] == 1) for end in endings
    ]
    assert players[0].place[:3] == (0, 0, rulebook.find_leader("zaida"))
    assert "'=1+1" in sheet.read_text(encoding="utf-8")

    page = look(client)
    assert f"log={sheet.name}" in page.source
    assert "variant=Short" in page.source
    assert AWKWARD in page.text
    assert "<b>x</b>" not in page.source + client.get("/table/").text
    playtests, replay = commands(page)
    words = shlex.split(playtests)
    assert words[:3] == ["playtests", sheet.as_posix(), "--rules"]
    assert load_rules(words[3:]) == rulebook
    assert commands(look(client, 3))[0].endswith("--boards b")
    status, told, _ = command(f"{replay} --json")
    assert status == 0
    assert [one["score"]["score"] for one in json.loads(told)["final"]["players"]] == [
        e["score"] for e in endings
    ]


def test_a_deleted_game_leaves_the_list_and_its_sheet_and_can_be_brought_back(client, lab, short):
    begin(client, variant=short)
    finish(client, lab)
    (sheet,), game = lab.folder.find("playtests/*.csv"), saved(lab)
    rows = sheet.read_bytes()
    lab.folder.write({"games/2.json": "{"})
    assert [client.post(f"/table/games/{one}/delete").status_code for one in (1, 2, 1)] == [303, 303, 400]
    assert not sheet.exists()
    assert begin(client).location == "/table/games/3"
    buttons = {name for name in Page(client.get("/table/").text).ids if name[-1].isdigit() and "-" in name}
    assert buttons == {"delete-3", "restore-2", "restore-1"}
    client.post("/table/games/1/restore")
    assert (saved(lab), sheet.read_bytes()) == (game, rows)
    lab.folder.write({"games/2.json": "another"})
    assert client.post("/table/games/2/restore").status_code == 400
    assert lab.folder.place("games/2.json").read_text() == "another"


def test_a_game_keeps_its_rules_when_the_variant_changes(client, lab, short):
    begin(client, variant=short)
    lab.folder.write({"variants/Short.toml": "[anomaly]\nvp = -9\n"})
    finish(client, lab)
    assert saved(lab)["era"] == 2
    assert "log=" not in look(client).source
    client.post("/table/games/1/rules")
    assert "variant=As+in+game+1" in look(client).source


def test_the_review_runs_once_is_kept_and_leads_to_its_positions(client, lab, short, monkeypatch):
    calls, go_on = [], threading.Event()

    def review(match, number, moves, seat, progress):
        calls.append((list(moves), seat))
        go_on.wait(60)
        progress(1, 2)
        rows = [
            (0, 1, "power 0", "power 3", 0.2, 0.5, 0.3, 0.25, 0.35),
            (0, 1, "power 0", "power 1", 0.2, 0.21, 0.01, -0.02, 0.04),
        ]
        return pd.DataFrame(rows, columns=COLUMNS)

    monkeypatch.setattr(reviews, "review", review)
    begin(client, variant=short)
    finish(client, lab)
    assert "data-poll" in look(client).source
    assert "<progress" in client.get("/table/games/1/review").text
    go_on.set()
    for _ in range(6000):
        if "data-poll" not in (found := client.get("/table/games/1/review").text):
            break
        time.sleep(0.01)
    assert calls == [(saved(lab)["moves"], 0)]
    assert len(saved(lab)["review"]) == 2
    sure, lucky = found.split("<tr>")[2:]
    assert "30.0 (25.0 to 35.0)" in Page(sure).text
    assert ("may be luck" in sure, "may be luck" in lucky) == (False, True)
    assert (
        "Played next: No Exosuit"
        in Page(client.get(html.unescape(re.search('href="(.*?)"', sure)[1])).text).text
    )
    act(client, lab, "undo")
    assert saved(lab)["review"] is None


def test_an_undo_or_the_labs_end_stops_the_review(client, lab, short, monkeypatch):
    begun, stopped = threading.Semaphore(0), threading.Semaphore(0)

    def endless(match, number, moves, seat, progress):
        begun.release()
        try:
            for _ in range(12_000):
                progress(0, 1)
                time.sleep(0.01)
        finally:
            stopped.release()

    monkeypatch.setattr(reviews, "review", endless)
    begin(client, variant=short)
    for stop in (lambda: act(client, lab, "undo"), lab.close):
        finish(client, lab)
        client.get("/table/games/1/review")
        assert begun.acquire(timeout=60)
        stop()
        assert stopped.acquire(timeout=60)


def test_a_damaged_or_newer_game_takes_no_page_down(client, lab):
    begin(client)
    lab.folder.write({"games/2.json": "{", "games/3.json": '{"format": 2}', "runs/x/run.json": "[]"})
    home = Page(client.get("/table/").text).text
    for expected in ("Go on in Era 1", "not valid JSON", "upgrade anasim", "no format number"):
        assert expected in home
    assert [client.get(f"/table/games/{number}").status_code for number in range(1, 5)] == [
        200,
        400,
        400,
        400,
    ]
    assert begin(client).location == "/table/games/4"


def test_any_game_of_a_run_in_the_folder_is_stepped_through(client, lab, short, command):
    out = lab.folder.root / "questions" / "1" / "a run"
    anasim.run(3, players=2, seed=1, strategy="cautious", rules=lab.variants.files(short), out=out, jobs=1)
    assert "questions/1/a run: games 0 to 2" in client.get("/table/").text
    told = anasim.replay(out, 2)

    def step(**more):
        return client.get("/table/run", query_string={"place": "questions/1/a run", "game": 2} | more)

    first, last = Page(step(advice=1).text), Page(step(at=len(told.moves())).text)
    assert "advice" in first.ids
    assert not first.buttons
    assert "Total {} {}".format(*(score["score"] for score in told.scores)) in last.text
    assert command(commands(last)[0])[1] == told.text()
    shutil.copytree(out, "outside")
    for wrong in ({"game": 3}, {"at": len(told.moves()) + 1}, {"place": "../outside"}, {"place": "variants"}):
        assert step(**wrong).status_code == 400


def test_code_stored_with_a_run_is_never_run(client, lab, short):
    out = lab.folder.root / "run"
    anasim.run(1, players=2, seed=1, strategy="random", rules=lab.variants.files(short), out=out, jobs=1)
    info = json.loads((out / "run.json").read_bytes())
    info["strategies"][0]["spec"] |= {"source": "open('ran', 'w')", "file": "mine.py"}
    for version, status in ((2, 200), (1, 400)):
        (out / "run.json").write_text(json.dumps(info | {"format": version}))
        assert client.get("/table/run?place=run").status_code == status
    assert not (lab.folder.root.parent / "ran").exists()


def test_a_replays_json_is_brought_in_but_is_no_playtest(client, lab, short):
    run = anasim.run(1, players=3, seed=1, strategy="random", rules=lab.variants.files(short), jobs=1)
    told = anasim.replay(run, 0)

    def upload(text):
        return client.post("/table/upload", data={"file": (io.BytesIO(text.encode()), "<b>x.json")})

    assert "file-mistake" in upload(told.json().replace('"seed": 1', '"seed": 2')).text
    page = client.get(upload(told.json()).location).text
    assert f"Game 1: &lt;b&gt;x.json, decision 1 of {len(told.moves())}" in page
    assert act(client, lab, "undo").status_code == 400
    assert not lab.folder.find("playtests/*")

"""From the form to a stored question and its command."""

import io
import re
from html import unescape

import pytest

import cli
from analysis.lab.opened import Lab
from analysis.lab.questions.asks import ASKS, rough_time
from analysis.lab.questions.stored import Question, Questions
from tests import ROOT

pytestmark = pytest.mark.usefixtures("unstarted")
LOG = (ROOT / "examples" / "playtests.csv").read_bytes()
NEW_LEADER = '[leaders.ilse]\nname = "<b>x</b> \\"Élan\\""\npath = "progress"\n'


def chosen(page, field):
    options = re.search(rf'<select[^>]* name="{field}".*?</select>', page, re.DOTALL)[0]
    return re.search(r'value="([^"]*)" selected', options)[1]


@pytest.mark.parametrize(
    ("command", "fields", "words"),
    [
        ("why", {"subject": "seat 2", "effort": "usual"}, "seats.2 --players 4 --games 20000"),
        ("price", {"subject": "zaida", "players": "3"}, "zaida --vary cost.water --players 3 --games 3000"),
        (
            "balance",
            {"even": ["paths", "seats"], "allow": "cards", "players": "2,3,4", "tolerance": "1,5"},
            "--even paths,seats --allow cards --players 2,3,4 --tolerance 1.5 --games 400000",
        ),
        ("risk", {"players": "2,3,4", "games": "1k"}, "--games 1000"),
        ("full-report", {"players": "2", "scheduler": "x", "rules": "x"}, "--games 20000"),
    ],
)
def test_the_command_is_what_was_filled_in(ask, command, fields, words):
    question = ask(command, seed="7", boards="b", **fields)
    assert question.command_line == f"anasim {command} {words} --strategy random --boards b --seed 7"
    cli.anasim.commands[command].make_context(command, question.words_to_run()[1:])


def test_a_fresh_seed_is_fixed_at_the_start(ask):
    seeds = {ask("risk").record.options["seed"] for _ in range(3)}
    assert len(seeds) > 1 and all(map(str.isdigit, seeds))


@pytest.mark.parametrize("subject", ["ilse", "leaders.ilse", "élan"])
def test_a_link_fills_in_the_form_from_the_variants_own_cards(client, lab, subject):
    lab.variants.create("=1+1", NEW_LEADER)
    page = client.get(
        "/questions/", query_string={"variant": "=1+1", "ask": "price", "subject": subject}
    ).text
    assert [chosen(page, field) for field in ("variant", "subject", "strategy")] == [
        "=1+1",
        "leaders.ilse",
        "expert",
    ]
    assert "<b>x</b>" not in page and '<b>x</b> "Élan"' in unescape(page)
    assert 'value="start.water"' in page and 'value="paths.harmony"' not in page


@pytest.mark.parametrize("command", ASKS)
def test_each_form_opens_and_writes_nothing(client, lab, command):
    assert "mistake" not in client.get(f"/questions/?ask={command}").text
    assert lab.folder.find("*") == []


@pytest.mark.parametrize(
    ("fields", "field", "words"),
    [
        ({"ask": "why"}, "subject", "Choose what to ask about"),
        ({"ask": "why", "subject": "--help"}, "subject", "Unknown Path"),
        ({"ask": "why", "subject": "seat 4", "players": "2"}, "subject", "has no Seat 4"),
        ({"ask": "price", "subject": "harmony"}, "subject", "has no price"),
        ({"ask": "price", "subject": "101", "vary": "--out"}, "vary", "Choose vp or cost"),
        ({"ask": "balance", "even": "paths"}, "allow", "Tick at least one"),
        ({"ask": "balance", "even": "paths", "allow": "start", "games": "999"}, "games", "from 1,000"),
        ({"ask": "balance", "even": "paths", "allow": "start", "edits": "0"}, "edits", "from 1 to 50"),
        ({"ask": "risk", "strategy": "mine.py"}, "strategy", 'not "mine.py"'),
        ({"ask": "risk", "strategy": "chronobot"}, "strategy", 'not "chronobot"'),
        ({"ask": "risk", "players": "5"}, "players", 'not "5"'),
        ({"ask": "risk", "seed": "-1"}, "seed", "whole number"),
        ({"ask": "risk", "variant": "../other"}, "variant", "no variant called"),
        ({"ask": "why", "subject": "zaida", "variant": "broken"}, "variant", "broken.toml"),
        ({"ask": "playtests"}, "log", "Choose a file"),
        ({"ask": "playtests", "log": "../variants/broken.toml"}, "log", "no sheet called"),
        ({"ask": "playtests", "file": (b"print(1)", "mine.py")}, "log", "must be a .csv"),
        ({"ask": "playtests", "file": (b" ", "<b>.csv")}, "log", '"<b>.csv": the file is empty'),
    ],
)
def test_a_mistake_is_told_beside_its_field_and_nothing_is_kept(client, lab, fields, field, words):
    lab.variants.create("broken", "anomaly.vp = ")
    upload = {"file": (io.BytesIO(fields["file"][0]), fields["file"][1])} if "file" in fields else {}
    response = client.post("/questions/", data=fields | upload)
    told = dict(re.findall(r'id="(\w+)-mistake">([^<]*)', response.text))
    assert (response.status_code, list(told)) == (422, [field])
    assert words in unescape(told[field])
    assert lab.folder.find("questions/*") == []


def test_a_question_keeps_its_own_rules_and_log(ask, client, lab):
    lab.variants.create("Harsh", "anomaly.vp = -9")
    lab.folder.write({"playtests/Harsh one.csv": LOG})
    form = client.get("/questions/?ask=playtests&variant=Harsh&log=Harsh+one.csv").text
    assert re.search(r'value="Harsh one.csv"[^>]* checked', form)
    sheet = ask("playtests", variant="Harsh", log="Harsh one.csv")
    upload = ask("playtests", file=(io.BytesIO(LOG), "../-Our games.TXT"))

    def told():
        return re.findall(r'class="since">\((.*?)\)', client.get("/questions/").text)

    lab.folder.write({"variants/Harsh.toml": "# the same\nanomaly.vp = -9", "playtests/Harsh one.csv": ""})
    assert told() == []
    lab.folder.write({"variants/Harsh.toml": "anomaly.vp = -1"})
    assert told() == ["changed since"]
    lab.variants.files("Harsh")[0].unlink()
    assert told() == ["renamed or deleted since"]

    sheet, upload = (Questions(lab.folder).named(each.name) for each in (sheet, upload))
    assert sheet.rulebook.changes() == [("anomaly.vp", -3, -9)]
    for question, name in ((sheet, "log.csv"), (upload, "log.txt")):
        assert question.words()[1] == str(question.path / name)
        assert (question.path / name).read_bytes() == LOG


def test_a_path_is_never_taken_for_an_option(ask, lab):
    name = ask("playtests", file=(io.BytesIO(LOG), "a.csv")).name
    lab.close()
    lab.folder.root.rename("-lab")
    words = Question(Lab("-lab").folder, name).words_to_run()
    [file] = cli.anasim.commands["playtests"].make_context("playtests", words[1:]).params["file"]
    assert file.endswith("log.csv")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(1, "10 seconds"), (58, "1 minute"), (430, "7 minutes"), (1400, "25 minutes"), (7000, "2 hours")],
)
def test_times_are_round(seconds, words):
    assert rough_time(seconds) == words

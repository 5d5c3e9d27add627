"""Earlier questions: their list, their files, and their edits on the bench."""

import ast
import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from analysis.commands.balance import search
from analysis.commands.patching import levers
from analysis.commands.patching.levers import patch_text
from analysis.lab.questions.state import State, write_state
from analysis.lab.questions.stored import Question
from analysis.lab.questions.wording import for_the_page
from simcore.anachrony.rulebook import load_rules
from simcore.errors import BadInput
from tests import ROOT

pytestmark = pytest.mark.usefixtures("unstarted")
EXAMPLES = ROOT / "examples"
BALANCE = {"even": "paths", "allow": "start"}


def to_bench(client, lab, question, offer=0):
    address = urlsplit(client.post(f"/questions/{question.name}/bench", data={"offer": offer}).location)
    assert address.path == "/bench/changes"
    return lab.variants.rulebook(parse_qs(address.query)["variant"][0])


def pretend_answered(question, files):
    question.write({f"answer/{name}": text.encode() for name, text in files.items()})
    write_state(question.path, State(ending="answered"))


def test_a_real_patch_goes_to_the_bench(ask, answer, client, lab, monkeypatch):
    monkeypatch.setattr(search, "SURVEY_PATCHES", 20)
    monkeypatch.setitem(levers.SETS, "start", {"paths.progress.start.breakthroughs": 1})
    lab.variants.create("Rich", "paths.progress.start.breakthroughs = 9\nanomaly.vp = -4")
    question = ask(
        "balance", variant="Rich", players="2", games="6k", strategy="novice", edits="1", seed="1", **BALANCE
    )
    state = answer(question)
    assert state.stages[0] == "Measuring the game as it is" and state.stages[-1] == "Drawing the page"
    assert (state.done, state.total) == (100, 100)
    assert "Without a patch, Progress wins" in client.get("/questions/").text
    assert "<li>Progress starts with" in client.get(f"/questions/{question.name}/").text
    made = to_bench(client, lab, question)
    assert made == load_rules([*lab.variants.files("Rich"), question.place("answer/patch.toml")])
    assert made.get("anomaly.vp") == -4 and made.get("paths.progress.start.breakthroughs") < 9


@pytest.mark.parametrize("base", ["new-components", "first-edition"])
def test_the_variant_has_the_questions_rules_and_the_patch(ask, client, lab, write, base):
    example = (EXAMPLES / f"{base}.toml").read_text("utf-8")
    file = Path(write("base.toml", f"paths.dominance.start.neutronium = 3\n{example}"))
    lab.variants.create("Base", file.read_bytes())
    question = ask("balance", variant="Base", **BALANCE)
    lab.folder.write({"variants/Base.toml": "anomaly.vp = -9"})
    small = {"paths.dominance.start.neutronium": 0}  # as printed
    large = small | {"game.seat_water.4": 9, "leaders.zaida.cost.water": 0}
    texts = [patch_text(load_rules(file), patch, []) for patch in (small, large)]
    pretend_answered(question, {"patch.toml": texts[1], "patch-1.toml": texts[0], "patch-3.toml": texts[1]})
    page = client.get(f"/questions/{question.name}/").text
    assert re.findall("<h3>(.*?)</h3>", page) == ["A patch of 3 edits, the best found", "A patch of 1 edit"]
    for offer, name in enumerate(("patch.toml", "patch-1.toml")):
        made = to_bench(client, lab, question, offer)
        assert made == load_rules([file, question.place("answer", name)])
        assert made == load_rules(file).changed((large, small)[offer])
    assert lab.variants.names() == ["Base", "Base, balanced", "Base, balanced 2"]
    assert client.post(f"/questions/{question.name}/bench", data={"offer": 2}).status_code == 400


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("why", "tables/edits.csv", "edit,set,verdict\nCosts 5,leaders.zaida.cost.water=5,about fair"),
        ("full-report", "tables/tested_edits.csv", "edit,set,verdict\nx,leaders.zaida.cost.water=5,y"),
        ("price", "price.csv", "value,verdict\n2,fair\n4,may be fair\n5,fair"),
        ("price", "price.csv", "value,verdict\n3,too strong\n5,may be fair"),
    ],
)
def test_a_fair_edit_goes_to_the_bench(ask, client, lab, command, file, text):
    lab.variants.create("Harsh", "anomaly.vp = -9")
    question = ask(command, variant="Harsh", subject="zaida")
    pretend_answered(question, {file: text})
    assert to_bench(client, lab, question) == load_rules(sets=["anomaly.vp=-9", "leaders.zaida.cost.water=5"])


def test_no_patch_is_not_offered_and_a_damaged_one_is_told(ask, client):
    question = ask("balance", **BALANCE)
    for text, words in (("format = 1", "Open the whole answer"), ("x = ", "Its edits cannot be offered")):
        pretend_answered(question, {"patch.toml": text, "report.html": ""})
        page = client.get(f"/questions/{question.name}/").text
        assert words in page and "To the bench" not in page


def test_an_answer_with_a_file_cut_short_and_another_gone_still_opens(ask, client):
    question = ask("why", subject="zaida")
    pretend_answered(question, {"tables/edits.csv": "edit,set,verdict\nCosts"})
    page = client.get(f"/questions/{question.name}/").text
    assert "Its edits cannot be offered" in page
    assert "Make it again" in page and "Open the whole answer" not in page


def test_only_the_answers_files_are_served_and_in_a_sandbox(ask, client, lab, tmp_path):
    question, other = ask("risk"), ask("risk")
    files = {"report.html": "page", "figures/a.svg": "<svg/>", "tables/a.csv": "a", "checkpoint.json": "{}"}
    pretend_answered(question, files)
    pretend_answered(other, {"report.html": "another's"})
    (tmp_path / "outside.html").write_text("private")
    (question.path / "answer" / "link.html").symlink_to(tmp_path / "outside.html")
    links = set(re.findall(r'href="([^"]*/answer/[^"]*)"', client.get("/questions/1-risk/").text))
    assert {client.get(link).text for link in links} == {"page", "<svg/>", "a"}
    for link in links:
        policy = client.get(link).headers["Content-Security-Policy"]
        assert policy.startswith("sandbox") and "default-src 'none'" in policy and "same-origin" not in policy
    for name in (
        "link.html",
        "checkpoint.json",
        "..%2F..%2F2-risk/answer/report.html",
        "..%5Cx.html",
        "b.csv",
    ):
        assert client.get(f"/questions/1-risk/answer/{name}").status_code in (400, 404)


def test_the_list_has_the_newest_first_and_outlasts_damaged_files(ask, client):
    asked = [ask("risk") for _ in range(10)]
    record = json.loads(asked[0].place("question.json").read_bytes())
    changes = [{"format": 2}, {"options": {"scheduler": "x"}}, {"log": "../x.csv"}, {"command": "run"}]
    for question, change in zip(asked, changes, strict=False):
        question.write({"question.json": json.dumps(record | change).encode()})
    asked[4].write({"question.json": b"[", "state.json": b"["})
    asked[5].write({"state.json": b"\xff"})
    page = client.get("/questions/").text
    assert re.findall(r'id="open-(\d+)', page) == [str(number) for number in range(10, 0, -1)]
    assert [page.count(words) for words in ("newer anasim", "is damaged", ">Go on<")] == [1, 4, 5]
    assert {client.get(f"/questions/{each.name}/").status_code for each in asked} == {200}


def test_a_record_cannot_name_a_strategy_file(ask, lab):
    question = ask("risk")
    question.write(
        {"question.json": question.place("question.json").read_bytes().replace(b"random", b"a.py")}
    )
    with pytest.raises(BadInput, match="no player called"):
        Question(lab.folder, question.name).words_to_run()


def test_removing_can_be_undone_and_deleting_needs_it_first(ask, client):
    question = ask("risk")

    def post(action):
        return client.post(f"/questions/{question.name}/{action}", follow_redirects=True)

    assert post("delete").status_code == 400
    assert "Removed (1)" in post("remove").text
    assert "Removed (1)" not in post("bring-back").text
    assert post("delete").status_code == 400 and question.path.exists()
    post("remove")
    assert "None yet" in post("delete").text and not question.path.exists()
    assert 'no question "1-risk"' in unescape(client.get("/questions/1-risk/").text)


def test_a_question_leads_back_to_its_variant_or_to_the_rules_as_they_were(ask, client, lab):
    lab.variants.create("Harsh", "anomaly.vp = -9")
    address, back = f"/questions/{ask('risk', variant='Harsh').name}/", 'href="/bench/?variant=Harsh">← Back'
    assert f'href="{address}?variant=Harsh"' in client.get("/questions/").text
    assert back in client.get("/questions/?variant=Harsh").text
    page = client.get(address).text
    assert back in page and "Put those on the bench" not in page
    lab.variants.delete("Harsh")
    page = client.get(address).text
    assert back not in page and f'action="{address}rules"' in page
    client.post(f"{address}rules")
    assert lab.variants.rulebook("Harsh, as asked").get("anomaly.vp") == -9


def test_an_answer_names_the_forms_fields_and_no_option(ask, client):
    question = ask("risk")
    found = [("Too few: give a larger budget.", "Widen --allow."), ("", "More --games would narrow that.")]
    write_state(question.path, State(ending="answered", found=found))
    page = client.get(f"/questions/{question.name}/").text
    assert "Tick more under “What may change”." in page and "More games would" in page
    assert "budget" not in page


@pytest.mark.parametrize(
    "module",
    "why/subject why/of_players why/fair_prices price/page price/leader_page balance/findings".split(),
)
def test_each_option_in_a_commands_advice_has_words_for_the_page(module):
    tree = ast.parse((ROOT / "analysis" / "commands" / f"{module}.py").read_text("utf-8"))
    texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    advice = [text for text in texts if re.search(" --[a-z]", text)]
    assert advice and [text for text in map(for_the_page, advice) if " --" in text] == []

"""The commands' processes: their turns, their progress, and their ends."""

import shlex
import time

import psutil
from playwright.sync_api import expect

import cli
from analysis.lab.questions import child, runner
from analysis.lab.questions.runner import Runner
from analysis.lab.questions.state import State, read_state, write_state

PATIENCE_SECONDS = 180  # only so that a fault ends the test


def wait_until(holds):
    end = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.01)


def tables_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.csv")}


def test_they_take_turns_and_end_with_the_lab(ask, client, lab, monkeypatch):
    monkeypatch.setattr(runner, "_SCRIPT", "import sys; sys.stdin.read(); sys.exit(130)")
    names = [ask("risk").name for _ in range(3)]

    def activities():
        return [lab.service(Runner).activity(name) for name in names]

    wait_until(lambda: activities()[0] == "running")
    assert activities() == ["running", "waiting", "waiting"]
    assert "data-poll" in client.get(f"/questions/{names[1]}/progress?was=waiting").text
    client.post(f"/questions/{names[1]}/stop")
    assert "data-changed" in client.get(f"/questions/{names[1]}/progress?was=waiting").text
    client.post(f"/questions/{names[0]}/stop")
    wait_until(lambda: activities() == ["", "", "running"])
    for _ in range(2):  # as by a double click
        client.post(f"/questions/{names[0]}/go-on")
    assert activities() == ["waiting", "", "running"]
    lab.close()
    assert activities() == ["", "", ""]
    assert client.get("/questions/").text.count(">Go on<") == 3


def test_a_failure_is_told_in_the_commands_words_whatever_lies_in_the_current_folder(
    ask, client, lab, write, monkeypatch
):
    for module in ("anasim", "click", "filelock"):
        write(f"{module}.py", "raise SystemExit('this file was run')")
    with monkeypatch.context() as held:
        held.setattr(Runner, "start", lambda *_: None)
        question = ask("risk")
    question.write({"answer/checkpoint.json": b"{"})
    client.post(f"/questions/{question.name}/go-on")
    wait_until(lambda: not lab.service(Runner).activity(question.name))
    page = client.get(f"/questions/{question.name}/").text
    assert "checkpoint.json is damaged." in page and "Try again" in page


def test_a_process_that_is_killed_is_told_as_such(ask, client, lab, monkeypatch):
    monkeypatch.setattr(runner, "_SCRIPT", "import os; os._exit(9)")
    name = ask("risk").name
    wait_until(lambda: not lab.service(Runner).activity(name))
    assert "ended from outside, with status 9" in client.get("/questions/").text


def test_the_time_left_is_from_the_games_played_since_a_resume(tmp_path, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(child, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    write_state(tmp_path, State(done=6000, total=10_000, seconds_left=1))
    progress = child.Progress(tmp_path)

    def told():
        progress.write()
        state = read_state(tmp_path)
        return state.done, state.total, state.seconds_left, state.compiling

    progress.skip(999)  # of no total
    with progress.counting(10_000, "games", 0) as advance:
        progress.compiling()
        assert told() == (6000, 10_000, None, True)
        clock[0] += 60
        progress.skip(5000)
        advance(100)
        assert told() == (5100, 10_000, None, False)
        progress.skip(900)
        clock[0] += 10
        advance(1000)
        assert told() == (7000, 10_000, 30, False)  # at 100 games a second
    with progress.counting(400, "games", 100) as advance:
        clock[0] += 1
        advance(100)
        assert told() == (10_200, 10_400, 2, False)


def test_a_question_outlasts_a_killed_lab_and_gives_the_tables_of_an_unbroken_one(
    process, page, no_figures, monkeypatch
):
    monkeypatch.chdir(process.cwd)
    monkeypatch.setenv("ANASIM_STRATEGY", "no such player")
    folder = process.folder / "questions" / "1-price"
    page.goto(process.start() + "questions/?ask=balance")
    page.get_by_label("Seats", exact=True).check()
    expect(page.get_by_label("Each seat's Water")).to_be_checked()
    page.get_by_role("link", name="What should this card cost?").click()
    page.get_by_label("About", exact=True).select_option(label="Matriarch Zaida")
    page.get_by_label("What to vary").select_option("gain.hire")
    page.get_by_label("Players", exact=True).select_option("2")
    page.get_by_label("Played by").select_option("random")
    page.get_by_text("More options").click()
    held = []  # the form is asked while it is still being drawn again
    page.route("**/questions/?*", lambda route: held.append(route), times=1)
    page.get_by_label("Rules").dispatch_event("change")
    page.get_by_label("Games for each value", exact=True).fill("25k")
    page.keyboard.press("Enter")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("#question")).to_be_visible()

    # Its process is held in mid-play, so that no test depends on who is faster.
    wait_until(lambda: (state := read_state(folder)).done > state.total / 5)
    server = psutil.Process(process.running.pid)
    [command] = server.children()
    command.suspend()
    try:
        assert command.nice() > server.nice() or server.nice() == 19
        expect(page.locator("#question .count")).to_contain_text(f"{read_state(folder).done:,} of 175,000")
        expect(page.locator("#question")).to_contain_text("Playing each value")
    finally:
        command.resume()
    process.kill()
    wait_until(lambda: not command.is_running() or command.status() == psutil.STATUS_ZOMBIE)
    assert not (folder / "answer" / "report.html").exists()

    page.goto(process.start() + "questions/")
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#status")).to_have_text("Answered")
    shown = shlex.split(page.locator(".command code").inner_text())
    assert cli.main([*shown[1:], "--jobs", "1", "--out", "whole"]) == 0
    assert tables_in(folder / "answer") == tables_in(process.cwd / "whole") != {}

    page.get_by_role("link", name="Open the whole answer").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The price of Matriarch Zaida")
    assert page.evaluate("origin") == "null"
    page.locator(".numbers summary").first.click()
    page.locator("th").first.click()
    expect(page.locator("th").first).to_have_attribute("aria-sort", "descending")
    with page.expect_download() as download:
        page.get_by_text("Download CSV").first.click()
    assert download.value.path().read_bytes() in tables_in(folder / "answer").values()

"""The fairness picture, and the games behind it."""

import re
import shlex
import time
from html import unescape

import numpy as np
import pytest

import anasim
from analysis.commands.report.gathering import gather
from analysis.commands.report.groups import group_rates
from analysis.engine.options import make_match
from analysis.lab.bench.catalog import cards_of
from analysis.lab.picture import settings, tallies
from analysis.lab.picture.rows import picture_of
from analysis.lab.picture.tallies import Tallies, Tally

SMALL = settings.Settings(players="3", strategy="standard", games="1000")
ENDLESS = SMALL._replace(games="1000000")
RICH = "[leaders.haulani]\nname = '<b>x</b>'\nstart.titanium = 9\nstart.gold = 9\nstart.water = 20\n"


def until(reached):
    for _ in range(18_000):
        if found := reached():
            return found
        time.sleep(0.01)
    pytest.fail("it never came to that")


def finished(lab, name, chosen=SMALL):
    return until(lambda: (tally := lab.service(Tallies).watch(name, chosen)).is_done and tally)


def test_the_command_shown_gives_the_pictures_win_rates(lab, command):
    name = lab.variants.create("Rich Haulani", RICH)
    rows = picture_of([finished(lab, name)]).rows
    line = SMALL.command(lab.variants.files(name)).removeprefix("anasim ")
    assert command(f"{line} --no-report --out {shlex.quote('a run')}")[0] == 0
    expected = group_rates(gather(anasim.open_run("a run"))).set_index("group")
    assert sorted(row.name for row in rows) == sorted(expected.index)
    for row in rows:
        rate = row.rates[0]
        assert [rate.win_rate, rate.low, rate.high] == pytest.approx(
            list(expected.loc[row.name, ["win_rate", "low", "high"]])
        )


def test_a_planted_change_is_named_as_text_and_a_renamed_leader_keeps_its_row(lab, client):
    assert client.post("/picture/settings", data=SMALL._asdict()).status_code == 302
    name = lab.variants.create("Rich", RICH)
    picture = picture_of([finished(lab, ""), finished(lab, name)])
    assert len(picture.rows) == 4 + 8 + 8 + 3
    assert picture.largest_change.name == "<b>x</b>"
    assert picture.largest_change.change.low > 0.2
    page = client.get("/picture/", query_string={"of": ["", name]}).text
    assert "Moved most: <b>&lt;b&gt;x&lt;/b&gt;, +" in page
    assert 'data-games="1000 1000"' in page and "very same wins" not in page
    links = re.findall(r'href="/bench/card\?variant=Rich&amp;card=([^"]*)">([^<]*)', page)
    cards = {card.subject: card.name for card in cards_of(lab.variants.rulebook(name)).values()}
    assert [cards[key] for key, _ in links] == [*(unescape(words) for _, words in links[:20]), *["Game"] * 3]


def test_a_change_that_never_comes_into_play_is_not_told_as_luck(lab, client):
    client.post("/picture/settings", data=SMALL._asdict())
    name = lab.variants.create("Side B", "boards.harmony_b.morale_start = 1")
    finished(lab, ""), finished(lab, name)
    page = client.get("/picture/", query_string={"of": ["", name]}).text
    assert "very same wins" in page and "No change stands out" not in page


def planted(match, games, *rates):
    """The first groups win at these rates, and the others a quarter."""
    tally = Tally(match, games)
    wins = np.full(len(tally.scoreboard.keys), games / 4)
    wins[: len(rates)] = np.multiply(rates, games)
    tally.counted = games, np.column_stack([np.full(len(wins), games), wins, wins])
    return tally


def test_fairer_and_least_fair_are_said_only_where_the_intervals_tell():
    match = make_match(strategy="random", seed=1)
    before = planted(match, 4000, 0.45, 0.30, 0.15, 0.35, 0.28, 0.20)
    picture = picture_of([before, planted(match, 4000, 0.35, 0.40, 0.20, 0.151, 0.10, 0.201)])
    told = [picture.direction(row) for row in picture.rows[:6]]
    assert told == ["nearer", "further", "nearer", "", "further", ""]
    assert picture.furthest(0).name == "Harmony"
    assert picture.furthest(1) is None  # 15 points over, and 15 under


def test_the_same_rules_seldom_show_a_change():
    match, random = make_match(strategy="random", seed=1), np.random.default_rng(1)

    def lucky():
        tally = Tally(match, 4000)
        wins = random.binomial(4000, 0.25, len(tally.scoreboard.keys))
        tally.counted = 4000, np.column_stack([np.full(len(wins), 4000), wins, wins]).astype(float)
        return tally

    # Uncorrected, seven in ten pictures of 24 groups would.
    assert sum(bool(picture_of([lucky(), lucky()]).largest_change) for _ in range(30)) <= 4


def test_an_edit_ends_the_old_games_and_undoing_it_finds_them_again(lab):
    name, service = lab.variants.create("A", "anomaly.vp = -4"), lab.service(Tallies)
    (path,) = lab.variants.files(name)
    old = service.watch(name, ENDLESS)
    until(lambda: service.watch(name, ENDLESS).games)
    path.write_text("anomaly.vp = -5")
    until(lambda: service.watch(name, ENDLESS).games)
    stopped_at = old.games
    until(lambda: service.watch(name, ENDLESS).games > stopped_at + 2 * tallies.FIRST_GAMES)
    assert old.games == stopped_at
    path.write_text("# as it was\nanomaly.vp = -4")
    assert service.watch(name, ENDLESS) is old


def test_no_games_are_played_for_a_page_that_is_closed(lab, monkeypatch):
    monkeypatch.setattr(tallies, "WATCHED_SECONDS", 0)
    unwatched = lab.service(Tallies).watch("", ENDLESS)
    monkeypatch.setattr(tallies, "WATCHED_SECONDS", 60)
    finished(lab, lab.variants.create("A", "anomaly.vp = -4"))
    assert unwatched.games == 0


@pytest.mark.parametrize(("name", "cause"), [("Broken", "anomaly.vp"), ("Gone", "no variant called")])
def test_rules_that_cannot_be_played_are_told_in_the_picture(lab, client, name, cause):
    lab.variants.create("Broken", "anomaly.vp = 'many'")
    response = client.get("/picture/", query_string={"of": name})
    assert (response.status_code, cause in response.text) == (200, True)


def test_settings_are_kept_and_only_those_on_offer_are_taken(lab, client):
    client.post("/picture/settings", data=SMALL._asdict())
    assert client.post("/picture/settings", data=SMALL._asdict() | {"strategy": "mine.py"}).status_code == 400
    assert settings.load(lab.folder) == (SMALL, "")
    damaged = ("", "[]", '{"format": 1, "strategy": "mine.py"}', '{"format": 1, "players": []}')
    for text in (*damaged, '{"format": 2}'):
        lab.folder.write({"picture.json": text})
        chosen, problem = settings.load(lab.folder)
        assert chosen == settings.Settings() and ("damaged" if text in damaged else "newer") in problem
    settings.save(lab.folder, SMALL)
    assert lab.folder.place("picture.json.unread").read_text() == '{"format": 2}'

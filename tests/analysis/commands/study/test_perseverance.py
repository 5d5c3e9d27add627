"""Perseverance: the text's example and what follows from its scoring, and the study on known campaigns."""

import pytest

from analysis.commands.study.command import study
from analysis.commands.study.games import GAMES
from analysis.commands.study.perseverance import ACCOUNT
from simcore.studies.perseverance import scoring
from simcore.studies.perseverance.scoring import LAST, Episode, Log, Play

GAME = GAMES["perseverance"]
NO_GOVERNOR = {"glory.governor": [0, 0, 0, 0]}


def scored(plays, number=0, sets=(), dissenter=None, log=None, worth=0):
    """The standings after one Episode. Turn order is the order of the plays."""
    rules = scoring.pack(GAME.load(set=sets), len(plays))
    episode = Episode(
        tuple(Play(turn_order=at, **play) for at, play in enumerate(plays)), Play(**dissenter or {})
    )
    for player in range(len(plays)):
        episode.plays[player].achievements = scoring.count_achievements(rules, episode, player)
    log = log or Log()
    scoring.score_episode(rules, episode, number, worth, log)
    return log.players[: len(plays)]


def each(field, *values):
    return [{field: value} for value in values]


def column(standings, field="glory"):
    return [getattr(standing, field) for standing in standings]


def test_the_texts_example():
    plays = each("followers", 82, 94, 113)
    assert column(scored(plays, sets=NO_GOVERNOR)) == [0, 1, 2]
    standings = scored(plays)
    assert (column(standings), column(standings, "setup_cards")) == ([0, 1, 4], [1, 0, 0])


def test_setup_cards_go_first_to_the_fewest_followers():
    marks = [{"marks": 0b01}, {"marks": 0b10}, {"marks": 0b11}]  # the third finds both taken
    plays = [play | mark for play, mark in zip(each("followers", 82, 94, 113), marks, strict=True)]
    assert column(scored(plays), "setup_cards") == [1 + 1, 1, 0]
    tied = scored([{"marks": 1, "play_glory": 1}, {"marks": 1, "play_glory": 1}, {}])
    assert column(tied, "setup_cards") == [0, 1, 1]


@pytest.mark.parametrize(
    ("players", "leads", "glory"),
    [
        (4, [0, 1, 20, 21, 40, 41, 60, 61], [0, 1, 1, 2, 2, 3, 3, 4]),
        (2, [0, 1, 10, 11, 30, 31], [0, 1, 1, 2, 2, 3]),
    ],
)
def test_follower_advantage(players, leads, glory):
    rules = scoring.pack(GAME.load(), players)
    assert [scoring.advantage(rules, lead) for lead in leads] == glory


@pytest.mark.parametrize(("number", "glory"), [(0, 2), (LAST, 3)])
def test_a_tie_for_governor(number, glory):
    standings = scored(each("followers", 50, 50), number)
    assert (column(standings), column(standings, "milestones")) == ([glory, glory], [0, 1])


@pytest.mark.parametrize(("players", "most"), [(4, 8), (3, 8), (2, 7)])
def test_the_most_glory_from_one_episode(players, most):
    assert column(scored([{"followers": 200, "marks": 1}, *[{}] * (players - 1)]))[0] == most


def test_most_achievements():
    assert column(scored(each("marks", 0b011, 0b110, 0b001), sets=NO_GOVERNOR)) == [2, 2, 0]
    two = each("marks", 0b0111, 0b1001)
    assert column(scored(two, sets=NO_GOVERNOR)) == [2, 0]
    assert column(scored(two, sets=NO_GOVERNOR, dissenter={"marks": 0b0010})) == [0, 0]


@pytest.mark.parametrize(
    ("tokens", "dissenter", "second_after_tie", "glory"),
    [
        ((3, 1, 0), 0, True, [5, 1, 0]),
        ((2, 2, 1), 0, True, [4, 4, 1]),
        ((2, 2, 1), 0, False, [4, 4, 0]),
        ((3, 2, 2, 1), 0, False, [5, 1, 1, 0]),
        ((3, 1), 2, True, [7, 0]),
        ((1, 0), 2, True, [1, 0]),
    ],
)
def test_a_conclusion_card(tokens, dissenter, second_after_tie, glory):
    sets = NO_GOVERNOR | {"readings.second_after_tie": second_after_tie}
    plays = each("tokens", *((count,) for count in tokens))
    assert column(scored(plays, LAST, sets, {"tokens": (dissenter,)})) == glory


@pytest.mark.parametrize(("reading", "cards"), [("or more", [0, 1, 1]), ("exactly", [0, 1, 0])])
def test_catching_up_with_two_players(reading, cards):
    ends = [scored(each("play_glory", gap, 0), sets={"readings.catch_up_2p": reading}) for gap in (2, 3, 4)]
    assert [column(end, "setup_cards") for end in ends] == [[0, card] for card in cards]


@pytest.mark.parametrize("picks", [True, False])
def test_two_players_pick_setup_cards_by_a_reading(picks):
    standings = scored(each("marks", 1, 2), sets={"readings.setup_cards_2p": picks})
    assert column(standings, "setup_cards") == [picks, picks]


def test_a_setup_card_counts_in_the_next_episode_only_if_given_a_worth():
    for worth, glory in ((0, [0, 3]), (10, [3, 0])):
        log = Log()
        log.players[0].setup_cards = 1
        assert column(scored(each("followers", 50, 55), 1, log=log, worth=worth)) == glory


def test_milestones_count_once_and_break_ties():
    assert column(scored(each("milestones", 0b1100, 0), LAST, NO_GOVERNOR)) == [6, 0]
    rules, log = scoring.pack(GAME.load(), 2), Log()
    for milestones, winners in (((2, 1), 0b01), ((1, 1), 0b11)):
        for standing, glory, held in zip(log.players, (30 + 20, 28 + 22), milestones, strict=False):
            standing.glory, standing.milestones = glory, held
        scoring.find_winners(rules, log)
        assert log.winners == winners


def estimates(games=4000, **options):
    played = study("perseverance", games, seed=1, jobs=1, **options)
    return ACCOUNT.estimate(GAME.load(**options), played.chunks())


def test_an_episode_that_dwarfs_the_rest_decides_all():
    sets = {"example.skill_percent": 0, "example.final_glory": {"mean": 999, "spread": 300}}
    tables = estimates(set=sets)
    assert tables["weight"].rate.tolist() == pytest.approx([0, 0, 0, 3 / 4], abs=0.03)
    assert tables["leader_wins"].rate.tolist() == pytest.approx([1 / 4] * 6, abs=0.035)


def test_lasting_skill_helps_the_leader_only_in_a_real_campaign():
    for skill, gap in ((0, pytest.approx(0, abs=0.04)), (100, pytest.approx(0.4, abs=0.2))):
        played, unrelated = estimates(set={"example.skill_percent": skill})["leader_wins"].rate[:2]
        assert played - unrelated == gap


def test_draws_have_the_mean_and_spread_that_are_given():
    sets = {
        "example.play_glory.mean.1": 500,
        "example.play_glory.spread.1": 100,
        "example.card_glory.mean.1": 0,
    }
    glory = study("perseverance", 4000, seed=1, set=sets).table("players").glory_1
    assert (glory.mean(), glory.std()) == pytest.approx((503, 100), abs=3)


def test_one_logged_campaign_is_scored_as_played_and_proves_little(tmp_path):
    rows = [
        f"A,{episode},{name},{n},{seat},0,0,0,none,0,"
        for episode in range(1, 5)
        for seat, (name, n) in enumerate((("a", 82), ("b", 94), ("c", 113)), 1)
    ]
    header = (
        "campaign,episode,player,followers,turn_order,achievements,play_glory,card_glory,milestones,tokens_1,"
    )
    (tmp_path / "log.csv").write_text("\n".join([header + "final_glory", *rows]))
    options = {"plays": tmp_path / "log.csv", "set": "example.final_glory.spread=0"}
    played = study("perseverance", 50, seed=1, **options)
    assert played.table("players").glory_4.tolist() == [25, 3 + 25, 12 + 3 + 25] * 50
    assert "lacks final_glory: these are made up" in " ".join(played.summary().split())
    leader = estimates(**options)["leader_wins"].iloc[0]
    assert leader.rate == 1 and leader.low < 0.25

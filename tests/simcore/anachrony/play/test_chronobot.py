"""The Chronobot, rule by rule. Every expected value is the solo rulebook's."""

from collections import Counter
from functools import cache

import pytest

from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.step_accounts import holdings
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.driving.tables import to_tables
from simcore.errors import BadInput
from simcore.jit import jit_enabled

T, U, G, N = n.TITANIUM, n.URANIUM, n.GOLD, n.NEUTRONIUM
RECRUIT_HEX, RESEARCH_HEX = n.RECRUIT * n.HEXES, n.RESEARCH * n.HEXES


def solo(strategy="random", changes=None, **options):
    return make_match(strategy=[strategy, "chronobot"], seed=3, set=changes, **options)


@cache
def printed():
    return solo()


class Game:
    """A solo game just after the first Preparation, in which single tasks can be run."""

    def __init__(self, changes=None):
        self.live = LiveGame(solo(changes=changes) if changes else printed(), 0)
        self.table, self.rules = self.live.table, self.live.rules
        self.bot, self.human = self.table.players[0], self.table.players[1]
        for _ in range(2):
            self.live.advance(single_step=True)
        self.bot.powered = 6

    def run(self, kind):
        self.table.depth = 0
        tasks.then(self.table, kind, self.bot)
        self.live.advance(single_step=True)

    def roll(self, token):
        self.rules.chronobot.die.sides, self.rules.chronobot.die.faces[0] = 1, token
        self.run(tasks.BOT_TURN)

    def act(self, action):
        """Take an action, and give the VP tokens that it earns."""
        before = self.bot.assets[n.VP]
        self.rules.chronobot.actions[self.table.chronobot.steps[0]] = n.BOT_ACTIONS.index(action)
        self.roll(2)
        return self.bot.assets[n.VP] - before

    def under(self, token):
        return n.BOT_ACTIONS[self.rules.chronobot.actions[self.table.chronobot.steps[token - 2]]]

    def put_warps(self, player, *counts):
        """So many Warp tiles on each Era from the first. The present Era is the last of them."""
        self.table.era = len(counts)
        for era, count in enumerate(counts, 1):
            player.warps[era] = (1 << count) - 1 << player.borrowed.bit_length()
            player.borrowed |= player.warps[era]

    def warps(self):
        return [self.bot.warps[era].bit_count() for era in range(1, self.table.era + 1)]

    def hold_shapes(self, *counts):
        for shape, count in enumerate(counts):
            self.bot.shapes[shape] = self.bot.breakthroughs[shape * n.ICON_COUNT + 1] = count

    def built(self):
        return self.bot.built_items[: self.bot.build_count]


@pytest.fixture
def game():
    return Game()


@pytest.fixture(scope="module")
def players():
    return to_tables(printed(), BatchPlayer(printed()).play(0, 600))["players"].to_pandas()


def test_set_up(game):
    assert game.table.endgame == 0 and game.table.first_player == game.bot.seat
    assert not any(game.bot.assets) and not any(game.bot.active) and not any(game.bot.tired)
    start = game.live.match.rulebook.get(f"paths.{n.PATHS[game.human.path]}.start.water")
    assert game.human.assets[n.WATER] == start + 1
    assert [game.under(token) for token in (2, 3, 4, 5)] == [
        "factory",
        "life_support",
        "power_plant",
        "research",
    ]
    assert game.rules.chronobot.die.faces[: game.rules.chronobot.die.sides] == [2, 3, 3, 4, 4, 5]


def test_it_always_sits_first_with_no_path_and_never_evacuates(players):
    bot, human = players[players.strategy == "chronobot"], players[players.strategy == "random"]
    assert set(bot.seat) == {1} and human.leader.nunique() == 8
    assert bot[["path", "leader", "condition", "evacuation_era"]].isna().all(axis=None)
    assert (players.filter(like="vp_").sum(axis=1) == players.score).all()


def test_its_rival_gets_the_leader_asked_for():
    match = solo(leaders="wolfe")
    leaders = to_tables(match, BatchPlayer(match).play(0, 20))["players"]["leader"].to_pylist()
    assert leaders == [None, "Captain Wolfe"] * 20


@pytest.mark.parametrize(("impact", "exosuits"), [(False, 6), (True, 4)])
def test_power_up(game, impact, exosuits):
    game.table.impact, game.bot.powered = impact, 0
    game.run(tasks.POWER_UP_PHASE)
    assert game.bot.powered == exosuits and not any(game.bot.assets)


@pytest.mark.parametrize(("out", "placed"), [(0, 2), (7, 1), (8, 0)])
def test_it_warps_what_the_paradox_die_shows_of_its_eight_tiles_and_gains_nothing(out, placed):
    game = Game({"paradox.die": [2]})
    game.put_warps(game.bot, out, 0)
    before = holdings(game.bot)
    game.run(tasks.BOT_WARP)
    assert game.warps() == [out, placed] and holdings(game.bot) == before


@pytest.mark.parametrize(("first_player", "seen"), [(0, 2), (1, 0)])
def test_it_warps_in_player_order(first_player, seen):
    game = Game({"paradox.die": [2]})
    game.table.first_player = first_player
    game.live.advance()
    game.live.advance(game.live.legal()[0])
    assert game.table.task.kind == tasks.CHOOSE_WARP and game.warps() == [seen]
    game.live.advance(game.live.legal()[0])
    assert game.warps() == [2]


def test_it_rolls_for_paradoxes_last(game):
    for player in (game.bot, game.human):
        game.put_warps(player, 1, 0)
    game.run(tasks.PARADOX_PHASE)
    assert [(source, seat) for source, seat, _ in game.live.chance[-2:]] == [
        ("paradox_die", 2),
        ("paradox_die", 1),
    ]


@pytest.mark.parametrize(("held", "after", "warps"), [(0, 1, [1, 1, 2, 0]), (3, 3, [1, 2, 2, 0])])
def test_an_anomaly_takes_a_warp_tile_back_but_a_fourth_does_nothing(held, after, warps):
    game = Game({"paradox.die": [1]})
    game.put_warps(game.bot, 1, 2, 2, 0)
    game.bot.anomalies = held
    game.run(tasks.PARADOX_PHASE)
    assert (game.bot.anomalies, game.warps(), game.bot.paradoxes) == (after, warps, 0)


@pytest.mark.parametrize(
    ("token", "changes", "steps"),
    [
        (3, None, "time_travel superproject remove_anomaly life_support"),
        (2, None, "reboot genius_or_research lab research mine power_plant recruit factory"),
        (2, {"chronobot.skip_reboot": True}, "genius_or_research lab"),
    ],
)
def test_a_token_goes_round_its_loop(token, changes, steps):
    game = Game(changes)
    for step in steps.split():
        game.bot.powered = 6
        game.roll(token)
        assert game.under(token) == step


def test_a_third_token_pushes_the_top_one_on(game):
    for token in (4, 4, 5, 5, 5, 5):
        game.bot.powered = 6
        game.roll(token)
    assert [game.under(token) for token in (2, 4, 5)] == ["factory", "reboot", "factory"]
    game.roll(2)
    game.roll(5)
    assert [game.under(token) for token in (2, 4, 5)] == ["genius_or_research", "reboot", "reboot"]


def test_it_takes_the_topmost_space_then_the_council_then_1_vp(game):
    game.table.first_player, taken = 1, 0
    for space in (RESEARCH_HEX, RESEARCH_HEX + 1, n.COUNCIL_LEFT, n.COUNCIL_RIGHT):
        taken |= 1 << space
        assert game.act("research") == 0 and game.table.taken == taken
        assert game.table.first_player == (space < n.COUNCIL_LEFT)
    assert game.act("research") == 1 and game.bot.powered == 2 and sum(game.bot.shapes) == 4


def test_it_ignores_tile_bonuses_but_its_tile_collapses(game):
    game.table.impact = True
    keys = game.live.match.rulebook.tile_keys
    game.table.tiles[RESEARCH_HEX] = next(
        t for t in keys if keys[t] == "vp" and t // n.DECK_SIZE == n.RESEARCH
    )
    assert game.act("research") == 0
    game.run(tasks.RETRIEVE)
    assert game.table.collapsed == 1 << RESEARCH_HEX


@pytest.mark.parametrize(("vps", "stack"), [((3, 2), 0), ((2, 3), 1), ((2, 2), 1)])
def test_it_builds_for_vp_and_from_the_secondary_stack_on_a_tie(game, vps, stack):
    tops = game.table.offer[n.LAB], game.table.offer[n.ROW_COUNT + n.LAB]
    for item, vp in zip(tops, vps, strict=True):
        game.rules.items[item].vp = vp
    assert game.act("lab") == 0 and game.built() == [tops[stack]]
    assert tops[stack] not in list(game.table.offer)


def test_a_fourth_building_of_a_type_fails_but_takes_an_exosuit(game):
    assert [game.act("lab") for _ in range(4)] == [0, 0, 0, 1]
    assert len(game.built()) == 3 and game.bot.powered == 2


@pytest.mark.parametrize(("vps", "era"), [((4, 6, 5, 9), 2), ((5, 4, 5, 9), 1), ((4, 4, 5, 9), 3)])
def test_it_takes_the_best_superproject_up_to_the_present(game, vps, era):
    game.table.era = 3
    for place, vp in enumerate(vps, 1):
        game.table.superprojects[place] = n.FIRST_SUPERPROJECT + place
        game.rules.items[n.FIRST_SUPERPROJECT + place].vp = vp
    game.hold_shapes(1, 2, 1)
    assert game.act("superproject") == 0 and game.built() == [n.FIRST_SUPERPROJECT + era]
    assert list(game.bot.shapes) == [1, 1, 1] and game.table.superprojects[era] == n.NONE


@pytest.mark.parametrize(("circles", "superprojects"), [(0, 0), (1, 3)])
def test_a_superproject_needs_a_breakthrough_and_room(game, circles, superprojects):
    game.hold_shapes(circles)
    game.bot.superprojects = superprojects
    assert game.act("superproject") == 1 and not game.built() and game.bot.shapes[0] == circles


def test_it_recruits_what_it_lacks_in_order_and_cashes_a_set(game):
    game.table.recruit_pool[:] = [2, 2, 2, 2]
    seen = [(game.act("recruit"), list(game.bot.active)) for _ in range(4)]
    assert seen == [(1, [0, 0, 0, 1]), (1, [0, 0, 1, 1]), (1, [0, 1, 1, 1]), (6, [0, 0, 0, 0])]
    assert list(game.table.recruit_pool) == [1, 1, 1, 1]


def test_genius_or_research(game):
    game.table.recruit_pool[:], game.bot.active[n.GENIUS] = [1, 1, 1, 1], 1
    assert game.act("genius_or_research") == 1 and list(game.bot.active) == [0, 0, 0, 2]
    assert game.act("genius_or_research") == 0 and sum(game.bot.shapes) == 1
    assert game.table.taken == 1 << RECRUIT_HEX | 1 << RESEARCH_HEX


def test_research_rolls_the_shape_die_only(game):
    game.act("research")
    source, _, shape = game.live.chance[-1]
    assert (game.live.chance[-2][0], source) == ("chronobot_die", "shape_die")
    assert game.bot.shapes[n.SHAPES.index(shape)] == 1


@pytest.mark.parametrize(
    ("held", "pool", "hex_", "after", "vp"),
    [
        ([], [T, U, G, N], 0, [U, N], 0),
        ([], [T, U], 1, [U, G], 0),
        ([U, N], [T, U], 1, [], 5),
        ([U, G], [U, G], 2, [T, U, U, G], 0),
        ([T, U, G], [T], 0, [T, T, U, U, G], 0),
    ],
)
def test_it_mines_what_it_lacks(game, held, pool, hex_, after, vp):
    game.bot.assets[:4], game.table.mine_pool[:] = (
        [kinds.count(k) for k in range(4)] for kinds in (held, pool)
    )
    assert game.act("mine") == vp and game.table.taken == 1 << n.FIRST_MINE + hex_
    assert game.bot.assets[:4] == [after.count(kind) for kind in range(4)]


def test_the_council_cannot_stand_in_for_a_mine(game):
    game.table.taken = 0b111 << n.FIRST_MINE
    assert game.act("mine") == 1 and game.bot.powered == 6


def test_time_travel_takes_from_the_fullest_past_tile(game):
    game.put_warps(game.bot, 1, 2, 2)
    seen = [(game.act("time_travel"), game.warps()) for _ in range(4)]
    assert seen == [(0, [1, 1, 2]), (0, [0, 1, 2]), (0, [0, 0, 2]), (1, [0, 0, 2])]
    assert game.bot.time_travel == 3 and game.bot.powered == 6


@pytest.mark.parametrize(
    ("held", "left"),
    [
        ([1, 1, 1, 0], [0, 1, 0, 0]),
        ([1, 3, 0, 0], [1, 1, 0, 0]),
        ([1, 1, 0, 1], [1, 1, 0, 0]),
        ([2, 0, 0, 1], [0, 0, 0, 1]),
    ],
)
def test_removing_an_anomaly(game, held, left):
    game.bot.assets[:4], game.bot.anomalies = held, 2
    assert game.act("remove_anomaly") == 0
    assert (game.bot.assets[:4], game.bot.anomalies, game.bot.powered) == (left, 1, 6)


@pytest.mark.parametrize(("titanium", "anomalies"), [(1, 1), (2, 0)])
def test_removal_needs_an_anomaly_and_two_resources(game, titanium, anomalies):
    game.bot.assets[T], game.bot.anomalies = titanium, anomalies
    assert game.act("remove_anomaly") == 1 and (game.bot.assets[T], game.bot.anomalies) == (
        titanium,
        anomalies,
    )


def test_reboot_does_nothing(game):
    assert game.act("reboot") == 0 and game.bot.powered == 6 and not game.bot.passed


def test_out_of_exosuits_it_travels_once_and_passes(game):
    game.put_warps(game.bot, 2, 0)
    game.bot.powered = 0
    game.run(tasks.BOT_TURN)
    assert game.bot.passed and game.bot.time_travel == 1


@pytest.mark.parametrize(
    ("changes", "before", "total"),
    [
        (None, 1, 3),
        (None, 4, 4),
        ({"chronobot.least_actions": 6}, 1, 6),
        ({"chronobot.extra_turns": 1}, 4, 5),
    ],
)
def test_its_rivals_pass_ends_the_rounds(changes, before, total):
    game = Game(changes)
    while not game.bot.passed:
        game.human.passed = game.table.chronobot.actions >= before
        game.act("reboot")
    assert sum(source == "chronobot_die" for source, *_ in game.live.chance) == total


def test_its_score(game):
    for item in (game.table.offer[n.LAB], game.table.offer[n.ROW_COUNT + n.LAB]):
        game.rules.items[item].vp = 3
    game.act("lab")
    game.put_warps(game.bot, 2, 2)
    game.hold_shapes(2, 1, 1)
    game.bot.time_travel, game.bot.anomalies, game.bot.assets[n.VP], game.bot.assets[T] = 6, 1, 7, 1
    game.run(tasks.FINAL_SCORING)
    assert game.bot.score == 3 + (4 + 2) + 12 - 3 + 7 and game.bot.assets[T] == 1


@pytest.mark.parametrize(("lead", "ranks"), [(0, (1, 2)), (1, (2, 1))])
def test_its_rival_wins_only_with_more_points(game, lead, ranks):
    game.run(tasks.FINAL_SCORING)
    game.human.assets[n.VP] += game.bot.score - game.human.score + lead
    game.run(tasks.FINAL_SCORING)
    assert (game.bot.rank, game.human.rank) == ranks


@pytest.mark.parametrize(("key", "uses"), [(False, True), (True, False)])
def test_harder_with_no_leader(key, uses):
    match = solo(changes={"chronobot.no_leader": key})
    assert BatchPlayer(match).play(0, 100).players["leader_uses"].any() == uses


def test_harder_with_the_right_council_space_covered():
    game = Game({"variants.tight_council": True})
    assert [game.act("research") for _ in range(4)] == [0, 0, 0, 1]


@pytest.mark.parametrize("change", ["chronobot.short_tokens=3,0,0", "chronobot.short_tokens=3,0,0,2"])
def test_tokens_that_do_not_fit_the_loops_are_refused(change):
    with pytest.raises(BadInput, match=r"chronobot\.short_tokens"):
        solo(changes=change)


@pytest.mark.skipif(not jit_enabled(), reason="search takes many minutes uncompiled")
def test_search_plays_against_it(tmp_path):
    (tmp_path / "quick.toml").write_text('base = "novice"\nplayouts = 6\n')
    results = BatchPlayer(solo(str(tmp_path / "quick.toml"))).play(0, 2)
    assert (results.players["score"] > 20).all()


@pytest.mark.parametrize("number", range(4))
def test_a_replay_accounts_for_all_that_it_holds(number):
    told = tell(printed(), number)
    events = [event for event in told.events if event.seat == 1]
    held, final = Counter(), told.final["players"][0]
    for event in events:
        held.update(event.gained)
        held.subtract(event.paid)
    for key in ("titanium", "neutronium", "vp_tokens", "paradoxes", "anomalies", "time_travel"):
        assert held[key] == final[key]
    assert held["geniuses"] == final["active"]["genius"]
    rolled = [event for event in events if event.chance and event.chance[0][0] == "chronobot_die"]
    assert len(rolled) >= 3 * told.final["era"]
    assert all(event.text.startswith(f"rolls {event.chance[0][2]} for ") for event in rolled)
    assert "Chronobot" in told.text() and told.players[0]["leader"] is None

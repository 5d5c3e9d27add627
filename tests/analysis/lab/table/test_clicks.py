"""Every legal move can be made by clicks, and nothing else can."""

import random
from types import SimpleNamespace

import flask

from analysis.commands.replay import words
from analysis.commands.replay.history import History
from analysis.commands.replay.tabletop.prompts import HOW
from analysis.commands.replay.tabletop.things import clicks
from analysis.engine.options import make_match
from analysis.lab.table import scene
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from tests.analysis.lab.table.pages import Page
from tests.new_cards import MODULE, leader
from tests.random_cards import random_cards

RICH = {
    f"paths.{path}.start.{key}": amount
    for path in n.PATHS
    for key, amount in {"water": 30, "titanium": 15, "uranium": 9, "gold": 9, "neutronium": 6}.items()
} | {f"paths.{path}.start.breakthroughs": 5 for path in n.PATHS}
GIFTED = leader(
    "gifted",
    passive__second_die=1,
    passive__construct_discount=1,
    passive__construct_water=1,
    passive__supply_leaves_tired=1,
    on__purify__cost="1 any",
    on__purify__gain="1 paradox removed",
)
STORMY = {"anomaly.paradox_limit": 2}
GAMES = [
    {"players": 4, "boards": "b", "set": RICH | STORMY, "leaders": "haulani,wolfe,caratacus"},
    {"players": 3, "set": RICH | MODULE | {"anomaly.paradox_limit": 1, "variants.endgame_draft": True}},
    {
        "players": 2,
        "leaders": "gifted,zaida",
        "set": RICH | GIFTED | {"superprojects.quantum_chameleon.deal": "always", "breakthroughs.copies": 2},
    },
    {"strategy": ["random", "chronobot"], "set": RICH},
    {"players": 2, "boards": "b", "set": random_cards(1)},
]
DECISIONS = set(range(tasks.FIRST_DECISION, tasks.KINDS))


def positions():
    """Those of random games, in which a player seldom passes."""
    for number in range(len(GAMES) * 2):
        history = History(
            make_match(**{"strategy": "random", "seed": 1} | GAMES[number % len(GAMES)]), number
        )
        chance = random.Random(number)
        while not history.over:
            live = history.live()
            yield history, live
            history.play(chance.choice([live.name(move) for move in live.legal() if move != m.PASS]))


def reachable(live):
    """The moves, and every hand on the way to one."""
    moves, hands = set(), [()]
    for held in hands:
        lit = clicks(live, held)
        assert lit, held
        moves |= {click.move for click in lit.values() if click.move}
        hands += {click.held for click in lit.values() if not click.move} - set(hands)
    return moves, hands


def drawn(history, held):
    seat = history.moments[-1].seat
    game = SimpleNamespace(title="", boards="a", undos=0, advised=0)
    sitting = SimpleNamespace(seat=seat, turn="", can_undo=False, saved=game)
    view = scene.playing(history, seat, held, None)
    context = {"names": n, "words": words, "number": 1, "note": ""}
    return Page(flask.render_template("table/play.html.j2", view=view, sitting=sitting, **context))


def test_the_star_marks_only_what_leads_to_the_best_move():
    def starred(best, *held):
        return set(scene.playing(history, 0, held, [{"move": best}])["best"])

    match = make_match(players=2, seed=1, strategy="random", leaders="zaida,amena")
    history = History(match, 0, ["power 3"] * 2)
    assert starred("warp gold") == {"tile-2"}
    assert starred("warp gold", "tile-2") == {"tile-2", "confirm"}
    assert starred("warp gold", "tile-0") == set()
    assert starred("warp nothing") == {"confirm"}
    for _ in range(2):
        history.play("warp nothing")
    assert starred("place scientist on purify", "space-14") == {"active-0-0", "space-14"}
    assert starred("place scientist on purify", "space-0") == set()


def test_the_clicks_reach_the_legal_moves_and_the_page_has_a_button_for_each(client):
    seen, kinds, played, prompts = set(), set(), set(), {}
    with client.application.test_request_context():
        for history, live in positions():
            kind, legal = live.table.task.kind, live.legal()
            sorts = frozenset(map(m.kind_of, legal))
            spaces = frozenset(
                max(
                    space
                    for space in (0, n.SUPPLY, n.FIRST_SPOT, n.FIRST_ANOMALY)
                    if space <= m.subject_of(move)
                )
                for move in legal
                if m.kind_of(move) == m.PLACE
            )
            features = {(kind, sort, live.rules.variable_anomalies) for sort in sorts} | {
                (space, history.number % len(GAMES)) for space in spaces
            }
            is_new = not features <= seen
            seen |= features
            if not is_new and len(history.moves) % 9:
                continue
            moves, hands = reachable(live)
            assert sorted(moves) == sorted(map(live.name, legal))
            kinds, played = kinds | {kind}, played | sorts
            for held in dict.fromkeys([(), hands[-1]]) if is_new else ():
                page = drawn(history, held)
                page.buttons.pop("put-back", None)
                assert len(set(page.ids)) == len(page.ids)
                assert page.buttons == {
                    key: ("move", click.move) if click.move else ("hold", " ".join(click.held))
                    for key, click in clicks(live, held).items()
                }
                prompts.setdefault(kind, page.source.split('id="decision"')[1].split("</div>")[0])
    assert kinds == DECISIONS == set(HOW)
    assert played == set(range(m.SWAP + 1))
    assert len(set(HOW.values())) == len(set(prompts.values())) == len(DECISIONS)

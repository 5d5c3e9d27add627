"""Small positions for the tests of the rules, played through the engine by the names of moves.

Holdings are written as on a player aid, such as "2T G W En". T, U, G and N are the Resources, W is Water,
E an Energy Core and VP a token; Sc, En, Ad and Ge are the Workers.
"""

import re
from collections import Counter
from functools import cache
from types import SimpleNamespace

from analysis.engine.options import make_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES, SPOT_NAMES
from simcore.anachrony.driving.stepping import LiveGame

GOODS = ("T", "U", "G", "N", "W", "E", "VP")
WORKERS = {"Sc": "scientist", "En": "engineer", "Ad": "administrator", "Ge": "genius"}
RICH = "20T 20U 20G 20N 20W 20E"
IDLE = ("pass", "skip", "power 0", "warp nothing")


class Pile(Counter):
    """Goods and Workers, equal to the text that describes them."""

    @classmethod
    def of(cls, text):
        pile = cls()
        for term in text.split():
            count, sign = re.fullmatch(r"(\d*)(T|U|G|N|W|E|VP|Sc|En|Ad|Ge)", term).groups()
            pile[sign] += int(count or 1)
        return pile

    def __eq__(self, other):
        return super().__eq__(Pile.of(other) if isinstance(other, str) else other)

    def __ne__(self, other):
        return not self == other

    def __repr__(self):
        return " ".join(f"{count}{sign}" for sign, count in self.items() if count)


def one_short(text):
    """Each holding that lacks exactly one piece of this one."""
    return [repr(Pile(Pile.of(text) - Counter([sign]))) for sign in Pile.of(text)]


def _number(keys, key):
    return next(number for number, known in keys.items() if known == str(key))


@cache
def _match(players, boards, rules):
    return make_match(players=players, seed=1, strategy="random", boards=boards, set=list(rules))


class Scene:
    """A game in which nobody did anything until seat 1 is offered the move `at` in this Era.

    Nobody has a Leader's ability unless one is named for seat 1. `holding` replaces what seat 1 has, as in
    `hold`. With `alone`, the others have passed, so seat 1 takes one turn after another.
    """

    def __init__(
        self,
        holding=None,
        *,
        tired="",
        era=1,
        at="pass",
        alone=True,
        players=2,
        path="harmony",
        leader=None,
        condition=None,
        boards="a",
        rules=(),
        game=0,
    ):
        self.live = LiveGame(_match(players, boards, tuple(rules)), game)
        self.table, self.book = self.live.table, self.live.match.rulebook
        paths = [path, *(other for other in n.PATHS if other != path)]
        for player, name in zip(self.table.players, paths[:players], strict=False):
            player.path = n.PATHS.index(name)
            player.handicap.no_leader = True
        first = self.table.players[0]
        if leader:
            first.leader, first.handicap.no_leader = _number(self.book.item_keys, leader), False
        if condition:
            first.condition = list(self.book.condition_keys).index(condition)
        self.live.advance()
        if at:
            self.wait(at, era)
        if alone and at == "pass":
            self.leave_to(1)
        if holding is not None:
            self.hold(holding, tired)

    # Looking

    @property
    def moves(self):
        return [self.live.name(move).partition(":")[0] for move in self.live.legal()]

    def offered(self, verb):
        """What follows this verb in the moves that begin with it."""
        return {move.removeprefix(f"{verb} ") for move in self.moves if move.startswith(f"{verb} ")}

    def admitted(self, space):
        """The Workers that may be placed on a space."""
        return Pile(sign for sign, worker in WORKERS.items() if f"place {worker} on {space}" in self.moves)

    @property
    def state(self):
        return SimpleNamespace(**self.live.state())

    def seat(self, number):
        return SimpleNamespace(**self.state.players[number - 1])

    @property
    def me(self):
        return self.seat(1)

    @property
    def deciding(self):
        return self.table.task.seat + 1

    def holdings(self, seat):
        """Goods, VP tokens and Active Workers."""
        player = self.table.players[seat - 1]
        return Pile(
            dict([*zip(GOODS, player.assets, strict=False), *zip(WORKERS, player.active, strict=True)])
        )

    @property
    def held(self):
        return self.holdings(1)

    @property
    def tired(self):
        return Pile(dict(zip(WORKERS, self.table.players[0].tired, strict=True)))

    def outcomes(self, source):
        return [(seat, outcome) for origin, seat, outcome in self.live.chance if origin == source]

    # Playing

    def play(self, *moves):
        for move in moves:
            names = self.moves
            assert move in names, f"{move!r} is not among {names}"
            self.live.advance(self.live.legal()[names.index(move)])
        return self

    def _idle(self, *wishes):
        names = self.moves
        self.play(next((move for move in (*wishes, *IDLE) if move in names), names[0]))

    def wait(self, move="pass", era=1):
        """Do as little as possible until this move is offered, in this Era or a later one."""
        while self.table.era < era or move not in self.moves:
            self._idle()
        return self

    def next_era(self):
        """Everyone passes. Stops at the first decision of the next Era."""
        era = self.table.era
        while self.table.era == era:
            self._idle()
        return self

    def finish(self):
        """Do nothing more until the end, and return seat 1's score sheet."""
        while not self.table.over:
            self._idle()
        return self.me.score

    def construct(self, key, worker="scientist", space="construct 1"):
        """Place a Worker and build this, declining or taking the first of all further choices."""
        self.play(f"place {worker} on {space}")
        while "pass" not in self.moves:
            self._idle(f"build {key}")
        return self

    # Arranging

    def _ask_again(self):
        table = self.table
        table.stack[table.depth] = table.task
        table.depth += 1
        self.live.advance()
        return self

    def leave_to(self, seat):
        """It is this seat's turn, and all others have passed."""
        for other in range(self.table.player_count):
            self.table.players[other].passed = other != seat - 1
        self.table.task.seat = seat - 1
        return self._ask_again()

    def hold(self, holding, tired="", seat=1):
        """Exactly these goods and Workers and, in the Action rounds, 3 powered Exosuits."""
        player, pile, resting = self.table.players[seat - 1], Pile.of(holding), Pile.of(tired)
        player.assets[: len(GOODS)] = [pile[sign] for sign in GOODS]
        player.active[:] = [pile[sign] for sign in WORKERS]
        player.tired[:] = [resting[sign] for sign in WORKERS]
        if "pass" in self.moves:
            player.powered = min(3, 6 - player.deployed)
        return self._ask_again()

    def set(self, seat=1, **tracks):
        """Set `morale`, `paradoxes`, `time_travel` or `powered`."""
        assert tracks.keys() <= {"morale", "paradoxes", "time_travel", "powered"}
        for track, value in tracks.items():
            setattr(self.table.players[seat - 1], track, value)
        return self._ask_again()

    def owe(self, seat=1, **eras):
        """Put Warp tiles on the Timeline: `owe(gold=2)` is the Gold tile on Era 2."""
        player = self.table.players[seat - 1]
        for tile, era in eras.items():
            player.warps[era] |= 1 << n.WARP_TILES.index(tile)
            player.warp_eras[n.WARP_TILES.index(tile)] = era
            player.borrowed |= 1 << n.WARP_TILES.index(tile)
        return self._ask_again()

    def know(self, *breakthroughs, seat=1):
        """Hold exactly these Breakthroughs. The supply is left as it is."""
        player = self.table.players[seat - 1]
        player.breakthroughs[:] = [breakthroughs.count(name) for name in BREAKTHROUGH_NAMES]
        player.shapes[:] = [sum(name.startswith(shape) for name in breakthroughs) for shape in n.SHAPES]
        return self._ask_again()

    def stock(self, *breakthroughs):
        """The supply has exactly these Breakthroughs."""
        self.table.breakthroughs[:] = [breakthroughs.count(name) for name in BREAKTHROUGH_NAMES]
        self.table.breakthroughs_left = sum(1 << BREAKTHROUGH_NAMES.index(name) for name in {*breakthroughs})
        return self._ask_again()

    def suffer(self, *spots, seat=1):
        """Put Anomalies on empty spots."""
        player = self.table.players[seat - 1]
        for spot in spots:
            player.occupied |= 1 << SPOT_NAMES.index(spot)
            player.anomaly_spots |= 1 << SPOT_NAMES.index(spot)
            player.anomalies += 1
        return self._ask_again()

    def pools(self, contents):
        """The Recruit and Mine pools hold exactly this."""
        pile = Pile.of(contents)
        self.table.recruit_pool[:] = [pile[sign] for sign in WORKERS]
        self.table.mine_pool[:] = [pile[sign] for sign in GOODS[:4]]
        return self._ask_again()

    def offer(self, *keys):
        """Nothing can be built but these: buildings of different types, or the Superproject in Focus."""
        table = self.table
        focus = table.players[table.task.seat].focus
        table.offer[:] = [n.NONE] * len(table.offer)
        table.superprojects[focus] = n.NONE
        for item in (_number(self.book.item_keys, key) for key in keys):
            if item < n.FIRST_SUPERPROJECT:
                table.offer[item // n.DECK_SIZE] = item
            else:
                table.superprojects[focus] = item
        return self._ask_again()

    def lay(self, action, tile):
        """Put this Collapsing Capital tile on the upper hex of its action."""
        deck = n.CAPITAL_ACTIONS.index(action)
        keys = {number: key for number, key in self.book.tile_keys.items() if number // n.DECK_SIZE == deck}
        self.table.tiles[deck * n.HEXES] = _number(keys, tile)
        return self._ask_again()

    def show(self, *cards):
        """Only these Endgame cards are in play."""
        self.table.endgame = sum(1 << self.book.endgame_keys.index(card) for card in cards)
        return self

    def own(self, *keys):
        """The seat to move has these on its board. They are really built, and then the cost is undone."""
        table, seat = self.table, self.deciding
        before = table.copy()
        for key in keys:
            table.tiles[0], table.taken = n.NO_TILE, 0
            self.hold(f"{RICH} 2Sc En", seat=seat).know(*BREAKTHROUGH_NAMES, seat=seat)
            self.offer(key).construct(key)
            assert str(key) in self.seat(seat).board.values()
            _restore(table, before, "taken tiles offer superprojects breakthroughs breakthroughs_left")
            fields = "assets active tired busy powered deployed breakthroughs shapes"
            _restore(table.players[seat - 1], before.players[seat - 1], fields)
        return self._ask_again()


def crowded(*owned, holding="", **options):
    """These items, Anomalies on every other spot, and Caratacus one Paradox from another Anomaly."""
    scene = Scene(holding, leader="caratacus", path="salvation", **options).own(*owned)
    taken = set(scene.me.board)
    taken |= {f"{spot[:-1]}{int(spot[-1]) + 1}" for spot, key in scene.me.board.items() if not key.isdigit()}
    scene.suffer(*(set(SPOT_NAMES) - taken))
    return scene.set(paradoxes=2)


def _restore(record, earlier, fields):
    for field in fields.split():
        setattr(record, field, getattr(earlier, field))

"""Setup, the order of an Era, and the interface of a game."""

from collections import Counter

from . import phases, scoring, spaces, turns, view
from .chance import Deck, Illegal, Seeded, Stacks, forced, in_play
from .exercise import Exercise
from .player import Player
from .rules import PRINTED_RULES, Rules
from .words import CAPITAL_ACTIONS, ICONS, PATHS, RESOURCES, ROWS, SHAPES, WORKERS, worker_set


class Game:
    """A game that waits at each decision. `seats` holds a (Path, Leader, condition) for each player."""

    def __init__(self, seats, chance, boards="a", rules=PRINTED_RULES):
        check_seats(seats, rules)
        self.rules = rules
        self.chance = chance
        self.exercise = Exercise()
        self.players = []
        for seat, (path, leader, condition) in enumerate(seats, 1):
            side = rules.boards["a" if boards == "a" else f"{path}_b"]
            player = Player(seat, path, rules.leaders[leader], rules.conditions[condition], side, rules)
            self.from_side(player, "morale_start")
            self.exercise.start(player.leader)
            self.players.append(player)
        self.era = self.first_player = 1
        self.impact = self.over = False
        self.depth = 0  # how many triggers are being resolved, one within another
        self._set_up_table()
        self.decisions = 0
        self._flow = self._play()
        self._advance(None)

    def _set_up_table(self):
        rules, eras = self.rules, self.rules["game.eras"]
        self.main_board = spaces.lay_out_main_board(self)
        numbers = range(1, self.by_players("game.capital_hexes") + 1)
        self.hexes = {action: [f"{action} {number}" for number in numbers] for action in CAPITAL_ACTIONS}
        self.taken, self.collapsed, self.tiles, self.endgame = set(), set(), {}, []
        self.stacks = {row: Stacks(row, rules.buildings_of(row), self.chance) for row in ROWS}
        self.superproject_deck = Deck.of("superproject", rules.superprojects, eras)
        self.superprojects = [None] * eras
        self.reveal_superproject(1)
        self.anomaly_stacks = None
        if rules["modules.variable_anomalies"]:
            self.anomaly_stacks = Stacks("anomaly_tile", rules.anomaly_tiles, self.chance)
        self.recruit_deck = Deck("recruit_card", range(1, len(rules["recruit.cards"]) + 1), eras)
        self.mine_deck = Deck("mine_card", range(1, len(rules["mine.cards"]) + 1), eras)
        self.recruit_card = {}
        self.recruit_pool, self.mine_pool = dict.fromkeys(WORKERS, 0), dict.fromkeys(RESOURCES, 0)
        copies = rules["breakthroughs.copies"]
        self.breakthroughs = Counter({(shape, icon): copies for shape in SHAPES for icon in ICONS})
        for player in self.players:
            for _ in range(player.starting_breakthroughs):
                if supply := [" ".join(each) for each in self.breakthroughs.elements()]:
                    drawn = tuple(self.chance.pick("breakthrough", player.seat, supply).split())
                    self.breakthroughs[drawn] -= 1
                    player.breakthroughs[drawn] += 1

    def _play(self):
        yield from phases.deal_endgame_cards(self)
        while True:
            phases.preparation(self)
            yield from phases.paradox(self)
            yield from phases.power_up(self)
            yield from phases.warp(self)
            yield from turns.action_rounds(self)
            yield from phases.clean_up(self)
            if self.era == self.rules["game.eras"]:
                break
            if self.impact and self.collapsed == set(self.tiles):
                self.exercise.rule("capital collapsed early")
                break
            phases.next_era(self)
            if self.era == self.rules["game.impact_era"] + 1:
                yield from phases.impact(self)
        yield from scoring.finish(self)

    def _advance(self, move):
        try:
            self.seat, self.moves = self._flow.send(move)
        except StopIteration:
            self.seat, self.moves, self.over = None, [], True

    def play(self, move):
        if move not in self.moves:
            raise Illegal(f"{move!r} is not among {self.moves}")
        self.decisions += 1
        self._advance(move)

    def state(self):
        return view.position(self)

    # What the rules ask of the game as a whole

    def turn_order(self):
        return self.players[self.first_player - 1 :] + self.players[: self.first_player - 1]

    def by_players(self, key):
        return self.rules[key][len(self.players) - 2]

    def reveal_superproject(self, era):
        self.superprojects[era - 1] = self.rules.superprojects[self.superproject_deck.draw(self.chance)]

    def from_side(self, player, field, index=None):
        """A value on the Player board. Where it differs from side A, it counts as exercised."""
        value, usual = player.side[field], self.rules.boards["a"][field]
        if index is not None:
            value, usual = value[index], usual[min(index, len(usual) - 1)]
        if value != usual:
            self.exercise.note(player.side, field)
        return value

    def side_workers(self, player, field):
        return worker_set(self.from_side(player, field))

    def qualifies(self, player, worker, workers):
        """`Worker.among`, for a Worker that really is placed: a stand-in counts as exercised."""
        if worker.among(workers) and worker.kind not in workers:
            self.exercise.ability(player, "genius_scientists")
        return worker.among(workers)

    def retrieve(self, player, worker):
        if worker.motivated:
            self.exercise.ability(player, "never_motivated")
        active = worker.motivated and not player.abilities["never_motivated"]
        (player.active if active else player.tired)[worker.kind] += 1

    def earns_bonus(self, worker, key):
        workers = self.rules.workers(key)
        return worker.among(workers) if self.rules["rulings.stand_in_bonuses"] else worker.kind in workers


def dealable(components, path):
    own = [component for component in components.values() if component["path"] == path]
    return forced(own) or in_play(own)


def check_seats(seats, rules):
    paths = [path for path, _, _ in seats]
    if not 2 <= len(paths) == len(set(paths) & set(PATHS)):
        raise Illegal(f"two to four different Paths must play, not {paths}")
    for path, leader, condition in seats:
        if leader not in dealable(rules.leaders, path) or condition not in dealable(rules.conditions, path):
            raise Illegal(f"{path} cannot have {leader} and {condition}")


def play_random_game(seed, players=4, boards="a", changes=None):
    """Play a whole game with random chance and random moves, and return it."""
    rules = Rules(changes) if changes else PRINTED_RULES
    chance = Seeded(seed)
    pick = chance.random.choice
    seats = [
        (path, pick(dealable(rules.leaders, path)), pick(dealable(rules.conditions, path)))
        for path in chance.random.sample(PATHS, players)
    ]
    game = Game(seats, chance, boards, rules)
    while not game.over:
        game.play(pick(game.moves))
    return game

"""Plays a game in the kernel and in the referee side by side, and compares them at every decision."""

import random
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from anasim import Position
from tests.random_cards import random_cards
from tests.random_rules import random_changes
from tests.referee import Fed, Game, Illegal, Rules
from tests.referee.rules import PRINTED_RULES
from tests.referee.words import PATHS, ROWS

VARIANTS = ("fixed_paradox", "tight_council", "endgame_draft")
STRATEGIES = ("standard", "random", "eager")


class Disagreement(AssertionError):
    pass


@dataclass
class Setup:
    """A game to compare. A strategy is one of the kernel's, or "eager", which is `eager_move`."""

    seed: int
    strategies: tuple
    boards: str = "a"
    changes: dict = field(default_factory=dict)

    def position(self):
        return Position(
            players=len(self.strategies), seed=self.seed, game=0, boards=self.boards, set=self.changes
        )

    def __str__(self):
        return (
            f"Position(players={len(self.strategies)}, seed={self.seed}, game=0, "
            f"boards={self.boards!r}, set={self.changes!r})"
        )


class Match:
    """Both implementations at the same decision. Any difference raises `Disagreement`."""

    def __init__(self, setup, referee_changes=None):
        changes = setup.changes | (referee_changes or {})
        self.setup = setup
        self.played = []
        self.kernel = setup.position()
        self.chance = Fed()
        self.outcomes_fed = 0
        seats = [(seat["path"], seat["leader"], seat["condition"]) for seat in self.kernel.state()["players"]]
        self._feed()
        try:
            self.referee = Game(
                seats, self.chance, setup.boards, Rules(changes) if changes else PRINTED_RULES
            )
        except Illegal as error:
            self._disagree([str(error)])
        self.compare()

    def play(self, move):
        self.played.append(move)
        self.kernel.play(move)
        self._feed()
        try:
            self.referee.play(move)
        except Illegal as error:
            self._disagree([str(error)])
        self.compare()

    def _feed(self):
        outcomes = self.kernel.chance
        self.chance.feed(outcomes[self.outcomes_fed :])
        self.outcomes_fed = len(outcomes)

    def compare(self):
        kernel, referee = self.kernel, self.referee
        found = list(differences(kernel.state(), referee.state(), "state"))
        if not (kernel.over or referee.over):
            found += differences(kernel.seat, referee.seat, "seat")
        offered, legal = sorted(map(bare, kernel.moves())), sorted(referee.moves)
        if offered != legal:
            found.append(f"moves only the kernel has: {list(Counter(offered) - Counter(legal))}")
            found.append(f"moves only the referee has: {list(Counter(legal) - Counter(offered))}")
        if unused := self.chance.unused():
            found.append(f"chance outcomes that the rules do not call for: {unused}")
        if found:
            self._disagree(found)

    def _disagree(self, found):
        raise Disagreement("\n".join([*found, str(self.setup), f"after {self.played}"])) from None


@cache
def bare(move):
    return move.partition(":")[0]


def differences(kernel, referee, where):
    if kernel == referee:
        return
    if isinstance(kernel, dict) and isinstance(referee, dict):
        for key in kernel | referee:
            yield from differences(kernel.get(key, "absent"), referee.get(key, "absent"), f"{where}.{key}")
    elif where == "state.players" and len(kernel) == len(referee):
        for seat, pair in enumerate(zip(kernel, referee, strict=True), 1):
            yield from differences(*pair, f"seat {seat}")
    else:
        yield f"{where}: kernel {kernel!r}, referee {referee!r}"


def eager_move(game, dice):
    """A random move, weighted towards building things and using them, which random play seldom does."""
    superprojects = game.rules.superprojects
    player = game.players[game.seat - 1]
    own = {item.key for item in player.working}
    debts = {f"focus {era}" for era in player.warps.values()}

    def weight(move):
        last = move.rpartition(" ")[2]
        if move in ("pass", "skip", "power 0"):
            return 0.1
        if last in superprojects or last == "evacuate" or move in debts:
            return 12
        return 4 if last in own or last == "supply" or " construct " in move else 1

    return dice.choices(game.moves, [weight(move) for move in game.moves])[0]


def compare_game(setup, referee_changes=None):
    """Play a whole game in both, and return the referee's."""
    match = Match(setup, referee_changes)
    dice = random.Random(setup.seed)
    while not match.referee.over:
        strategy = setup.strategies[match.referee.seat - 1]
        eager = strategy == "eager"
        match.play(eager_move(match.referee, dice) if eager else bare(match.kernel.suggest(strategy)))
    return match.referee


def starts(**values):
    return {f"paths.{path}.start.{key}": value for path in PATHS for key, value in values.items()}


WEALTH = starts(titanium=12, uranium=6, gold=6, neutronium=4, water=25, energy_cores=10)
WEALTH |= starts(active="3 scientist, 2 engineer, 2 administrator, 1 genius")


def cheap_rules(dice):
    """Wealth and low prices, so that Superprojects, full rows and Evacuations are common."""
    changes = WEALTH | starts(breakthroughs=dice.choice([3, 7]))
    if dice.random() < 0.5:
        changes |= {f"superprojects.{key}.price": "1 any" for key in PRINTED_RULES.superprojects}
    else:
        changes |= {f"boards.{side}.{row}": ["1 any"] * 3 for side in PRINTED_RULES.boards for row in ROWS}
    changes[f"superprojects.{dice.choice(list(PRINTED_RULES.superprojects))}.deal"] = "always"
    changes[f"buildings.{dice.choice(list(PRINTED_RULES.buildings))}.deal"] = "always"
    if dice.random() < 0.4:
        morale = dice.choice([1, 7])
        changes |= {f"boards.{side}.morale_start": morale for side in PRINTED_RULES.boards}
        if morale == 1:
            changes["superprojects.synthetic_endorphins.deal"] = "always"
    return changes | {"evacuation.cap": dice.choice([12, 30])}


def crowded_rules(dice):
    """Anomalies all the time and few Breakthroughs, so that boards fill up and the supply runs out."""
    changes = cheap_rules(dice) | {"anomaly.paradox_limit": 1, "anomaly.warp_returns": dice.choice([0, 1, 2])}
    changes |= {"breakthroughs.copies": 1} | starts(breakthroughs=3)
    paradoxes = f"{dice.choice([1, 1, 3])} paradox"
    for leader in PRINTED_RULES.leaders.values():
        if dice.random() < 0.6:
            changes[f"{leader.title}.use"] = "free"
            changes |= {f"{leader.title}.cost": "nothing", f"{leader.title}.gain": paradoxes}
    if dice.random() < 0.3:
        changes["anomaly.seal_cost"] = ["99 water"]
    risky = dice.sample(list(PRINTED_RULES.buildings), dice.choice([10, 60]))
    return changes | {f"buildings.{key}.when_built": "1 paradox" for key in risky}


def setup_of(number):
    """The game with this number. Of each ten, four have the printed values and three have random ones."""
    dice = random.Random(number)
    players, boards, kind = dice.choice([2, 3, 4]), dice.choice("ab"), number % 10
    strategies = tuple(dice.choice(STRATEGIES) for _ in range(players))
    if kind >= 7:
        changes = random_changes(number, wild=kind == 9)
        return Setup(number, strategies, boards, changes | WEALTH if dice.random() < 0.5 else changes)
    changes = {f"variants.{variant}": True for variant in VARIANTS if dice.random() < 0.25}
    if kind < 2:
        strategies = (STRATEGIES[kind],) * players
    elif kind >= 4:
        strategies = ("eager",) * players
        changes |= crowded_rules(dice) if kind == 6 else cheap_rules(dice)
    return Setup(number, strategies, boards, changes)


def card_setup_of(number):
    """The game with this number among those under random cards."""
    dice = random.Random(f"cards {number}")
    strategies = tuple(dice.choice(STRATEGIES) for _ in range(dice.choice([2, 3, 4])))
    return Setup(number, strategies, dice.choice("ab"), random_cards(number))


@dataclass
class Tally:
    games: int = 0
    decisions: int = 0
    disagreements: list = field(default_factory=list)
    exercised: Counter = field(default_factory=Counter)

    def add(self, other):
        self.games += other.games
        self.decisions += other.decisions
        self.disagreements += other.disagreements
        self.exercised.update(other.exercised)

    def counts(self, expected):
        return {name: self.exercised[name] for name in expected}

    def never_exercised(self, expected):
        return [name for name in expected if not self.exercised[name]]


def compare_games(numbers, cards=False):
    """Only games on which both agree count towards the decisions and the effects exercised."""
    tally = Tally()
    for number in numbers:
        try:
            game = compare_game((card_setup_of if cards else setup_of)(number))
        except Disagreement as disagreement:
            tally.add(Tally(1, disagreements=[f"game {number}: {disagreement}"]))
        else:
            tally.add(Tally(1, game.decisions, exercised=game.exercise))
    return tally

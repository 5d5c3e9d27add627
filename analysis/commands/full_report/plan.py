"""What the full report plays: who, and how many games. Making a plan checks the options."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from analysis.commands.effects.command import KINDS, plan_trial
from analysis.commands.report.threshold import MAIN_FINDINGS
from analysis.commands.tune.search import FEWEST_GAMES, can_tune
from analysis.engine import options
from analysis.engine.options import DEFAULT_STRATEGY
from analysis.engine.setup import Setup
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.recipe import is_learned

if TYPE_CHECKING:
    from analysis.commands.effects.worth import Trial

SEATS = 4
STYLES = ("builder", "researcher", "traveller", "rusher", "cautious", "borrower")
NOVICE = "novice"
LEARNED = ("expert-2", "expert")  # a learned player is checked by the first of these that is another
INDEPENDENT = (
    "expert",
    "expert-2",
    DEFAULT_STRATEGY,
)  # made apart from each other, for each rate's range
MASTER, SEARCH = "master", "search"
TUNED_PLAYERS = 3
FEWEST_EDIT_GAMES = 3000  # with fewer, no edit is tested
RUNS_FOLDER = "runs"

# Games, as shares of the main run's.
RUNS = {4: 1, 3: 1 / 2, 2: 1 / 2}  # by number of players, as is the next
RISK = {4: 1 / 20, 3: 1 / 50, 2: 1 / 50}  # in each experiment, as is the next
EFFECTS = 1 / 10
LEVEL = 1 / 5
TUNING = 2 / 5
CHALLENGE = 1 / 50  # of a level's player against three of the main one
EDITS = 3 / 4  # to find an edit for one finding
SLOW = 1 / 50  # for search, and for the master


def run_name(players: int) -> str:
    return f"{players}-players"


class Plan:
    def __init__(
        self, setup: Setup, games: int, search: bool, threshold: float, master: bool = False
    ) -> None:
        with options.blaming_strategy():
            self.strategy, *more = options.strategy_list(setup["strategy"]) or [DEFAULT_STRATEGY]
            if more:
                raise BadInput("the full report has one main player: give --strategy one name or file")
        self.games, self.threshold, self.seed = games, threshold, setup["seed"]
        self.matches = {
            players: setup.match(players=players, seed=self.seed_of(SEATS - players)) for players in RUNS
        }
        self.main = self.matches[SEATS]
        self.player = self.main.entrants[0]
        learned = self._others(LEARNED)[:1] if is_learned(self.player.spec) else []
        # Each of these fills a table of its own. The `checks` also play against the main player.
        self.checks = learned + self._others([DEFAULT_STRATEGY, NOVICE])
        self.further = [name for name in self._others(INDEPENDENT) if name not in self.checks]
        self.slow = self._others([MASTER] * master) + [SEARCH] * search
        self.tuned_players = TUNED_PLAYERS * (can_tune(self.player) and not self.player.spec["playouts"])
        self.styles = [name for name in STYLES if name in catalog.strategy_names()]
        self.edit_games = self.share(EDITS) if self.share(EDITS) >= FEWEST_EDIT_GAMES else 0
        self.tuning_games = max(self.share(TUNING), FEWEST_GAMES)

    @property
    def quick_games(self) -> int:
        """Without the `slow` players, if every main finding needs an edit."""
        return self.total + MAIN_FINDINGS * self.edit_games

    @property
    def most_games(self) -> int:
        return self.quick_games + len(self.slow) * self.share(SLOW)

    def _others(self, names: Sequence[str]) -> list[str]:
        """Those of some shipped strategies that are not the main player."""
        shipped, rulebook = catalog.strategy_names(), self.main.rulebook
        found = (name for name in names if name in shipped)
        return [name for name in found if catalog.load_strategy(name, rulebook).spec != self.player.spec]

    def share(self, share: float) -> int:
        return max(round(share * self.games), 1)

    def seed_of(self, number: int) -> int:
        """Each run has its own seed, so that their estimates are independent. The main run is number 0."""
        return (self.seed + number) % (options.MAX_SEED + 1)

    def seated(self, strategies: Sequence[str], number: int) -> Match:
        """The main match with other players, in run `number`."""
        loaded = {name: catalog.load_strategy(name, self.main.rulebook) for name in dict.fromkeys(strategies)}
        entrants = tuple(loaded[strategies[seat % len(strategies)]] for seat in range(SEATS))
        return replace(self.main, entrants=entrants, seed=self.seed_of(number))

    @property
    def mixes(self) -> list[list[str]]:
        """Tables of styles, at which each sits equally often."""
        styles = self.styles + [DEFAULT_STRATEGY] * (len(self.styles) % 2)
        firsts = range(0, len(styles), 2)
        return [[styles[(first + seat) % len(styles)] for seat in range(SEATS)] for first in firsts]

    @cached_property
    def trial(self) -> "Trial":
        return plan_trial(self.main, self.share(EFFECTS), KINDS)

    @property
    def risks(self) -> list[tuple[Match, int]]:
        return [(self.matches[players], self.share(share)) for players, share in RISK.items()]

    @cached_property
    def total(self) -> int:
        """Without the `slow` players, and the search for edits."""
        from analysis.commands.risk.study import risk_experiments
        from analysis.engine.collecting import games_to_play

        alone = len(self.checks) + self.tuned_players
        return (
            sum(map(self.share, RUNS.values()))
            + games_to_play(self.trial.experiments())
            + sum(games_to_play(risk_experiments(*size)) for size in self.risks)
            + (alone + len(self.further)) * self.share(LEVEL)
            + sum(self.share(LEVEL / len(self.mixes)) for _ in self.mixes)
            + (alone + len(self.styles)) * self.share(CHALLENGE)
            + self.tuned_players * self.tuning_games
        )

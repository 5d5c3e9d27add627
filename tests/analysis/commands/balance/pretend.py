"""A stand-in for the game with known win rates, so that a whole search takes no games."""

import numpy as np

from analysis.commands.balance.search import Search
from simcore.anachrony.names import PATHS
from simcore.anachrony.rulebook import load_rules

BLOCK = 512  # games
WORTH = {"titanium": 0.07, "uranium": 0.08, "gold": 0.06, "neutronium": 0.15, "water": 0.035}
WORTH |= {"energy_cores": 0.1, "breakthroughs": 0.2}


def true_rates(rulebook, strengths):
    """Each Path's win rate with four players. Goods have falling returns."""

    def strength(values, path):
        start = values["paths"][path]["start"]
        conditions = [each for each in values["conditions"].values() if each["path"] == path]
        goods = sum(worth * 10 * np.log1p(start[good] / 8) for good, worth in WORTH.items())
        return goods + sum(0.05 * each["vp"] + 0.17 * each["bonus_vp"] for each in conditions)

    odds = (
        np.exp([strength(rulebook.values, p) - strength(load_rules().values, p) for p in PATHS]) * strengths
    )
    return odds / odds.sum()


def wins_so_far(key, rates, games):
    whole, part = divmod(games, BLOCK)
    blocks = np.random.default_rng(key).multinomial(BLOCK, rates, whole + 1)
    return blocks[:whole].sum(axis=0) + blocks[whole] * (part / BLOCK)


def pretend(monkeypatch, strengths, others=None):
    """Make `balance` draw wins from `true_rates`. Any strategy but `random` has the `others` strengths."""

    def play(search, arms, games):
        found = []
        for (match,), first in arms:
            own = strengths if others is None or match.entrants[0].name == "random" else others
            rates = true_rates(match.rulebook, own)
            # What the first k games gave depends on k alone, so that any slicing adds up to the same.
            stage, done = divmod(first, 1 << 44)
            key = [match.seed, stage, int(1e9 * rates[0])]
            wins = wins_so_far(key, rates, done + games) - wins_so_far(key, rates, done)
            sums = search.board.empty()
            for row, (kind, path) in enumerate(search.board.groups[["kind", "path"]].to_numpy()):
                won = games / 4 if kind == "seats" else wins[PATHS.index(path.lower())]
                sums[row] = np.array([games, won, won]) / (2 if kind in ("leaders", "conditions") else 1)
            found.append(sums)
            search.budget.count(games)
        return found

    monkeypatch.setattr(Search, "_play", play)

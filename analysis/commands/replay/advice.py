"""Each legal move's chance of winning, from playouts."""

import time

import numpy as np
import pandas as pd

from analysis.commands.replay.prospects import Prospects
from analysis.estimates.wilson import Z, wilson
from simcore.anachrony.driving.stepping import LiveGame

DECISIONS = 1_600_000  # played for one piece of advice
ROUNDS = 5
MOST_SECONDS = 1.6  # a slow or busy machine leaves out the last rounds, and gets wider intervals


def advise(live: LiveGame) -> pd.DataFrame:
    """A row for each legal move, best first: `move`, `win`, `low`, `high` and `playouts`.

    `lead`, `lead_low` and `lead_high` are the final VP over the best rival, which still tell moves apart
    when the game is as good as won or lost.
    """
    prospects = Prospects(live)
    began = time.monotonic()  # after any compiling, so that the first advice is as good as any
    moves = contenders = list(prospects.wins)
    for number in range(ROUNDS):
        before = time.monotonic()
        prospects.spend(DECISIONS // ROUNDS, contenders)
        now = time.monotonic()
        if (now - began) + (now - before) > MOST_SECONDS:
            break
        # A move that has been lucky gets more playouts, so luck does not stay at the top.
        count = max(2, len(moves) >> number + 3)
        by_lead = sorted(moves, key=lambda move: -prospects.leads[move].mean())
        contenders = [prospects.first_thought, *_ranked(prospects)[:count], *by_lead[:count]]
    return pd.DataFrame(_row(live, prospects, move) for move in _ranked(prospects))


def _ranked(prospects: Prospects) -> list[int]:
    return sorted(
        prospects.wins, key=lambda move: (-prospects.wins[move].mean(), -prospects.leads[move].mean())
    )


def _row(live: LiveGame, prospects: Prospects, move: int) -> dict[str, str | float]:
    wins, leads = prospects.wins[move], prospects.leads[move]
    low, high = map(float, wilson(wins.mean(), len(wins)))
    lead, half = leads.mean(), Z * leads.std(ddof=1) / np.sqrt(len(leads))
    chance = {"move": live.name(move), "win": wins.mean(), "low": low, "high": high, "playouts": len(wins)}
    return chance | {"lead": lead, "lead_low": lead - half, "lead_high": lead + half}

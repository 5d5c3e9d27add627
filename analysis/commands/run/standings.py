"""The short win-rate table that closes a run. It loads neither pandas nor scipy, to keep small runs quick."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from analysis.engine.stopping import percent
from analysis.engine.terminal import table_text
from analysis.estimates.wilson import wilson
from analysis.runs.stored_run import StoredRun
from simcore.runtime.columns import to_numpy


class Standing(NamedTuple):
    name: str
    games: int
    win_rate: float  # of one seat, with its 95% interval
    low: float
    high: float
    score: float


def standings(run: StoredRun, by: str) -> list[Standing]:
    """Win rates by `path` or by `strategy`, best first."""
    seats: Counter[str] = Counter()
    wins: Counter[str] = Counter()
    scores: Counter[str] = Counter()
    for chunk in run.arrow_chunks("players", [by, "win", "score"]):
        for batch in chunk.to_batches():
            names = batch[by].dictionary.to_pylist()
            codes = to_numpy(batch[by].indices, np.int64, null=len(names))
            for totals, column in ((seats, None), (wins, "win"), (scores, "score")):
                weights = to_numpy(batch[column], np.float64) if column else None
                sums = np.bincount(codes, weights, minlength=len(names))[: len(names)]
                totals.update(dict(zip(names, sums.tolist(), strict=True)))

    # Seats in one game are not independent. The unit is the game, which a strategy's seats win together.
    seats_a_game = Counter(strategy["name"] for strategy in run.info["strategies"] if by == "strategy")
    rows = []
    for name, count in (+seats).items():
        together = seats_a_game.get(name, 1)
        low, high = map(float, wilson(wins[name] / (count // together), count // together))
        rate, score = wins[name] / count, scores[name] / count
        rows.append(Standing(name, count // together, rate, low / together, high / together, score))
    return sorted(rows, key=lambda row: -row.win_rate)


def standings_text(run: StoredRun) -> list[str]:
    """In paragraphs: win rates by Path, and by strategy if there are several."""
    players, games = run.info["settings"]["players"], run.games_played
    parts = [
        f"{games:,} game{'s' * (games != 1)} of {players} players, seed {run.info['seed']}. "
        f"A fair share of the wins is {1 / players:.1%}."
    ]
    asked, reached = run.info["settings"].get("precision"), run.info.get("precision_reached")
    if asked and reached:
        verdict = "within" if reached <= asked else "so --games ended the run short of"
        parts.append(
            f"The widest interval is +/-{100 * reached:.3g}%, {verdict} the {percent(asked)} asked for."
        )
    mixed = len({strategy["name"] for strategy in run.info["strategies"]}) > 1
    for by in ("path", "strategy") if mixed else ("path",):
        rows = (
            (s.name, f"{s.games:,}", f"{s.win_rate:.1%}", f"{s.low:.1%} to {s.high:.1%}", f"{s.score:.1f}")
            for s in standings(run, by)
        )
        parts.append(table_text((by.capitalize(), "Games", "Win rate", "95% interval", "Mean score"), rows))
    return parts

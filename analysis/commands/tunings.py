"""`--retune`: independent tunings, with equal effort for every arm, and intervals that hold their spread."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.adapting import adapted_once, can_adapt
from analysis.commands.tune.search import FEWEST_GAMES
from analysis.engine import options
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import Z
from simcore.anachrony.driving.match import Entrant, Match
from simcore.errors import BadInput

FEWEST_TUNINGS, MOST_TUNINGS = 3, 100
TUNINGS = 5  # five tunings give intervals half as wide as three do


class Effort(NamedTuple):
    """What every arm gets alike: so many tunings, of so many games each."""

    tunings: int
    games: int

    def share_of(self, games: int) -> int:
        """The games that are played after each tuning, to measure it."""
        return max(games // self.tunings, 2)


def read_effort(entrants: Sequence[Entrant], tunings: options.Number | None, games: options.Number) -> Effort:
    """For those of these players that can adapt."""
    tunable = {entrant.name for entrant in entrants if can_adapt(entrant)}
    if not tunable:
        raise BadInput(
            f"--retune needs a learned player or one made of weights, and {entrants[0].name} is neither"
        )
    count = TUNINGS if tunings is None else tunings
    return Effort(
        options.whole_number(count, "--tunings", FEWEST_TUNINGS, MOST_TUNINGS),
        options.whole_number(games, "--tuning-games", FEWEST_GAMES * len(tunable), options.MAX_GAMES),
    )


def tunings(
    work: Workspace, matches: Sequence[Match], effort: Effort, alone: bool = False
) -> Iterator[list[Match]]:
    """The matches after each tuning, as `adapted_once` gives them.

    Each tuning has a seed of its own. So they are independent, and equal matches still come out the same.
    """
    for number in range(effort.tunings):
        seed = int(np.random.SeedSequence([matches[0].seed, number]).generate_state(1)[0])
        with work.progress(effort.games * len(matches), f"Tuning {number + 1} of {effort.tunings}"):
            tuned = [adapted_once(work, match, effort.games, seed, alone) for match in matches]
        yield tuned


def count_changed(matches: Sequence[Match], tuned: Sequence[Match]) -> int:
    """In how many of the matches a tuning changed a player."""

    def weights(match: Match) -> list[object]:
        return [each.spec.get(part) for each in match.entrants for part in ("weights", "factors", "network")]

    return sum(weights(old) != weights(new) for old, new in zip(matches, tuned, strict=True))


def changed_text(changed: int, tried: int) -> str:
    if not changed:
        return "No tuning found better weights, so nobody played differently: try more --tuning-games."
    return f"{changed} of the {tried} tunings changed how the players play."


def over_tunings(
    tables: Sequence[pd.DataFrame], keys: Sequence[str] = ("measure", "group", "kind")
) -> pd.DataFrame:
    """The mean of independent rounds' effects, and their standard deviation as `spread`.

    The interval is Student's, on the rounds, which differ by both their tuning and their games. It is never
    narrower than the games alone make it. `error` is of the games alone.
    """
    rounds = pd.concat(tables, ignore_index=True)
    rounds[["error", "unpaired_error"]] **= 2
    groups = rounds.groupby(list(keys), sort=False, observed=True)
    table = groups[["games", "changed"]].sum().join(groups[["baseline", "variant", "difference"]].mean())
    difference, count, spread = table["difference"], groups["difference"].count(), groups["difference"].std()
    errors = groups[["error", "unpaired_error"]].sum().pow(0.5).div(count, axis=0)
    half = np.maximum(special.stdtrit(count - 1, 0.975) * spread / count**0.5, Z * errors["error"])
    p_value = np.maximum(
        2 * special.stdtr(count - 1, -difference.abs() / (spread / count**0.5).clip(lower=1e-12)),
        2 * special.ndtr(-difference.abs() / errors["error"].clip(lower=1e-12)),
    )
    table = table.assign(low=difference - half, high=difference + half, p_value=p_value.fillna(1))
    return table.join(errors).assign(spread=spread).reset_index()

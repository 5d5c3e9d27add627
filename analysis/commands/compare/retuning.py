"""`compare --retune`: judge a change by players who have adapted to it, with the noise of tuning counted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.adapting import adapted_once, can_adapt
from analysis.commands.compare.pairing import play_pairs
from analysis.commands.tune.search import FEWEST_GAMES
from analysis.engine import options
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import Z
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput

FEWEST_TUNINGS, MOST_TUNINGS = 3, 100
TUNINGS, TUNING_GAMES = 5, 60_000  # five tunings give intervals half as wide as three do


class Effort(NamedTuple):
    """What every arm gets alike: so many tunings, of so many games each."""

    tunings: int
    games: int


def read_effort(match: Match, tunings: options.Number | None, games: options.Number | None) -> Effort:
    tunable = {entrant.name for entrant in match.entrants if can_adapt(entrant)}
    if not tunable:
        raise BadInput(
            f"--retune needs a learned player or one made of weights, and {match.entrants[0].name} is neither"
        )
    tunings, games = TUNINGS if tunings is None else tunings, TUNING_GAMES if games is None else games
    return Effort(
        options.whole_number(tunings, "--tunings", FEWEST_TUNINGS, MOST_TUNINGS),
        options.whole_number(games, "--tuning-games", FEWEST_GAMES * len(tunable), options.MAX_GAMES),
    )


def adapted_effects(
    work: Workspace, matches: Sequence[Match], effort: Effort, games: int
) -> tuple[list[pd.DataFrame], int]:
    """The effects of each variant (the baseline is the first match), and how many tunings changed a player.

    Each round tunes every arm from a seed of its own, and then plays its own share of the games. So the
    rounds are independent, and arms with the same rules still come out the same.
    """
    rounds, changed = [], 0
    for number in range(effort.tunings):
        seed = int(np.random.SeedSequence([matches[0].seed, number]).generate_state(1)[0])
        label = f"Tuning {number + 1} of {effort.tunings}"
        with work.progress(effort.games * len(matches), label):
            tuned = [adapted_once(work, match, effort.games, seed) for match in matches]
        changed += sum(_weights(old) != _weights(new) for old, new in zip(matches, tuned, strict=True))
        share = max(games // effort.tunings, 2)
        rounds.append(play_pairs(work, tuned, Stop(share), number * share))
    return [over_tunings(tables) for tables in zip(*rounds, strict=True)], changed


def _weights(match: Match) -> list[object]:
    return [
        entrant.spec.get(part) for entrant in match.entrants for part in ("weights", "factors", "network")
    ]


def over_tunings(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The mean of independent rounds' effects, and their standard deviation as `spread`.

    The interval is Student's, on the rounds, which differ by both their tuning and their games. It is never
    narrower than the games alone make it. `error` is of the games alone.
    """
    rounds = pd.concat(tables, ignore_index=True)
    rounds[["error", "unpaired_error"]] **= 2
    groups = rounds.groupby(["measure", "group", "kind"], sort=False)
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

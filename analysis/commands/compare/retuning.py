"""`compare --retune`: judge a change by players who have adapted to it, with the noise of tuning counted."""

from collections.abc import Sequence

import pandas as pd

from analysis.commands.compare.pairing import play_pairs
from analysis.commands.tunings import Effort, count_changed, tunings
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from simcore.anachrony.driving.match import Match

TUNING_GAMES = 60_000


def adapted_rounds(
    work: Workspace, matches: Sequence[Match], effort: Effort, games: int
) -> tuple[list[Sequence[pd.DataFrame]], int]:
    """Each variant's effects after each tuning, and how many tunings changed a player.

    The baseline is the first match. Each tuning plays its own share of the games.
    """
    rounds, changed, share = [], 0, effort.share_of(games)
    for number, tuned in enumerate(tunings(work, matches, effort)):
        changed += count_changed(matches, tuned)
        rounds.append(play_pairs(work, tuned, Stop(share), number * share))
    return list(zip(*rounds, strict=True)), changed

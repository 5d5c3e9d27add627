"""Estimates: a run's tables in, a table out, with 95% intervals that take the game as the independent unit.

    from anasim import estimates

    estimates.win_rates(run.players, "leader")

For a run too large to load, give each of `run.chunks()` to a `Totals`. docs/tables.md lists them all.
"""

from analysis.estimates.chosen_leaders import chosen_leader_win_rates
from analysis.estimates.groups import means, rates, shares
from analysis.estimates.items import build_shares, item_stats
from analysis.estimates.levels import across_levels
from analysis.estimates.pairs import paired, worth_per_build
from analysis.estimates.scores import score_sources, score_spread, winning_margins
from analysis.estimates.sums import Totals
from analysis.estimates.verdicts import against_fair, games_needed, judge
from analysis.estimates.wins import endgame_effects, head_to_head, impact_win_rates, win_rate_gaps, win_rates
from analysis.runs import items as _items
from analysis.runs.stored_run import StoredRun as _Run

__all__ = [
    "Totals",
    "across_levels",
    "against_fair",
    "build_shares",
    "building_stacks",
    "chosen_leader_win_rates",
    "endgame_effects",
    "games_needed",
    "head_to_head",
    "impact_win_rates",
    "item_stats",
    "judge",
    "means",
    "paired",
    "rates",
    "score_sources",
    "score_spread",
    "shares",
    "win_rate_gaps",
    "win_rates",
    "winning_margins",
    "worth_per_build",
]


def building_stacks(run: _Run) -> dict[str, list[str]]:
    """The `stacks` that `item_stats` needs: the buildings behind the bits of each `offered_*` column."""
    return _items.building_stacks(run.rulebook)

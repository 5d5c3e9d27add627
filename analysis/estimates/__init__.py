"""Estimates: tables in, a table out, with 95% intervals that take the game as the independent unit.

Call one on whole tables, as in `win_rates(run.players, "leader")`. For a run too large to load, take
`win_rates.sums(...)` of each chunk, and give `add_sums` of them to `win_rates.finish`.
"""

from analysis.estimates.chosen_leaders import chosen_leader_win_rates
from analysis.estimates.groups import means, rates, shares
from analysis.estimates.intervals import mean_table, rate_table, share_table, wilson
from analysis.estimates.items import build_shares, item_stats, offers, with_builders
from analysis.estimates.levels import DEPENDS, HOLDS, OPEN, across_levels
from analysis.estimates.pairs import paired, worth_per_build
from analysis.estimates.scores import score_sources, score_spread, winning_margins
from analysis.estimates.sums import Estimate, Totals, add_sums, count, estimate, tally
from analysis.estimates.verdicts import EVEN, FINDING, UNDECIDED, against_fair, games_needed, judge
from analysis.estimates.wins import endgame_effects, head_to_head, impact_win_rates, win_rate_gaps, win_rates

__all__ = [
    "DEPENDS",
    "EVEN",
    "FINDING",
    "HOLDS",
    "OPEN",
    "UNDECIDED",
    "Estimate",
    "Totals",
    "across_levels",
    "add_sums",
    "against_fair",
    "build_shares",
    "chosen_leader_win_rates",
    "count",
    "endgame_effects",
    "estimate",
    "games_needed",
    "head_to_head",
    "impact_win_rates",
    "item_stats",
    "judge",
    "mean_table",
    "means",
    "offers",
    "paired",
    "rate_table",
    "rates",
    "score_sources",
    "score_spread",
    "share_table",
    "shares",
    "tally",
    "wilson",
    "win_rate_gaps",
    "win_rates",
    "winning_margins",
    "with_builders",
    "worth_per_build",
]

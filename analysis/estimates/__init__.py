"""Estimates: tables in, a table out, with 95% intervals that take the game as the independent unit.

Call one on whole tables, as in `win_rates(run.players, "leader")`. For a run too large to load, take
`win_rates.sums(...)` of each chunk, and give `add_sums` of them to `win_rates.finish`.
"""

"""Every estimate of the report, on a small run. Each takes tables and gives a table."""

import anasim
from analysis import estimates as e
from analysis.report import building_stacks

run = anasim.run(games=2000, seed=1)
games, players, builds = run.games, run.players, run.builds


def show(title, table):
    print(f"\n{title}\n{table.head(4).round(3).to_string(index=False)}")


paths = e.win_rates(players, "path")
show("Win rates", paths)
show("Which of them are findings", e.judge(e.against_fair(paths), threshold=0.02))
show("Each Leader against the other of its Path", e.win_rate_gaps(players, "leader", within="path"))
show("If everybody chose the better Leader", e.chosen_leader_win_rates(players))
show("Path against Path", e.head_to_head(players))
show("Whom the Endgame cards favour", e.endgame_effects(games, players))
show("Buildings and Superprojects", e.item_stats(games, players, builds, building_stacks(run.rulebook)))
show("Who builds them", e.build_shares(players, builds, by="path"))
show("The spread of scores", e.score_spread(players))
show("Their sources", e.score_sources(players))
show("Winning margins", e.winning_margins(players))
show("The game's length", e.shares(games, "eras"))
show("Win rate by place at the Impact", e.impact_win_rates(players))
show("How often players evacuate", e.rates(players, "evacuation_era", by="condition"))
show("Anomalies in a game", e.means(players, "anomalies_suffered", by="path"))

# A run too large to load gives the same table, chunk by chunk.
sums = (e.win_rates.sums(chunk["players"]) for chunk in run.chunks({"players": ["game", "path", "win"]}))
show("Win rates again", e.win_rates.finish(e.add_sums(sums)))

print(f"\nGames needed to see a Path 1 point from 25%: {e.games_needed(0.25, 0.01, tests=4):,}")

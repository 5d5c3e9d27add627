"""Every estimate of the report, on a small run. Each takes tables and gives a table."""

from pathlib import Path
from tempfile import TemporaryDirectory

import anasim
from anasim import estimates as e

run = anasim.run(games=1000, seed=1)
games, players, builds = run.games, run.players, run.builds


def show(title, table):
    print(f"\n{title}\n{table.head(4).round(3).to_string(index=False)}")


paths = e.win_rates(players, "path")
show("Win rates", paths)
judged = e.judge(e.against_fair(paths), threshold=0.02)
show("Which of them are findings", judged)
show("Each Leader against the other of its Path", e.win_rate_gaps(players, "leader", within="path"))
show("If everybody chose the better Leader", e.chosen_leader_win_rates(players))
show("Path against Path", e.head_to_head(players))
show("Whom the Endgame cards favour", e.endgame_effects(games, players))
show("Buildings and Superprojects", e.item_stats(games, players, builds, e.building_stacks(run)))
show("Who builds them", e.build_shares(players, builds, by="path"))
show("The spread of scores", e.score_spread(players))
show("Their sources", e.score_sources(players))
show("Winning margins", e.winning_margins(players))
show("The game's length", e.shares(games, "eras"))
show("Win rate by place at the Impact", e.impact_win_rates(players))
show("How often players evacuate", e.rates(players, "evacuation_era", by="condition"))
show("Anomalies in a game", e.means(players, "anomalies_suffered", by="path"))

# A run too large to load gives the same table, chunk by chunk.
totals = e.Totals()
for chunk in run.chunks({"players": ["game", "path", "win"]}):
    totals.add("paths", e.win_rates, chunk["players"], "path")
show("Win rates again", totals.tables()["paths"])

# The same seeds under another rule, compared game by game.
harsher = anasim.run(games=1000, seed=1, set={"anomaly.vp": -6})
show("If Anomalies cost 6 VP", e.paired(players, harsher.players, ["win", "score"], by="path"))

# The same seeds, where the first strategy may not build one thing.
with TemporaryDirectory() as folder:
    handicap = Path(folder, "handicap.toml")
    handicap.write_text('[forbid]\nbuild = ["101"]\n')
    barred = anasim.run(games=1000, seed=1, strategy=[handicap, "standard", "standard", "standard"])
lacking, having = (each.players.query("entrant == 0").assign(item="101") for each in (barred, run))
show("What Power Plant 101 gains its builder", e.worth_per_build(lacking, having, builds))

# Other players, on other seeds.
novices = e.against_fair(e.win_rates(anasim.run(games=1000, seed=2, strategy="novice").players))
found = judged[judged["verdict"] == "finding"]
show("Do the findings hold?", e.across_levels(found, novices.assign(level="novice"), on="path"))

print(f"\nGames needed to see a Path 1 point from 25%: {e.games_needed(0.25, 0.01, tests=4):,}")

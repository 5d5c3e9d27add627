"""Measure the two targets of `anasim balance`. Exits with 1 if one is missed.

planted: one Path starts with 6 more Water and 2 more Neutronium. The search must name it and even the game.
printed: at most six edits, found within 20 minutes, must bring every Path within 1 point of 25%.
Each patch is then played in a run of its own, and by the other strategies too.
"""

import argparse
import sys
import time
from pathlib import Path

from analysis.commands.balance.command import balance
from analysis.commands.balance.findings import gap_text
from analysis.commands.patching.gaps import largest_gap
from analysis.commands.patching.scoreboard import Scoreboard
from analysis.engine import options, terminal
from analysis.engine.executor import play
from simcore.anachrony.names import PATHS
from strategies import catalog

MOST_EDITS, MOST_MINUTES, TOLERANCE = 6, 20, 0.01
NO_STYLES = ("standard", "search", "random", "chronobot")


def check(patch: Path, strategy: str, games: int, seed: int) -> float:
    """Print the Paths' win rates under a patch, and return the largest gap."""
    match = options.make_match(strategy=strategy, rules=patch, seed=seed)
    board = Scoreboard(match.rulebook, [match.players])
    with terminal.progress(strategy, games) as advance:
        pieces = play(match, 0, games, None, advance)
        sums = sum((board.count(match.players, piece.players) for piece in pieces), board.empty())
    rates = ", ".join(f"{path.capitalize()} {sums[row, 1] / games:.2%}" for row, path in enumerate(PATHS))
    gap = largest_gap(board, sums, ["paths"])
    print(f"{strategy}, {games:,} games: {rates}; largest gap {gap_text(gap)}", flush=True)
    return gap.size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=("planted", "printed"))
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the search's page")
    parser.add_argument("--path", choices=PATHS, default="dominance", help="the Path that gets the advantage")
    parser.add_argument("--games", help="the search's budget (default: that of anasim balance)")
    parser.add_argument("--check", type=options.game_count, default="1M", help="fresh games of standard")
    parser.add_argument("--others", type=options.game_count, default="40k", help="of each other strategy")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    start = options.make_rulebook().values["paths"][given.path]["start"]
    more = {"water": 6, "neutronium": 2} if given.target == "planted" else {}
    planted = {f"paths.{given.path}.start.{good}": start[good] + extra for good, extra in more.items()}
    began = time.monotonic()
    found = balance(set=planted, games=given.games, seed=given.seed, out=given.out, progress=True)
    minutes = (time.monotonic() - began) / 60
    print(f"{found.summary}\n{len(found.patch)} edits in {minutes:.1f} minutes", flush=True)

    patch = given.out / "patch.toml"
    gap = check(patch, "standard", given.check, given.seed + 1)
    for name in catalog.strategy_names():
        if name not in NO_STYLES:
            check(patch, name, given.others, given.seed + 1)
    strongest = found.win_rates.head(len(PATHS)).set_index("group")["win_rate"].idxmax()
    named = not planted or strongest == given.path.capitalize()
    met = named and gap <= TOLERANCE and len(found.patch) <= MOST_EDITS and minutes <= MOST_MINUTES
    print(f"target {'met' if met else 'missed'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())

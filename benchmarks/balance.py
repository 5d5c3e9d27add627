"""Measure the targets of `anasim balance`. Exits with 1 if one is missed.

planted: one Path starts with 6 more Water and 2 more Neutronium. The search must name it and even the game.
printed: at most six edits, found within 20 minutes, must bring every Path within 1 point of 25%.
cards: with expert, at most 16 edits of cards, found within 30 minutes, must bring every Path, Leader,
condition and seat within 3 points, and within 5 for expert-2.
Each patch is then played on fresh games.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from analysis.commands.balance.command import balance
from analysis.commands.balance.findings import gap_text
from analysis.commands.patching.gaps import largest_gap
from analysis.commands.patching.scoreboard import KINDS, Scoreboard
from analysis.engine import options, terminal
from analysis.engine.executor import play
from simcore.anachrony.names import PATHS


class Target(NamedTuple):
    strategy: str
    allow: str | None
    even: Sequence[str]
    edits: int
    minutes: int
    gap: float
    others: dict[str, float]  # the gap that each further strategy may be left with


_PATHS = Target("standard", None, ["paths"], 6, 20, 0.01, {})
TARGETS = {
    "planted": _PATHS,
    "printed": _PATHS,
    "cards": Target("expert", "cards", list(KINDS), 16, 30, 0.03, {"expert-2": 0.05}),
}


def check(patch: Path, strategy: str, even: Sequence[str], games: int, seed: int) -> float:
    """Print the largest gap under a patch, and return it."""
    match = options.make_match(strategy=strategy, rules=patch, seed=seed)
    board = Scoreboard(match.rulebook, [match.players])
    with terminal.progress(strategy, games) as advance:
        pieces = play(match, 0, games, None, advance)
        sums = sum((board.count(match.players, piece.players) for piece in pieces), board.empty())
    gap = largest_gap(board, sums, even)
    print(f"{strategy}, {games:,} games: {gap_text(gap)}, for {board.groups['group'][gap.row]}", flush=True)
    return gap.size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--out", type=Path, required=True, help="a new folder for the search's page")
    parser.add_argument("--strategy", help="in place of the target's own")
    parser.add_argument("--path", choices=PATHS, default="dominance", help="the Path that gets the advantage")
    parser.add_argument("--games", help="the search's budget (default: that of anasim balance)")
    parser.add_argument(
        "--check", type=options.game_count, default="400k", help="fresh games of the strategy"
    )
    parser.add_argument("--also", nargs="*", default=[], help="more strategies to play the patch with")
    parser.add_argument("--others", type=options.game_count, default="60k", help="games of each other one")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    target = TARGETS[given.target]
    strategy = given.strategy or target.strategy

    start = options.make_rulebook().values["paths"][given.path]["start"]
    more = {"water": 6, "neutronium": 2} if given.target == "planted" else {}
    planted = {f"paths.{given.path}.start.{good}": start[good] + extra for good, extra in more.items()}
    asked = {"strategy": strategy, "allow": target.allow, "even": target.even, "set": planted}
    began = time.monotonic()
    found = balance(**asked, games=given.games, seed=given.seed, out=given.out, progress=True)
    minutes = (time.monotonic() - began) / 60
    print(f"{found.summary}\n{len(found.patch)} edits in {minutes:.1f} minutes", flush=True)

    patch, seed = given.out / "patch.toml", given.seed + 1
    even = [check(patch, strategy, target.even, given.check, seed) <= target.gap]
    for name, most in (dict.fromkeys(given.also, 1.0) | target.others).items():
        even.append(check(patch, name, target.even, given.others, seed) <= most)
    strongest = found.win_rates.head(len(PATHS)).set_index("group")["win_rate"].idxmax()
    named = not planted or strongest == given.path.capitalize()
    met = named and all(even) and len(found.patch) <= target.edits and minutes <= target.minutes
    print(f"target {'met' if met else 'missed'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())

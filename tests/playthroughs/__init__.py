"""Stored games. NAME.moves holds a game's choices, and NAME.txt the replay that they must give."""

from dataclasses import replace
from pathlib import Path

from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match

FOLDER = Path(__file__).parent

VARIANTS = ["variants.fixed_paradox=true", "variants.tight_council=true", "variants.endgame_draft=true"]
OPTIONS = {
    "two_players": {"players": 2, "seed": 2},
    "three_players": {"players": 3, "seed": 3},
    "four_players": {"players": 4, "seed": 4},
    "side_b": {"players": 4, "seed": 5, "boards": "b"},
    "variants": {"players": 2, "seed": 6, "set": VARIANTS},
}


def stored(name, suffix):
    return (FOLDER / f"{name}.{suffix}").read_text(encoding="utf-8")


def retell(name):
    """The replay of the stored moves. No strategy is asked."""
    match = make_match(strategy="random", **OPTIONS[name])
    script = replace(match.entrants[0], name="the stored moves")
    return tell(replace(match, entrants=(script,) * match.players), 0, stored(name, "moves").splitlines())

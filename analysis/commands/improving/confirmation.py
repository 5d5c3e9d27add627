"""How much a tuned strategy has gained, on deals that its tuning never met."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from analysis.commands.improving.arena import CONFIRMATION_GAMES, Arena, lead
from analysis.engine import terminal
from analysis.estimates.wilson import Floats
from simcore.anachrony.driving.match import Entrant, Match

_AT_ONCE = 50_000  # games held in memory as full records


def _outcomes(arena: Arena, match: Match, entrant: Entrant, first: int, games: int) -> Floats:
    """By game, the win, lead and score of an entrant in the match's first place."""
    parts = []
    for done in range(0, games, _AT_ONCE):
        results = arena.play(match, [[entrant]], first + done, min(_AT_ONCE, games - done))
        scores = results["score"][0]
        parts.append(np.column_stack([results["win"][0, :, 0], lead(scores)[:, 0], scores[:, 0]]))
    return np.concatenate(parts)


def _gain(setting: str, before: Floats, after: Floats) -> dict[str, Any]:
    change, games = (after - before)[:, :2], len(after)
    wins, points = change.mean(axis=0).tolist()
    half, margin = (special.stdtrit(games - 1, 0.975) * change.std(axis=0, ddof=1) / np.sqrt(games)).tolist()
    return {
        **{"setting": setting, "games": games, "before": before[:, 0].mean(), "after": after[:, 0].mean()},
        **{"gain": wins, "low": wins - half, "high": wins + half},
        **{"lead": points, "lead_margin": margin, "score": after[:, 2].mean()},
    }


def confirm(arena: Arena, tuned: Entrant, games: int) -> list[dict[str, Any]]:
    """The gain of one tuned player in the place of a match's first entrant, by setting and last in all."""
    settings = {f"{match.players} players, side {match.boards.upper()}": match for match in arena.matches}
    count = max(2, games // len(settings) // (2 if arena.against else 1))
    played = {}
    for place, (setting, match) in enumerate(settings.items()):
        first = CONFIRMATION_GAMES + place * count
        if arena.against:
            before = _outcomes(arena, match, match.entrants[0], first, count)
        else:  # among its equals, the start's share and lead are known exactly
            before = np.tile([1 / match.players, 0.0, 0.0], (count, 1))
        played[setting] = before, _outcomes(arena, match, tuned, first, count)
    if len(played) > 1:
        befores, afters = zip(*played.values(), strict=True)
        played["All"] = np.concatenate(befores), np.concatenate(afters)
    return [_gain(setting, before, after) for setting, (before, after) in played.items()]


def is_confirmed(gains: pd.DataFrame) -> bool:
    return bool(gains["low"].iloc[-1] > 0)


def _points(gain: Mapping[Any, Any]) -> str:
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * gain[name] for name in ("gain", "low", "high")))


def gain_summary(gains: pd.DataFrame, start: str) -> str:
    gain = gains.to_dict("records")[-1]
    return (
        f"{'Gain' if is_confirmed(gains) else 'No gain'} confirmed on {gain['games']:,} fresh games: it wins "
        f"{gain['after']:.1%} where {start} wins {gain['before']:.1%}, {_points(gain)} points."
    )


def gains_text(gains: pd.DataFrame) -> str:
    rows = [
        (
            g["setting"],
            f"{g['after']:.1%}",
            _points(g),
            f"{g['lead']:+.2f} ± {g['lead_margin']:.2f}",
            f"{g['score']:.1f}",
        )
        for g in gains.to_dict("records")
    ]
    return terminal.table_text(("Setting", "Wins", "Gain, points", "Gain in VP lead", "Score"), rows)

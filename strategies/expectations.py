"""Round figures for what an ordinary player does and has, by which both kinds of player size up a trigger."""

from simcore.anachrony import names as n

_TIMES_AN_ERA = {
    **{"construct": 0.8, "recruit": 0.6, "research": 0.35, "mine": 0.6, "council": 0.25, "purify": 0.2},
    **{"trade": 0.1, "supply": 0.5, "force_workers": 0.3, "seal": 0.05},
    **{"time_travel": 0.4, "anomaly": 0.1},
    **dict.fromkeys(("evacuate", "impact", "end"), 0.0),
}
# By event: once, unless it is named above. One that comes only once in a game has 0.
TIMES_AN_ERA = [_TIMES_AN_ERA.get(event, 1.0) for event in n.EVENTS]

_HELD = {
    **{"water": 5.0, "neutronium": 0.7, "genius": 1.0, "worker": 7.0, "building": 4.0, "occupied spot": 5.0},
    **{"superproject": 0.3, "anomaly": 0.4, "morale step": 4.0, "maximum morale": 0.2, "range": 2.5},
    **{"warp tile": 2.5, "paradox": 0.8, "power plant": 1.0, "factory": 1.0, "life support": 1.0, "lab": 1.0},
}
# By count, what a player has in the middle of a game.
HELD = [_HELD.get(thing, 1.7) for thing in n.COUNTS]

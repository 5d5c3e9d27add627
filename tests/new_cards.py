"""Rule changes with new Leaders, Endgame cards and triggers, for the tests of the commands."""

from simcore.anachrony import names as n

MODULE = {"modules.variable_anomalies": True}


def leader(key, path="progress", **values):
    """A double underscore in a name stands for a dot."""
    values = {"name": key.title(), "path": path, **values}
    return {f"leaders.{key}.{name.replace('__', '.')}": value for name, value in values.items()}


def endgame_card(key, counts, vp=3):
    values = {"name": f"most {key}", "counts": counts, "vp": vp}
    return {f"endgame_cards.{key}.{name}": value for name, value in values.items()}


def crowd():
    """As many Leaders and Endgame cards as there is room for."""
    changes = {}
    for place, event in enumerate(n.EVENTS[:16]):
        changes |= leader(f"new{place}", n.PATHS[place % 4], **{f"on__{event}__gain": "1 water"})
    for place, counts in enumerate(n.COUNTS[6:14]):
        changes |= endgame_card(f"card{place}", counts)
    return changes

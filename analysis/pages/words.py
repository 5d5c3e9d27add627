"""The words for the tables' keys, and for numbers in sentences."""

from analysis.pages.charts import number_text

SOURCES = {
    "buildings": "Buildings",
    "superprojects": "Superprojects",
    "anomalies": "Anomalies",
    "time_travel": "Time Travel",
    "morale": "Morale",
    "breakthroughs": "Breakthroughs",
    "tokens": "VP tokens",
    "evacuation": "Evacuation",
    "warps": "Unpaid Warp tiles",
    "endgame": "Endgame cards",
}


def percent(share: float) -> str:
    return number_text(share, "percent")


def round_percent(share: float) -> str:
    return percent(share).replace(".0%", "%")


def points(difference: float) -> str:
    """A threshold, as in "2 points"."""
    return f"{100 * difference:g} point{'' if difference == 0.01 else 's'}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int = 8) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

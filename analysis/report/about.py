"""What lies behind a page: the rules, the players, the seed and the command."""

import json
from collections import Counter
from typing import Any

import pandas as pd

from analysis.page import Block, Column, Exhibit, Facts
from analysis.report.winners import INTERVAL
from analysis.report.words import counted, listed, points
from analysis.runs import Run

FOOTER = "Made by anasim, an unofficial simulator. Anachrony is published by Mindclash Games."


def summary(run: Run) -> str:
    """The run in one line."""
    rules = "changed rules" if run.info["rule_changes"] else "the printed rules"
    games = counted(run.games_played, "game") + " (partial)" * run.partial
    return f"{games} · players: {_players(run)} · {rules} · seed {run.info['seed']}"


def about_run(run: Run) -> list[Block]:
    """The run's settings, and the table of what differs from the printed game, if anything does."""
    info, settings = run.info, run.info["settings"]
    changes = info["rule_changes"]
    facts = {
        "Games": f"{run.games_played:,}" + f" of {settings['games']:,}: the run is partial" * run.partial,
        "Players": _players(run),
        "Rules": f"{counted(len(changes), 'change')} to the printed game" if changes else "The printed game",
        "Boards": f"Side {settings['boards'].upper()}",
        "Paths": f"Always {listed(settings['paths'])}" if settings["paths"] else "Dealt at random",
        "Leaders": f"Always {listed(settings['leaders'])}" if settings["leaders"] else "Dealt at random",
        "Seed": str(info["seed"]),
        "Command": info["command"],
        "Version": f"anasim {info['version']}",
    }
    return [Facts(facts), *([_changes(changes)] if changes else [])]


def comparisons_exhibit(judged: pd.DataFrame, threshold: float) -> Exhibit:
    return Exhibit(
        "comparisons",
        "Every comparison behind the findings",
        f"A finding has a corrected p of at most 0.05 and a gap of at least {points(threshold)}. "
        "“Even” means that the whole interval is smaller than that.",
        judged,
        columns={
            "kind": Column("Kind"),
            "subject": Column("Subject"),
            "path": Column("Path"),
            "against": Column("Against"),
            "difference": Column("Gap, points", "points", INTERVAL),
            "corrected_p": Column("Corrected p", "p_value"),
            "verdict": Column("Verdict"),
        },
    )


def _players(run: Run) -> str:
    names = Counter(strategy["name"] for strategy in run.info["strategies"])
    return ", ".join(f"{number} \N{MULTIPLICATION SIGN} {name}" for name, number in names.items())


def _changes(changes: list[Any]) -> Exhibit:
    def shown(value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict) else value

    rows = [[shown(value) for value in change] for change in changes]
    table = pd.DataFrame(rows, columns=["key", "printed", "value"], dtype=object)
    return Exhibit(
        "rule_changes",
        "What differs from the printed game",
        "The command “anasim rules” explains each key. A dash means that there is no such value.",
        table,
        columns={"key": Column("Key"), "printed": Column("Printed"), "value": Column("This run")},
    )

"""What lies behind a page: the rules, the players, the seed and the command."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from analysis.engine.provenance import Info
from analysis.pages.caveats import caveats
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Block, Column, Exhibit, Facts, Note, Page, Section
from analysis.pages.words import counted, listed, points
from analysis.runs.stored_run import StoredRun

NOT_PRINTED = "This is not the printed game."
FOOTER = "Made by anasim, an unofficial simulator. Anachrony is published by Mindclash Games."


def match_page(title: str, info: Info, games: str, sections: Sequence[Section], about: str = "About") -> Page:
    """Sections, framed by what every page must say. The first has the findings. `games` is in words."""
    first, *others = sections
    opening = Section(first.title, [*opening_notes(info), *first.blocks, belief(info)])
    return Page(
        title, headline(info, games), [opening, *others, Section(about, about_match(info, games))], FOOTER
    )


def summary(run: StoredRun) -> str:
    """The run in one line."""
    return headline(run.info, counted(run.games_played, "game") + " (partial)" * run.partial)


def headline(info: Info, games: str) -> str:
    rules = "changed rules" if info["rule_changes"] else "the printed rules"
    return f"{games} · players: {_players(info)} · {rules} · seed {info['seed']}"


def about_run(run: StoredRun) -> list[Block]:
    asked = f" of {run.info['settings']['games']:,}: the run is partial"
    return about_match(run.info, f"{run.games_played:,}" + asked * run.partial)


def about_match(info: Info, games: str) -> list[Block]:
    """The settings, and the table of what differs from the printed game, if anything does."""
    settings, changes = info["settings"], info["rule_changes"]
    facts = {
        "Games": games,
        "Players": _players(info),
        "Rules": f"{counted(len(changes), 'change')} to the printed game" if changes else "The printed game",
        "Boards": f"Side {settings['boards'].upper()}",
        "Paths": f"Always {listed(settings['paths'])}" if settings["paths"] else "Dealt at random",
        "Leaders": f"Always {listed(settings['leaders'])}" if settings["leaders"] else "Dealt at random",
        "Seed": str(info["seed"]),
        "Command": info["command"],
        "Version": f"anasim {info['version']}",
    }
    return [Facts(facts), *([changes_exhibit(changes)] if changes else [])]


def opening_notes(info: Info, *variants: Info) -> list[Block]:
    """What must be read before the findings: that the rules are changed, and the `caveats`."""
    changed = [key for key, _, _ in info["rule_changes"]]
    text = f"{NOT_PRINTED} Changed: {listed(changed, 3)} (see the end of the page)."
    return [Note(line) for line in [text] * bool(changed) + caveats(info, *variants)]


def belief(info: Info) -> str:
    names = listed(list(dict.fromkeys(f"“{each['name']}”" for each in info["strategies"])))
    return (
        f"How far to believe it: these games were played by computer players ({names}). The intervals "
        "measure only the luck of the deal and the dice, and after many games that is tiny. The doubt that "
        "remains is the players: what loses in their hands may win in better ones."
    )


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


def _players(info: Info) -> str:
    names = Counter(strategy["name"] for strategy in info["strategies"])
    return ", ".join(f"{number} \N{MULTIPLICATION SIGN} {name}" for name, number in names.items())


def changes_exhibit(changes: list[Any], command: str = "anasim rules") -> Exhibit:
    def shown(value: Any) -> Any:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict) else value

    rows = [[shown(value) for value in change] for change in changes]
    table = pd.DataFrame(rows, columns=["key", "printed", "value"], dtype=object)
    return Exhibit(
        "rule_changes",
        "What differs from the printed game",
        f"The command “{command}” explains each key. A dash means that there is no such value.",
        table,
        columns={"key": Column("Key"), "printed": Column("Printed"), "value": Column("This run")},
    )

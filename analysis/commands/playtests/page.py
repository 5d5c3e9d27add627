"""The tables of `anasim playtests`, and its page."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analysis.commands.playtests import judging as j
from analysis.commands.playtests.design import KINDS, REGULAR_GAMES, Names
from analysis.commands.playtests.log import Log, Skip
from analysis.engine.provenance import Info
from analysis.pages.about import FOOTER, about_match, opening_notes
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.charts.frame import Unit
from analysis.pages.columns import GAMES, INTERVAL, ends_of
from analysis.pages.model import Block, Column, Exhibit, Facts, Finding, Findings, Note, Page, Section
from analysis.pages.words import counted, points

Tables = dict[str, pd.DataFrame]

_WORDS = {"path": "Path", "leader": "Leader", "condition": "condition", "seat": "seat"}
_VERDICT = Column("Verdict", note="doubt")
_VERDICTS = (
    "“Simulated” is how our player did with the same Paths, Leaders and seats. “Differs” means a gap that "
    "luck would hardly give anywhere on this page: if the simulation is right, at most "
    f"{j.FALSE_ALARMS:.0%} of logs have one. So a single bar may miss its simulated figure and still be no "
    f"contradiction. “Agrees” means that the gap's whole interval is under {points(j.TOLERANCE[j.WINS])} of "
    f"win rate, or {j.TOLERANCE[j.LEAD]:g} VP. All else is “cannot tell”."
)
_BELIEF = (
    "How far to believe it: the answers are about these people, and another group may play otherwise. The "
    f"verdicts on balance allow for the skill of anyone with {REGULAR_GAMES} or more games, but not for "
    "their getting better. What the log lacks was dealt at random, though the people may have chosen it."
)


def judged_tables(judged: pd.DataFrame) -> Tables:
    def part(rows: pd.Series, dropped: Sequence[str], **names: str) -> pd.DataFrame:
        table = judged[rows].drop(columns=list(dropped)).rename(columns=names)
        return table.astype({"games_needed": "Int64"}).reset_index(drop=True)

    kind, measure = judged["kind"], judged["measure"]
    wins = {
        f"win_rate_by_{each}": part(
            (kind == each) & (measure == j.WINS), ["kind", "measure"], name=each, people="win_rate"
        )
        for each in KINDS
    }
    return wins | {
        "leads": part(measure == j.LEAD, ["measure"], people="lead"),
        "scores": part(measure == j.POINTS, ["kind", "measure"], name="figure"),
        "solo_wins": part(
            (kind == j.SKILL) & (measure == j.WINS), ["kind", "measure"], name="figure", people="win_rate"
        ),
    }


def log_tables(log: Log, names: Names) -> Tables:
    """`games` is a sheet that `playtests` reads as the same games."""
    rows = [
        {
            "game": number,
            "player": "Chronobot" if game.solo and at else player.name or None,
            "seat": None if player.place.seat is None else player.place.seat + 1,
            **{kind: names[kind].get(getattr(player.place, kind)) for kind in names},
            "score": player.score,
            "win": player.win,
            "source": game.where,
        }
        for number, game in enumerate(log.games, 1)
        for at, player in enumerate(game.players)
    ]
    games = pd.DataFrame(rows).astype({"seat": "Int64", "score": float})
    return {"games": games, "skipped": pd.DataFrame(log.skipped, columns=list(Skip._fields))}


def _beside(
    name: str, title: str, how: str, table: pd.DataFrame, label: str, value: str, unit: Unit, empty: str
) -> Exhibit:
    """The people's figure with its interval, and the simulated one."""
    simulated = table.assign(**{value: table["simulated"]}, low=float("nan"), high=float("nan"))
    both = pd.concat([table.assign(who="People"), simulated.assign(who="Simulated")])
    panel = Panel(value, "Win rate" if unit == "percent" else "VP", unit, span=(0,))
    columns = {
        label: Column(label.capitalize()),
        "verdict": _VERDICT,
        value: Column("People", unit, INTERVAL, digits=int(unit != "percent")),
        "simulated": Column("Simulated", unit, digits=int(unit != "percent")),
        "games": GAMES,
    }
    figure = None if table.empty else dot_chart(both, label, panel, title, series="who")
    return Exhibit(name, title, how, table, figure, columns, empty)


def _balance(tables: Tables) -> list[Block]:
    how = "The bar is the 95% interval of the people's win rate. Games of fewer players give higher rates."
    blocks: list[Block] = [_VERDICTS]
    for kind, word in _WORDS.items():
        name, title = f"win_rate_by_{kind}", f"Win rate by {word}"
        blocks.append(
            _beside(name, title, how, tables[name], kind, "win_rate", "percent", f"No {word}s are logged.")
        )
    leads, title = tables["leads"], "Points ahead of the table, against the simulation"
    shown = leads.dropna(subset="gap").assign(
        kind=lambda rows: rows["kind"].map(lambda kind: f"{kind.title()}s")
    )
    panel = Panel(
        "gap", "VP more than simulated", "number", ends_of("gap"), reference=0, reference_name="As simulated"
    )
    columns = {
        "name": Column("Name"),
        "verdict": _VERDICT,
        "gap": Column("Gap, VP", "number", ends_of("gap")),
        "lead": Column("People", "number"),
        "simulated": Column("Simulated", "number"),
        "games": GAMES,
    }
    how = (
        "A player's score less the mean of their table. It shows a difference sooner than wins do. The "
        "gap is the people's figure less the simulated one, with the skill of regular players taken out."
    )
    figure = None if shown.empty else dot_chart(shown, "name", panel, title, heading="kind")
    empty = "No game has both scores and Paths or seats."
    return [*blocks, Exhibit("leads", title, how, leads, figure, columns, empty)]


def _skill(tables: Tables) -> list[Block]:
    how = "The margin is the winner's score less the next. People of unequal skill have wider margins."
    blocks: list[Block] = [
        _beside(
            "scores",
            "Scores and margins",
            how,
            tables["scores"],
            "figure",
            "people",
            "number",
            "No scores are logged.",
        )
    ]
    if len(solo := tables["solo_wins"]):
        blocks.append(
            _beside(
                "solo_wins",
                "Solo games",
                "The Chronobot plays as the rules set it.",
                solo,
                "figure",
                "win_rate",
                "percent",
                "",
            )
        )
    like, title = tables["most_like"], "Which of our players are they most like?"
    how = (
        "Each of our players played the same tables. The nearest fits best in scores and in who finished "
        "ahead. That says how the people score, and not that they play in its style."
    )
    panel = Panel(
        "gap",
        "The people's mean score less this player's, VP",
        "number",
        reference=0,
        reference_name="The same score",
    )
    columns = {
        "strategy": Column("Our player"),
        "verdict": Column("Verdict"),
        "gap": Column("People ahead, VP", "number", INTERVAL),
        "mean_score": Column("Its score", "number"),
        "margin": Column("Its margin", "number"),
    }
    figure = None if like["gap"].isna().all() else dot_chart(like, "strategy", panel, title)
    blocks.append(Exhibit("most_like", title, how, like, figure, columns))
    columns = {
        "person": Column("Person"),
        "games": GAMES,
        "wins": Column("Wins", "number"),
        "simulated_wins": Column("Simulated wins", "number"),
        "lead": Column("Lead, VP", "number", INTERVAL),
    }
    how = "The lead is over their tables, beyond what their Paths, Leaders and seats would give."
    empty = f"Nobody is named in {REGULAR_GAMES} or more games."
    return [*blocks, Exhibit("people", "The regular players", how, tables["people"], None, columns, empty)]


def _what_was_read(tables: Tables) -> list[Block]:
    columns = {"where": Column("Where"), "what": Column("Left out", note="why")}
    how = "Where only a part is left out, the rest of the game counts."
    skipped = Exhibit("skipped", "What was left out", how, tables["skipped"], None, columns, "Nothing.")
    units = {"game": "whole", "seat": "whole", "score": "number", "win": "number"}
    games = tables["games"]
    columns = {
        name: Column(name.capitalize(), units.get(name, "text"), digits=int(name == "win") * 2)
        for name in games.dropna(axis=1, how="all").columns
    }
    how = "Check a few against your own notes. Those who tie share the win."
    return [skipped, Exhibit("games", "The games, as they were read", how, games, None, columns)]


def playtests_page(
    info: Info, tables: Tables, log: Log, verdict: str, findings: Sequence[Finding], read: str, copies: int
) -> Page:
    strategy, games = info["strategies"][0]["name"], counted(len(log.games), "logged game")
    facts, *changes = about_match(info, f"{games}, each simulated {copies:,} times")
    assert isinstance(facts, Facts)
    as_logged = dict.fromkeys(("Paths", "Leaders"), "As logged, or else dealt at random")
    facts = replace(facts, items={**facts.items, **as_logged, "Players": strategy})
    opening: list[Block] = [
        Note(verdict, answers=True),
        Findings(findings),
        *map(Note, log.notes),
        *opening_notes(info),
        read,
        _BELIEF,
    ]
    sections = [
        Section("Findings", opening),
        Section("Balance", _balance(tables)),
        Section("Skill", _skill(tables)),
        Section("The log", _what_was_read(tables)),
        Section("About", [facts, *changes]),
    ]
    rules = "changed rules" if info["rule_changes"] else "the printed rules"
    subtitle = f"{games} · simulated with {strategy} · {rules} · seed {info['seed']}"
    return Page("Anachrony: playtests against the simulation", subtitle, sections, FOOTER)

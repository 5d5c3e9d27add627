"""What Superprojects, Leaders, buildings and starting assets are worth, by experiment."""

from pathlib import Path

import pandas as pd

from analysis.commands.effects.worth import Trial
from analysis.engine.collecting import games_to_play
from analysis.engine.provenance import Info
from analysis.engine.terminal import table_text
from analysis.estimates.sums import Tables
from analysis.pages.about import match_page
from analysis.pages.charts import Panel, dot_chart, heat_map, number_text
from analysis.pages.columns import GAMES, INTERVAL, ends_of, win_rate_panel
from analysis.pages.model import Block, Column, Exhibit, Finding, Findings, Note, Section
from analysis.pages.words import listed, percent
from analysis.pages.writing import write_page

_FEWEST_GAMES = 30  # to say that a thing is passed over
METHOD = (
    "One player plays the same deals twice, with a thing and without it, against the same opponents. The "
    "difference is what it is worth to that player, as these computer players use it. Win rates are in "
    "percentage points."
)


def _panels(prefix: str = "") -> list[Panel]:
    return [
        Panel(f"{prefix}win", "Points of win rate", "points", ends_of(f"{prefix}win"), reference=0),
        Panel(f"{prefix}vp", "VP", "number", ends_of(f"{prefix}vp"), reference=0),
    ]


def _columns(prefix: str = "", note: str = "") -> dict[str, Column]:
    return {
        f"{prefix}win": Column(f"Win rate{note}", "points", ends_of(f"{prefix}win")),
        f"{prefix}vp": Column(f"VP{note}", "number", ends_of(f"{prefix}vp"), digits=2),
    }


def _largest_first(table: pd.DataFrame, column: str) -> pd.DataFrame:
    return table.sort_values(column, ascending=False, kind="stable")


def _only(table: pd.DataFrame, *names: str) -> pd.DataFrame:
    """Some columns, each with its interval if it has one."""
    wanted = [end for name in names for end in (name, *(INTERVAL if name == "win_rate" else ends_of(name)))]
    return table[[column for column in wanted if column in table]]


def worth_sections(tables: Tables, players: int) -> list[Section]:
    """From the tables of `measure_worth`."""
    parts: dict[str, list[Block]] = {}
    if "items" in tables:
        items = tables["items"]
        if len(superprojects := items[items["superproject"]]):
            parts["What Superprojects are worth"] = [
                *_items(superprojects, "Superproject", 1 / players),
                *_places(tables["places"]),
            ]
        if len(buildings := items[~items["superproject"]]):
            parts["What buildings are worth"] = _items(buildings, "building", 1 / players)
    if "leaders" in tables:
        parts["What Leaders are worth"] = [_leaders(tables["leaders"], 1 / players)]
    if "starting" in tables:
        parts["Exchange rates"] = [_starting(tables["starting"])]
    return [
        Section(title, [METHOD] * (not place) + blocks) for place, (title, blocks) in enumerate(parts.items())
    ]


def _items(items: pd.DataFrame, noun: str, fair: float) -> list[Block]:
    stem, name = noun.lower(), {"name": Column(noun.capitalize(), note="effect")}
    builders = Column("Builders' win rate", "percent", INTERVAL)
    net, each, gross = (_largest_first(items, by) for by in ("vp", "per_build_win", "free_vp"))
    lead = each[["win_rate", *INTERVAL]].sub(fair).set_axis(["value", *INTERVAL], axis=1)
    effect = each[["per_build_win", *ends_of("per_build_win")]].set_axis(["value", *INTERVAL], axis=1)
    both = pd.concat(
        [
            effect.assign(name=each["name"], what="Its effect"),
            lead.assign(name=each["name"], what="Its builders' lead over the fair share"),
        ]
    )
    # An item that is hardly ever built would stretch the axis, and say nothing.
    shown = each.loc[each["per_build_win_high"] - each["per_build_win_low"] < 0.5, "name"]
    both = both[both["name"].isin(shown)]
    return [
        Exhibit(
            f"{stem}_worth",
            f"What is it worth to be allowed each {noun}?",
            "What a player loses when it is forbidden to them, in a game that offers it, whether or not they "
            "would have built it. This is net of its price. The builders' win rate is not its effect.",
            _only(net, "item", "name", "effect", "games", "win", "vp", "win_rate"),
            dot_chart(
                net,
                "name",
                [*_panels(), win_rate_panel(fair, "Builders' win rate")],
                f"What each {noun} is worth in a game that offers it",
            ),
            name | _columns() | {"win_rate": builders},
        ),
        Exhibit(
            f"{stem}_worth_per_build",
            "Does it make its builders win?",
            "The same effect, with any effort wasted on it, divided by how often the player built it. "
            "Where the builders lead by more than "
            "that, they were ahead already. “Pays” and “a trap” are sure gaps of 1 VP or more that the win "
            "rate bears out; “fairly "
            "priced” is surely less. The chart leaves out what was built too seldom to tell.",
            _only(each, "item", "name", "builds", "per_build_win", "per_build_vp", "win_rate", "reading"),
            dot_chart(
                both,
                "name",
                Panel("value", "Points of win rate, for each time built", "points", reference=0),
                f"Each {noun}'s effect, and its builders' lead",
                series="what",
                dodge=False,
            )
            if len(both)
            else None,
            {"name": Column(noun.capitalize())}
            | _columns("per_build_", ", per build")
            | {"win_rate": builders, "reading": Column("Reading")},
        ),
        Exhibit(
            f"{stem}_gross_worth",
            "What is it worth as a gift?",
            "It comes free, with its printed VP, in the first Era that offers it. One that is worth much "
            "and is seldom built costs too much or is out of reach. One that is worth little is weak.",
            _only(gross, "item", "name", "free_games", "free_win", "free_vp", "built"),
            dot_chart(
                gross,
                "name",
                [
                    *_panels("free_"),
                    Panel("built", "Built, if on offer", interval=ends_of("built"), span=(0,)),
                ],
                f"What each {noun} is worth, given free",
            ),
            {"name": Column(noun.capitalize())}
            | _columns("free_")
            | {"built": Column("Built, if on offer", "percent", ends_of("built"))},
        ),
    ]


def _places(places: pd.DataFrame) -> list[Block]:
    def exhibit(prefix: str, name: str, question: str, title: str) -> Exhibit:
        value = f"{prefix}vp"
        table = _only(places, "item", "place", f"{prefix}games", f"{prefix}win", value).dropna(subset=value)
        axis = "Place on the Timeline"
        return Exhibit(
            name,
            question,
            "VP by the Era above which it lies. Purple is a gain, and orange a loss. Each cell rests on few "
            "of the games, so see the table for its interval.",
            table,
            heat_map(table, "item", "place", value, title, column_axis=axis, unit="number", centre=0, reach=1)
            if len(table)
            else None,
            {"item": Column("Superproject"), "place": Column("Place", "whole")} | _columns(prefix),
        )

    return [
        exhibit(
            "",
            "superproject_worth_by_place",
            "Does its place on the Timeline matter?",
            "VP that each Superproject is worth, by place",
        ),
        exhibit(
            "free_",
            "superproject_gross_worth_by_place",
            "And as a gift?",
            "VP that each Superproject is worth as a gift, by place",
        ),
    ]


def _leaders(table: pd.DataFrame, fair: float) -> Exhibit:
    panels = [*_panels(), win_rate_panel(fair, "Leader's win rate")]
    return Exhibit(
        "leader_worth",
        "What is each Leader's ability worth?",
        "What a player loses by playing the same games without it. The win rate also includes the Path's.",
        table,
        dot_chart(table, "leader", panels, "What each Leader's ability is worth", path="path")
        if len(table)
        else None,
        {"leader": Column("Leader"), "games": GAMES}
        | _columns()
        | {"win_rate": Column("Leader's win rate", "percent", INTERVAL)},
        "No game had such a Leader.",
    )


def _starting(table: pd.DataFrame) -> Exhibit:
    table = table.assign(extra=table["extra"].str.title())
    return Exhibit(
        "exchange_rates",
        "What is one more worth at the start?",
        "One player starts with one more of it; a Worker is Active. These price an early cost or gain. "
        "Late in the game the rates may differ.",
        table,
        dot_chart(table, "extra", _panels(), "What one more is worth at the start"),
        {"extra": Column("One more"), "games": GAMES} | _columns(),
    )


def _vp(row: pd.Series, column: str = "vp") -> str:
    value, low, high = (number_text(row[name], "number") for name in (column, *ends_of(column)))
    return f"{value} VP ({low} to {high})"


def _range(table: pd.DataFrame, label: str, column: str, subject: str, exhibit: str) -> list[Finding]:
    """From the least to the most, if they are further apart than the extremes of many are by luck."""
    ranked = _largest_first(table.dropna(subset=ends_of(column)[0]), column)
    if ranked.empty:
        return []
    most, least = ranked.iloc[0], ranked.iloc[-1]
    if len(table) == 1:
        return [Finding(f"{subject}: {most[label]} is worth {_vp(most, column)}.", "", exhibit)]
    reach = sum(row[ends_of(column)[1]] - row[column] for row in (most, least))
    if most[column] - least[column] <= 2 * reach:
        return []
    headline = f"{subject} are worth from {number_text(least[column], 'number')} to {most[column]:.1f} VP."
    ends = f"{most[label]}: {_vp(most, column)}. {least[label]}: {_vp(least, column)}."
    return [Finding(headline, ends, exhibit)]


def worth_summary(tables: Tables, shown: int = 6) -> list[Block]:
    """A few sentences on the experiments."""
    if found := _findings(tables) + _untested(tables):
        return ["By experiment, with 95% intervals in brackets:", Findings(found, shown)]
    return [
        Note("The experiments have too few games to tell what things are worth. That takes thousands each.")
    ]


def _untested(tables: Tables) -> list[Finding]:
    rows = tables.get("untested", pd.DataFrame(columns=["name", "games"]))
    if not (names := list(rows.loc[rows["games"] >= _FEWEST_GAMES, "name"])):
        return []
    detail = (
        "With it or without, these players play nearly the same games. A worth of about 0 there shows that "
        "they pass it over, and not that it does nothing."
    )
    return [Finding(f"Too seldom built or used to be tested: {listed(names, 12)}.", detail)]


def _findings(tables: Tables) -> list[Finding]:
    found = []
    if "leaders" in tables:
        found += _range(tables["leaders"], "leader", "vp", "Leaders' abilities", "leader_worth")
    for superproject, items in (
        tables["items"].groupby("superproject", sort=False) if "items" in tables else ()
    ):
        noun = "Superproject" if superproject else "building"
        stem = noun.lower()
        found += _range(items, "name", "free_vp", f"Free {noun}s", f"{stem}_gross_worth")
        paying = _largest_first(items[items["reading"] == "pays"], "per_build_vp_low")
        traps = items[items["reading"] == "a trap"].sort_values("per_build_vp_high")
        if len(paying):
            best = paying.iloc[0]
            found.append(
                Finding(
                    f"The surest bargain among {noun}s is {best['name']}: {_vp(best, 'per_build_vp')} each "
                    "time it is built, after its price.",
                    f"Its builders win {percent(best['win_rate'])}. {len(paying)} of the {len(items)} pay.",
                    f"{stem}_worth_per_build",
                )
            )
        if len(traps):
            headline = f"These players do better when forbidden {listed(list(traps['name']), 5)}."
            found.append(Finding(headline, "The price is too high, or they misuse it.", f"{stem}_worth"))
    if "starting" in tables:
        rates = tables["starting"].assign(extra=lambda table: table["extra"].str.title())
        found += _range(rates, "extra", "vp", "Single extra goods and Workers at the start", "exchange_rates")
    return found


def write_effects(trial: Trial, tables: Tables, info: Info, folder: Path) -> Path:
    sections = [Section("Findings", worth_summary(tables)), *worth_sections(tables, trial.match.players)]
    title, played = "Anachrony: effects, by experiment", f"{games_to_play(trial.experiments()):,} games"
    return write_page(match_page(title, info, played, sections, "About these experiments"), folder)


def effects_text(tables: Tables) -> str:
    """For a terminal."""

    def shown(row: pd.Series, column: str) -> str:
        scale = 100 if column == "win" else 1
        value, half = scale * row[column], scale * (row[f"{column}_high"] - row[column])
        return "-" if pd.isna(value) else f"{value:+.2f}" + ("" if pd.isna(half) else f" ±{half:.2f}")

    figures = {"win": "Win rate, points", "vp": "VP", "free_vp": "VP, given free"}
    labels = {"items": ("name", "Item"), "leaders": ("leader", "Leader"), "starting": ("extra", "One more")}
    parts = ["What each is worth to one player, with 95% intervals."]
    for name, (label, heading) in labels.items():
        if name in tables:
            columns = [column for column in figures if column in tables[name]]
            rows = (
                [row[label], *(shown(row, each) for each in columns)] for _, row in tables[name].iterrows()
            )
            parts.append(table_text([heading, *(figures[column] for column in columns)], rows))
    return "\n\n".join(parts + [f"{each.headline} {each.detail}" for each in _untested(tables)])

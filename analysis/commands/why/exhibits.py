"""The tables and charts of the page, each with how to read it."""

from collections.abc import Iterator

import pandas as pd

from analysis.commands.why.answer import rivals_name
from analysis.commands.why.study import Study
from analysis.commands.why.subject import ENDGAME, TILES
from analysis.pages.charts import Panel, dot_chart, heat_map
from analysis.pages.columns import DOTS, GAMES, INTERVAL, WIN_RATE, ends_of, win_rate_panel
from analysis.pages.model import Column, Exhibit

_CHARTED_SOURCES = 12
_BARS = "Bars are 95% intervals."
_LEAD = "VP here are those of the lead: the player's score less the mean of the others' at the table."
_CHANGE = {
    "vp": Column("VP", "number", ends_of("vp")),
    "win": Column("Win rate, points", "points", ends_of("win")),
}
_COLUMNS = {
    "name": Column("Name"),
    "edit": Column("Edit", note="set"),
    "win_rate": WIN_RATE,
    "built": Column("Built", "percent", ends_of("built")),
    "worth": Column("Worth in VP", "number", ends_of("worth"), 2),
    "path": Column("Path that it moves most"),
    "difference": Column("Win rate, points", "points", INTERVAL),
    "verdict": Column("Verdict"),
}


def _columns(table: pd.DataFrame) -> dict[str, Column]:
    return {name: column for name, column in _COLUMNS.items() if name in table}


def _gain(axis: str, value: str = "vp", interval: tuple[str, str] = ends_of("vp")) -> Panel:
    return Panel(value, axis, "number", interval, reference=0, span=(-0.5, 0.5))


def standing(study: Study) -> Iterator[Exhibit]:
    if (table := study.tables.get("standing")) is None:
        return
    name = study.subject.name
    if not study.subject.is_card:
        title, how = f"How often does {name} win?", DOTS + " Each has the same deals." * bool(study.rivals)
        figure = dot_chart(table, "name", win_rate_panel(1 / study.match.players), title)
    else:
        title = f"{name} among {rivals_name(study)}"
        how = "Each is forced into the game in turn. Its worth is what a player loses without it."
        if study.subject.kind == TILES:
            how = "Each is given to a player in turn. Its worth is the change in their score."
        panels = [Panel("built", "Games in which it is built", interval=ends_of("built"))] * (
            "built" in table
        )
        panels.append(Panel("worth", "Worth in VP", "number", ends_of("worth")))
        table = pd.concat([table[:1], table[1:].sort_values("worth", ascending=False)])
        groups = ["This card", *["The others"] * (len(table) - 1)]
        figure, how = (
            dot_chart(table.assign(group=groups), "name", panels, title, heading="group"),
            f"{how} {_BARS}",
        )
    yield Exhibit("standing", title, how, table, figure, _columns(table))


def edits(study: Study) -> Iterator[Exhibit]:
    if (table := study.tables.get("edits")) is not None:
        how = "Each is one edit on its own. Give the small print to --set."
        how += " The win rates are from games that had no part in choosing the edits." * (
            not study.subject.is_card
        )
        title = "The smallest edits toward a fair game"
        yield Exhibit("edits", title, how, table, None, _columns(table), study.remedy.headline)


def sources(study: Study) -> Exhibit:
    table, rivals = study.tables["sources"].drop(columns="verdict"), rivals_name(study)
    title = f"Where do its VP come from, against {rivals}?"
    how = (
        "The mean VP from each source, largest difference first. The rows add up to the score. This is "
        "where VP are booked, which need not be their cause: a Leader's Workers may score at the Evacuation."
    )
    if study.subject.is_card:
        how = "The mean VP that the card itself gives a player who has it in an ordinary game."
    charted = table[:_CHARTED_SOURCES].dropna(subset="difference")
    panel = _gain(f"VP more than {rivals}", "difference", INTERVAL)
    columns = {
        "source": Column("Source"),
        "vp": Column("Its VP", "number", digits=2),
        "others_vp": Column("Theirs", "number", digits=2),
        "difference": Column("Difference", "number", INTERVAL, 2),
    }
    figure = dot_chart(charted, "source", panel, "The largest differences in VP") if len(charted) else None
    return Exhibit("sources", title, how, table, figure, columns, "It gave nobody any VP in these games.")


def parts(study: Study) -> Iterator[Exhibit]:
    if "parts" not in study.tables:
        return
    holder = " In each game one player is given the card free." * study.subject.is_card
    columns = {"part": Column("Part", note="verdict"), **_CHANGE}
    yield Exhibit(
        "causes",
        "What sets it apart?",
        "Each difference from its rivals, or from the printed game, is undone in turn on the same seeds. "
        f"A row shows what the difference is worth.{holder} {_LEAD}",
        study.tables["causes"],
        None,
        columns | {"part": Column("Difference", note="verdict")},
        "It is no changed card, and its VP are usual for its kind."
        if study.subject.is_card
        else "Nothing in its text differs from its rivals'.",
    )
    yield Exhibit(
        "parts",
        "What is each part of its text worth?",
        f"Each part is taken away in turn on the same seeds, so a cost has a negative worth.{holder} "
        "Parts work together, and need not add up. One that changed no game was not put to the test.",
        study.tables["parts"],
        None,
        columns,
        "It has no text to take away.",
    )


def by_era(study: Study) -> Iterator[Exhibit]:
    rivals = rivals_name(study)
    gains = (
        "All that the card gives its holder"
        if study.subject.is_card
        else "All that it gains, Warp tiles included"
    )
    for name, row, title, what in (
        ("income", "good", "Income by Era", f"{gains}, before any payment."),
        ("actions", "action", "Actions by Era", "Workers placed, Free Actions and offers taken."),
    ):
        if (table := study.tables.get(name)) is None:
            continue
        eras = sorted(
            set(table["era"]), key=lambda era: -1 if era == "Start" else int(era) if era.isdigit() else 99
        )
        drawn = table.assign(era=pd.Categorical(table["era"], eras))
        figure = None
        if table["difference"].notna().any():
            heading = f"{title}: more (purple) or less (orange) than its rivals"
            figure = heat_map(
                drawn, row, "era", "difference", heading, column_axis="Era", unit="number", centre=0, reach=1
            )
        columns = {
            row: Column(row.title()),
            "era": Column("Era"),
            "own": Column("Its mean", "number", digits=2),
            "others": Column("Theirs", "number", digits=2),
            "difference": Column("Difference", "number", INTERVAL, 2),
        }
        how = f"{what} The chart has its mean less that of {rivals}, and the table has both."
        yield Exhibit(name, title, how, table, figure, columns, f"Neither it nor {rivals} had any.")


def circumstances(study: Study) -> Iterator[Exhibit]:
    if (table := study.tables.get("circumstances")) is None:
        return
    title, column = "How much does the rest of the deal matter?", {"win_rate": WIN_RATE}
    how = f"These are dealt at random, so a difference here is their effect. {DOTS}"
    panel = win_rate_panel(1 / study.match.players, f"Win rate of {study.subject.name}")
    if study.subject.kind == ENDGAME:
        title, column = "Whom does it favour?", {"difference": _COLUMNS["difference"]}
        how = f"Win rates in games with the card face up, less the same if it gave no VP. {_BARS}"
        panel = Panel("difference", "Points of win rate", "points", reference=0, span=(-0.02, 0.02))
    elif study.subject.is_card:
        title, column = "To whom is it worth most?", {"vp": Column("VP", "number", INTERVAL)}
        how, panel = (
            f"What the card is worth to a player who is given it free. {_BARS}",
            _gain("VP", "vp", INTERVAL),
        )
    figure = dot_chart(table, "level", panel, title, heading="factor") if len(table) else None
    yield Exhibit(
        "circumstances", title, how, table, figure, {"level": Column("With"), "games": GAMES, **column}
    )


def openings(study: Study) -> Iterator[Exhibit]:
    tried = study.tables["openings_tried"]
    over_free = Column("VP over free choice", "number", ends_of("over_free"))
    columns = {"opening": Column("Opening", note="verdict"), **_CHANGE, "over_free": over_free}
    forced = "One choice in Era 1 is forced wherever it is legal, and then ruled out on the same seeds."
    if study.subject.is_card:
        forced = (
            "In the Constructs of one Era, a player must choose the card, and then another if they can. The "
            "figures are for each game that this changes."
        )
    yield Exhibit(
        "openings",
        "The best openings, on fresh games",
        f"{forced} All else is left to the player. The best of the trial below were partly lucky, so these "
        "figures are from new games. The last column is above zero only if the player should do it more.",
        study.tables["openings"],
        None,
        columns,
        "No opening changed a game.",
    )
    title, charted = "Every opening that was tried", tried.dropna(subset="vp")
    how = f"The lead with it, less the lead without. One that is seldom legal changes few games. {_BARS}"
    figure = (
        dot_chart(charted, "opening", _gain("VP against doing anything else"), title)
        if len(charted)
        else None
    )
    changed = {"changed": Column("Games changed", "percent", digits=0)}
    yield Exhibit("openings_tried", title, how, tried, figure, columns | changed)

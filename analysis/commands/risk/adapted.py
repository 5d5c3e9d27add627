"""The answer for a player who has adapted to each arm, beside that for one who has not."""

import pandas as pd

from analysis.commands.risk.contrasts import ARMS
from analysis.commands.risk.costs import AIMS, RISKS, UNSURE, WHO, Costs, about, main_rows
from analysis.commands.risk.effects import (
    FEWEST_GAMES,
    PLAYERS,
    effect_columns,
    effect_panels,
    figures,
    titled,
    widened,
)
from analysis.commands.risk.outcomes import ARM_NAMES
from analysis.commands.risk.study import OTHERS_BY_PATH, WANTING
from analysis.commands.tunings import changed_text
from analysis.estimates.sums import Tables
from analysis.estimates.verdicts import FINDING, judge
from analysis.pages.charts import dot_chart
from analysis.pages.columns import ends_of
from analysis.pages.model import Column, Exhibit, Finding, Section
from analysis.pages.words import listed

_COMPARED = {name: f"{risk}: cost" for name, risk in RISKS.items()}
_COMPARED |= {name: f"{arm}: gain" for name, arm in ARMS.items() if name not in RISKS}
_STAGES = {"before": "Before adapting", "after": "After adapting"}
_MEASURES = ["score", "win"]


def _stage(tables: Tables, stage: str) -> pd.DataFrame:
    return main_rows(tables) if stage == "before" else tables["adapted"].query("stage == @stage")


def _shown(rows: pd.DataFrame) -> pd.DataFrame:
    """The two aims, and for the risks the Paths too."""
    by_path = (rows["kind"] == OTHERS_BY_PATH) & rows["comparison"].isin(RISKS)
    return rows[((rows["kind"] == "seeker") | by_path) & rows["measure"].isin(_MEASURES)]


def _sure(rows: pd.DataFrame) -> pd.DataFrame:
    """The differences in VP that pass a test corrected for all of these, the largest first."""
    rows = rows[(rows["measure"] == "score") & (rows["games"] >= FEWEST_GAMES) & rows["low"].notna()]
    judged = judge(rows.drop(columns="kind"), threshold=0)
    return judged[judged["verdict"] == FINDING]


def adapted_findings(tables: Tables) -> list[Finding]:
    """The answer after adapting, where adapting changed a figure, and what it gained the player."""
    if "adapted" not in tables:
        return []
    effort = tables["effort"].iloc[0]
    if not effort["changed"]:
        return [Finding("Adapting was not tested.", changed_text(0, 0))]
    before, after = (Costs(_stage(tables, stage)) for stage in _STAGES)
    if not after.aims:
        return [Finding("The games are too few to tell what adapting changes.")]
    group = after.aims[0]
    verdict = after.greater[group]
    same = ", as before" * (verdict == before.greater.get(group))
    detail = after.text(group)
    for other, now in after.greater.items():
        if (then := before.greater.get(other)) not in (now, UNSURE, None) and now != UNSURE:
            detail += f" For {WHO.get(other, other)} the answer turns round: before adapting, {then}."
    headline = f"After adapting to each arm, {verdict} for {WHO[group]}{same}."
    return [Finding(headline, detail, "risk_adapted"), _changes(tables)]


def _changes(tables: Tables) -> Finding:
    changes = _shown(_stage(tables, "change"))
    moved = _sure(changes[changes["comparison"].isin(_COMPARED)])
    gains = _sure(_stage(tables, "gain").query("kind == 'seeker'"))

    def named(row: dict[object, str]) -> str:
        name = row["comparison"]
        what = f"the cost of {RISKS[name]}".replace("Never", "never") if name in RISKS else f"“{ARMS[name]}”"
        return f"{what} by {about(row, digits=2)} VP for {WHO.get(row['group'], row['group'])}"

    if len(moved):
        told = listed([named(row) for row in moved.to_dict("records")], 5)
        return Finding("Adapting changes some figures.", f"It moves {told}.", "risk_adapted")
    detail = "The player did gain by practice, but too little to show in a comparison of two arms."
    if not (gains["difference"] > 0).any():
        detail = (
            "Nor did practice surely gain the player anything under any arm, so this shows only that no easy "
            "adaptation was missed. More --tuning-games may find one."
        )
    return Finding("Adapting moves no figure beyond doubt.", detail, "risk_adapting_gains")


def adapted_sections(tables: Tables) -> list[Section]:
    if "adapted" not in tables:
        return []
    effort = tables["effort"].iloc[0]
    method = (
        f"Under each of {effort['arms']} arms, the usual game among them, one player practised for "
        f"{effort['games']:,} games against unchanged rivals. For Evacuation, it practised with a missed one "
        "paid for. So a cost now includes what a player gives up to avoid the risk, as far as practice found "
        f"that. This was done {effort['tunings']} times over, and the intervals include the spread. "
    ) + changed_text(effort["changed"], effort["tunings"] * effort["arms"])
    return [Section("Once players adapt", [method, _side_by_side(tables), _gains(tables)])]


def _labelled(rows: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    rows = rows[rows["comparison"].isin(names)]
    table = widened(rows, ["players", "comparison", "group"], "difference", _MEASURES)
    table["what"] = pd.Categorical(table["comparison"].map(names), list(names.values()))
    table = table.assign(who=table["group"].replace(AIMS), last=table["group"] == WANTING)
    return table.sort_values(["what", "last"], kind="stable")[
        ["players", "what", "who", *figures(*_MEASURES)]
    ]


def _side_by_side(tables: Tables) -> Exhibit:
    parts = {stage: _labelled(_shown(_stage(tables, stage)), _COMPARED) for stage in (*_STAGES, "change")}
    table, columns = parts["after"][["players", "what", "who", "games"]], {}
    for measure, column in effect_columns().items():
        for stage, part in parts.items():
            name = f"{measure}_{stage}"
            names = dict(zip((measure, *ends_of(measure)), (name, *ends_of(name)), strict=True))
            table = table.merge(part[["what", "who", *names]].rename(columns=names), how="left")
            columns[name] = Column(f"{column.heading}, {stage}", column.unit, ends_of(name), column.digits)
    both = pd.concat([parts[stage].assign(stage=label) for stage, label in _STAGES.items()])
    both = both[both["what"].isin([_COMPARED[name] for name in RISKS])].sort_values("what", kind="stable")
    title = titled("The cost of each risk, before and after adapting", table)
    return Exhibit(
        "risk_adapted",
        "Does the answer last once players adapt?",
        "Both stages play the same deals. A Path's row leaves out those who want Anomalies. The table adds "
        "the change between the stages, and what other ways to play gain over the usual one.",
        table,
        dot_chart(both, "who", effect_panels(), title, series="stage", heading="what"),
        {"what": Column("What"), "who": Column("Who"), **columns},
    )


def _gains(tables: Tables) -> Exhibit:
    table = _labelled(_stage(tables, "gain").query("kind == 'seeker'"), ARM_NAMES)
    return Exhibit(
        "risk_adapting_gains",
        "What did practice gain the player?",
        "Under each arm, the adapted player less the same player before. Where this is about zero, the two "
        "stages above are of nearly the same player.",
        table,
        dot_chart(table, "what", effect_panels(), titled("The gain from practice", table), series="who"),
        {**PLAYERS, "what": Column("Arm"), "who": Column("Who"), **effect_columns()},
    )

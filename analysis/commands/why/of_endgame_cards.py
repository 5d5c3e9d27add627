"""The experiment on an Endgame card, which is fair if its VP leave every Path's win rate where it was."""

from functools import partial

import pandas as pd

from analysis.commands.price.page import FAIR, NEAR
from analysis.commands.whatif.answer import with_changes
from analysis.commands.why import figures
from analysis.commands.why.fair_prices import card_remedy, nearest_fair
from analysis.commands.why.study import ACCOUNT_SHARE, ACCOUNTS, Study
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Totals
from analysis.estimates.verdicts import EVEN, FINDING, judge
from analysis.pages.model import Finding

_FACTORS = {"path": "Path", "leader": "Leader", "condition": "Evacuation condition", "seat": "Seat"}
_MOST_VALUES = 6
_TILTS = "tilts the game"


def study_endgame_card(work: Workspace, study: Study) -> None:
    subject, match = study.subject, study.match
    listed = subject.key in match.rulebook.values[subject.kind]
    key = f"{subject.rule_key}.vp" if listed else "variable_anomalies.endgame_vp"
    now = match.rulebook.get(key)
    values = sorted({round(now * step / _MOST_VALUES) for step in range(_MOST_VALUES + 1)} - {0} | {now})
    blank, measure = with_changes(match, {key: 0}), partial(_measure, subject.key)
    arms = {value: with_changes(match, {key: value}) for value in values}
    experiments = [
        Experiment([blank, arm], ACCOUNT_SHARE * study.games, measure, value) for value, arm in arms.items()
    ]
    watching.stage("Playing it at each number of VP")
    found = collect(work, [study.ledger_experiment([match]), *experiments])

    study.tables |= study.accounts.tables(found[ACCOUNTS]["accounts"])
    del study.tables["income"], study.tables["actions"]
    if now not in found or not found[now] or now == 0:
        cause = "gives no VP" if now == 0 else "was face up in none of these games"
        study.standing, study.remedy = Finding(f"{subject.name} {cause}."), Finding("No edit is suggested.")
        return
    shifts = [
        table.assign(factor=words, level="Seat " * (factor == "seat") + table[factor].astype(str))
        for factor, words in _FACTORS.items()
        for table in [found[now][factor]]
    ]
    study.tables["circumstances"] = pd.concat(shifts)[
        ["factor", "level", "games", "difference", "low", "high"]
    ]
    worst = pd.DataFrame([_worst(found[value]["path"]) | {"value": value} for value in values])
    [own] = worst[worst["value"] == now].to_dict("records")
    headline = {FAIR: "favours no Path", NEAR: "may favour no Path"}.get(
        own["verdict"], "tilts the game among the Paths"
    )
    shift = figures.amount(own, "difference", "points")
    study.standing = Finding(
        f"{subject.name} {headline}.",
        f"When it is face up, its {now} VP move {own['path']}'s win rate most: by {shift}.",
        "circumstances",
    )
    edits = nearest_fair(worst, match.rulebook, key, now) if own["verdict"] == _TILTS else []
    study.tables["edits"] = pd.DataFrame(
        edits, columns=["edit", "set", "path", "difference", "low", "high", "verdict"]
    )
    study.remedy = card_remedy(edits, own["verdict"], "Even fewer VP tilt the game: change what it counts.")


def _measure(card: str, totals: Totals, blank: Played, scoring: Played) -> None:
    shown = blank.games.loc[blank.games.filter(regex=r"^endgame_\d+$").eq(card).any(axis=1), "game"]
    before, after = (arm.of_players(["game", "win", *_FACTORS]) for arm in (blank, scoring))
    for factor in _FACTORS if len(shown) else ():
        totals.add(
            factor,
            paired,
            before[before["game"].isin(shown)],
            after[after["game"].isin(shown)],
            "win",
            factor,
        )


def _worst(shifts: pd.DataFrame) -> dict[object, object]:
    judged = judge(shifts)
    verdict = (
        _TILTS
        if (judged["verdict"] == FINDING).any()
        else FAIR
        if (judged["verdict"] == EVEN).all()
        else NEAR
    )
    return {**judged[["path", "difference", "low", "high"]].to_dict("records")[0], "verdict": verdict}

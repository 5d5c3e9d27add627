"""The experiments on a Path, Leader, condition or seat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.commands.patching.remedies import FAIR, NEAR, STRONG, WEAK, find_remedies
from analysis.commands.patching.scoreboard import NAMED_BY
from analysis.commands.whatif.answer import with_changes
from analysis.commands.why import figures
from analysis.commands.why.openings import opening_games, openings_of, try_openings
from analysis.commands.why.parts import RIVALS, Part, level_seats, parts_of
from analysis.commands.why.study import ACCOUNT_SHARE, ACCOUNTS, Study
from analysis.commands.why.subject import PATHS, SEATS, Subject, own_results, path_of, results, seated
from analysis.commands.why.worth import SMALLEST_VP, arms_for, change_row, part_experiments, part_tables
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect, games_to_play
from analysis.engine.setup import shell_word
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.verdicts import EVEN, FINDING, UNDECIDED, against_fair, judge
from analysis.estimates.wins import win_rates
from analysis.pages.model import Finding
from analysis.pages.words import listed, round_percent

_REMEDY_SHARE = 15  # the search for an edit plays so many times an experiment's games
_FACTORS = {"seat": "Seat", "condition": "Evacuation condition", "leader": "Leader", "path": "Path"}


def study_player(work: Workspace, study: Study) -> None:
    subject, games = study.subject, study.games
    plain = seated(subject, study.match)
    arms = [replace(seated(one, study.match), keeps_moves=True) for one in (subject, *study.rivals)]
    changed = arms_for(parts_of(subject, study.match), partial(with_changes, plain), plain)
    parts = [part for part, _ in changed]
    experiments = [
        study.ledger_experiment(arms),
        Experiment(
            arms, ACCOUNT_SHARE * games, partial(_measure_standing, [subject, *study.rivals]), "standing"
        ),
        *part_experiments(subject, arms[0], changed, games),
    ]
    if subject.kind == SEATS:
        levelled = level_seats(subject, plain)
        level = next((arm for part, arm in changed if part.changes == levelled), arms[0])
        experiments.append(
            Experiment([level], games, partial(_measure_turn_order, subject), f"part {len(parts)}")
        )
        parts.append(Part("Its place in the turn order, when all seats get the same Water", RIVALS, {}))
    openings = openings_of(subject, plain)

    with work.progress(games_to_play(experiments) + opening_games(openings, games) + _REMEDY_SHARE * games):
        watching.stage("Playing with and without each part of its text")
        found = collect(work, experiments)
        study.tables |= study.accounts.tables(found[ACCOUNTS]["accounts"])
        study.tables |= part_tables(
            parts, [change_row(found[f"part {at}"]["change"]) for at in range(len(parts))]
        )
        study.tables |= _standing_tables(study, found["standing"])
        study.tables |= try_openings(work, subject, plain, openings, games)
        watching.stage("Looking for an edit that makes it fair")
        edits = find_remedies(work, plain, [(subject.kind, subject.name)], _REMEDY_SHARE * games)
    study.tables["edits"] = edits.drop(columns=["kind", "group"])
    study.standing, study.direction = _standing(study, found["standing"]["gap"])
    study.remedy = _remedy(study)


def _measure_standing(everyone: Sequence[Subject], totals: Totals, *arms: Played) -> None:
    subject, players = everyone[0], results(arms[0])
    own, *rivals = (own_results(one, arm, _FACTORS) for one, arm in zip(everyone, arms, strict=True))
    totals.add("gap", paired, pd.concat(rivals or [players[~subject.holds(players)]]), own, ["win", "score"])
    column = NAMED_BY[subject.kind]
    for one, arm in zip(everyone, arms, strict=True):
        totals.add(("table", one.code), win_rates, results(arm), column)
    for factor in _FACTORS:
        if factor != column:
            totals.add(factor, win_rates, own, factor)


def _measure_turn_order(subject: Subject, totals: Totals, level: Played) -> None:
    own = own_results(subject, level)
    totals.add(
        "change", paired, own.assign(lead=0.0, win=len(own) / len(results(level))), own, ["lead", "win"]
    )


def _standing_tables(study: Study, found: Tables) -> Tables:
    everyone = (study.subject, *study.rivals)
    rates = pd.concat([found["table", one.code].loc[one.holds] for one in everyone])
    column = NAMED_BY[study.subject.kind]
    if study.subject.kind in (PATHS, SEATS):  # whose rivals are in the same games
        rates = pd.concat(
            [rates, found["table", study.subject.code].loc[lambda rows: ~study.subject.holds(rows)]]
        )
    rates["name"] = "Seat " * (column == "seat") + rates[column].astype(str)
    verdicts = judge(against_fair(rates)).set_index("name")["verdict"]
    standing = rates.join(verdicts, on="name")[
        ["name", "games", "win_rate", "low", "high", "fair", "verdict"]
    ]
    strength = np.where(standing["win_rate"] > standing["fair"], STRONG, WEAK)
    standing["verdict"] = (
        standing["verdict"].mask(standing["verdict"] == FINDING, strength).replace(EVEN, FAIR)
    )
    levels = [
        table.rename(columns={factor: "level"}).astype({"level": str}).assign(factor=words)
        for factor, words in _FACTORS.items()
        if len(table := found.get(factor, pd.DataFrame())) > 1
    ]
    columns = ["factor", "level", "games", "win_rate", "low", "high"]
    table = pd.concat(levels, ignore_index=True)[columns] if levels else pd.DataFrame(columns=columns)
    table["level"] = table["level"].mask(table["factor"] == "Seat", "Seat " + table["level"].astype(str))
    return {"standing": standing.reset_index(drop=True), "circumstances": table}


def _standing(study: Study, gaps: pd.DataFrame) -> tuple[Finding, int]:
    own, *rivals = study.tables["standing"].to_dict("records")
    name, fair = study.subject.name, round_percent(own["fair"])
    verdict = "may or may not be fair" if own["verdict"] == UNDECIDED else f"is {own['verdict']}"
    headline = f"{name} {verdict}, winning {figures.rate(own)} of games where {fair} is fair."
    win, score = (
        judge(gaps[gaps["measure"] == measure], smallest).to_dict("records")[0]
        for measure, smallest in (("win", NEAR), ("score", SMALLEST_VP))
    )
    direction = next(
        (int(np.sign(gap["difference"])) for gap in (score, win) if gap["verdict"] == FINDING), 0
    )
    sign = 1 if score["difference"] >= 0 else -1
    scores = f"scores {figures.amount(score, 'difference', sign=sign)} {'more' if sign > 0 else 'less'}"
    if not study.rivals:
        return Finding(headline, f"It {scores} than the others at the table.", "standing"), direction
    theirs = listed([f"{one['name']} wins {figures.rate(one)}" for one in rivals], 4)
    detail = f"In the same games, {theirs}, and {name} {scores}."
    if not score["changed"] and not win["changed"]:
        detail = f"In the same games, {theirs}: not one result differs."
    if own["verdict"].startswith("too") and {one["verdict"] for one in rivals} == {own["verdict"]}:
        path = path_of(study.subject, study.match.rulebook)
        detail += f" That is {own['verdict']} as well, so ask about the Path too: anasim why {path}."
    return Finding(headline, detail, "standing"), direction


def _remedy(study: Study) -> Finding:
    verdict, edits = study.tables["standing"]["verdict"][0], study.tables["edits"].to_dict("records")
    if edits:
        best = edits[0]
        opening = (
            "Try this"
            if best["verdict"] in (FAIR, UNDECIDED)
            else "No one edit is enough, but this helps most"
        )
        detail = (
            f"On fresh games it then wins {figures.rate(best)}. To play it: --set {shell_word(best['set'])}"
        )
        return Finding(f"{opening}: {best['edit']}.", detail, "edits")
    if verdict == FAIR:
        return Finding("It needs no edit.")
    if verdict.startswith("too"):
        return Finding("No single edit was found that surely helps.", "Try more --games, or anasim balance.")
    return Finding("No edit is suggested.", "It would take more --games to tell whether one is needed.")

"""`risk --retune`: the main experiment again, by a player who has practised under each arm."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from analysis.commands.improving.terms import insure
from analysis.commands.risk.design import INSURED, MAIN_ARMS, MAIN_PAIRS, PLAYED, seekers
from analysis.commands.risk.outcomes import insured
from analysis.commands.risk.study import GROUPS, OTHERS_BY_PATH, by_each_group, marked
from analysis.commands.tunings import Effort, count_changed, over_tunings, tunings
from analysis.engine.collecting import Experiment, Played, collect, with_handicap
from analysis.engine.workspace import Workspace
from analysis.estimates.sums import Tables, Totals
from simcore.anachrony.driving.family import SUBJECT, with_subject
from simcore.anachrony.driving.match import Match

_MEASURES = ["score", "win", "evacuated", "anomalies_suffered", "warps_taken"]
_KINDS = ("all", "seeker", OTHERS_BY_PATH)


def practice_arms(match: Match) -> dict[str, Match]:
    return {
        PLAYED: match,
        INSURED: with_subject(match, insure(match.entrants[SUBJECT])),
        **{name: with_handicap(match, handicap) for name, handicap in MAIN_ARMS.items()},
    }


def study_adapted(work: Workspace, match: Match, games: int, effort: Effort) -> Tables:
    """The table `adapted`, by `stage` and `comparison`, and the one row of `effort`.

    The stage "after" has each comparison between adapted arms, and "change" that less the same comparison
    without adapting. "gain" has each arm, adapted less not. The tunings share out the main study's deals.
    """
    arms, share, rounds, changed = practice_arms(match), effort.share_of(games), [], 0
    unadapted = [match if name == INSURED else arm for name, arm in arms.items()]  # those two play alike
    measure = partial(_measure, list(arms), seekers(match.rulebook))
    for number, tuned in enumerate(tunings(work, list(arms.values()), effort, alone=True)):
        changed += count_changed(list(arms.values()), tuned)
        found = collect(work, [Experiment([*unadapted, *tuned], share, measure, first=number * share)])[""]
        parts = [table.assign(stage=stage, comparison=name) for (stage, name), table in found.items()]
        rounds.append(pd.concat(parts).query("kind in @_KINDS"))
    table = over_tunings(rounds, ["stage", "comparison", "kind", "group", "measure"])
    spent = effort._asdict() | {"changed": changed, "arms": len(arms)}
    return {"adapted": table.assign(players=match.players), "effort": pd.DataFrame([spent])}


def _measure(names: Sequence[str], wanting: Mapping[str, list[str]], totals: Totals, *arms: Played) -> None:
    def own_rows(some: Sequence[Played]) -> dict[str, pd.DataFrame]:
        played = dict(zip(names, some, strict=True))
        own = {name: marked(arm.own, wanting) for name, arm in played.items()}
        return own | {INSURED: insured(own[INSURED], played[INSURED].players)}

    def add(stage: str, name: str, first: pd.DataFrame, second: pd.DataFrame) -> None:
        totals.add((stage, name), by_each_group, first, second, _MEASURES, GROUPS)

    before, after = own_rows(arms[: len(names)]), own_rows(arms[len(names) :])
    for name in names:
        add("gain", name, before[name], after[name])
    for name, (first, second) in MAIN_PAIRS.items():
        add("after", name, after[first], after[second])
        add("change", name, _less(before[second], before[first]), _less(after[second], after[first]))


def _less(second: pd.DataFrame, first: pd.DataFrame) -> pd.DataFrame:
    """Game by game, one arm's measures less another's."""
    return first.assign(
        **{name: second[name].astype(float) - first[name].astype(float) for name in _MEASURES}
    )

"""The experiments on a building, a Superproject or an Anomaly tile: one player is given it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from analysis.commands.price.trials import forced
from analysis.commands.whatif.answer import with_changes
from analysis.commands.why.fair_prices import Pricing
from analysis.commands.why.fair_tiles import TilePricing, gift_of
from analysis.commands.why.openings import opening_games, openings_of, try_openings
from analysis.commands.why.parts import TAKEN, WHOLE_CARD, Part, parts_of
from analysis.commands.why.study import ACCOUNTS, Study
from analysis.commands.why.subject import TILES, Subject, own_results
from analysis.commands.why.worth import arms_for, change_row, part_experiments, part_tables
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect, games_to_play, with_handicap
from analysis.engine.workspace import Workspace
from analysis.estimates.groups import rates
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from simcore.anachrony.driving.match import Match

_FACTORS = {"seat": "Seat", "path": "Path", "condition": "Evacuation condition"}


def study_card(work: Workspace, study: Study) -> None:
    subject, match, games = study.subject, study.match, study.games
    is_tile = subject.kind == TILES
    dealt = match if is_tile else forced(match, subject.code, subject.code, {})

    def given(changes: Mapping[str, Any]) -> Match:
        return with_handicap(with_changes(dealt, changes), gift_of(subject, match))

    base = given({})
    changed = [*arms_for(parts_of(subject, match), given, base), (Part(WHOLE_CARD, TAKEN, {}), dealt)]
    pricing = TilePricing(study) if is_tile else Pricing(study)
    experiments = [
        study.ledger_experiment([match]),
        Experiment([dealt, base], games, partial(_measure_gift, subject, match), "gift"),
        *part_experiments(subject, base, changed, games),
    ]
    openings = {} if is_tile else openings_of(subject, match)
    others = games_to_play(pricing.experiments) + (opening_games(openings, games) if openings else 0)

    with work.progress(games_to_play(experiments) + others):
        watching.stage("Playing with and without each part of its text")
        found = collect(work, experiments)
        got = 1.0 if is_tile else float(found["gift"]["got"]["rate"][0]) or float("nan")
        rows = [change_row(found[f"part {at}"]["change"], 1 / got) for at in range(len(changed))]
        study.tables |= study.accounts.tables(found[ACCOUNTS]["accounts"])
        study.tables |= part_tables([part for part, _ in changed], rows)
        study.tables["circumstances"] = _circumstances(found["gift"], 1 / got)
        if openings:
            any_era = match if subject.kind == "buildings" else dealt  # a forced building is gone by Era 3
            study.tables |= try_openings(work, subject, any_era, openings, games)
        watching.stage("Looking for an edit that makes it fair")
        pricing.conclude(collect(work, pricing.experiments))


def _measure_gift(subject: Subject, match: Match, totals: Totals, without: Played, given: Played) -> None:
    """A gift does not come if the board has no room, or the game ends before a Superproject's Era."""
    lacking, having = (own_results(subject, arm, _FACTORS) for arm in (without, given))
    built = given.builds[given.builds["item"] == match.rulebook.item_names[subject.code]]
    keys = [pd.MultiIndex.from_frame(table[["game", "seat"]]) for table in (having, built)]
    totals.add("got", rates, having.assign(got=keys[0].isin(keys[1])), "got")
    for factor in _FACTORS:
        totals.add(factor, paired, lacking, having, "lead", factor)


def _circumstances(found: Tables, scale: float) -> pd.DataFrame:
    table = pd.concat(
        [
            found[factor].assign(
                factor=words, level="Seat " * (factor == "seat") + found[factor][factor].astype(str)
            )
            for factor, words in _FACTORS.items()
        ],
        ignore_index=True,
    )
    figures = table[["difference", "low", "high"]].rename(columns={"difference": "vp"}) * scale
    return table[["factor", "level", "games"]].join(figures)

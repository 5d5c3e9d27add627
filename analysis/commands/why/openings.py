"""A subject's best openings: each is forced and ruled out, and the best again on fresh seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.commands.why.subject import CONDITIONS, LEADERS, PATHS, SEATS, Subject, own_results
from analysis.commands.why.worth import FIGURES, MEASURES, SMALLEST_VP, change_row, with_verdicts
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.workspace import Workspace
from analysis.estimates.pairs import FEWEST_BUILDS, paired
from analysis.estimates.sums import Tables, Totals
from simcore.anachrony import names as n
from simcore.anachrony.driving import openings as o
from simcore.anachrony.driving.family import SUBJECT, with_subject
from simcore.anachrony.driving.match import Match
from simcore.jit.primitives import set_of

BEST = 3
_TRIAL, _CONFIRMING = 0.15, 0.6  # shares of an experiment's games
_AT_ONCE = 8  # openings whose games are in memory together
_OVER_FREE = {"difference": "over_free", "low": "over_free_low", "high": "over_free_high"}
_GROUPS = {PATHS: o.BY_PATH, LEADERS: o.BY_LEADER, CONDITIONS: o.BY_CONDITION, SEATS: o.BY_SEAT}
_SPACES = {
    "Construct": n.CONSTRUCT_HEXES,
    "Recruit": n.RECRUIT_HEXES,
    "Research": n.RESEARCH_HEXES,
    "Mine": n.MINE_HEXES,
    "Purify Water": set_of(n.PURIFY),
    "Trade": set_of(n.TRADE),
}


def openings_of(subject: Subject, match: Match) -> dict[str, o.Opening]:
    """A building's or Superproject's openings are the Eras in which to choose it."""
    game = match.rulebook.values["game"]
    if subject.is_card:
        eras = range(1, game["eras"] + 1)
        return {f"Choose it in Era {era}": o.Opening(o.BUILD_ITEM, subject.code, era) for era in eras}
    counts = range(max(game["exosuits"] - 3, 1), game["exosuits"] + 1)
    tiles = {"no tile": n.NONE} | {tile.title(): place for place, tile in enumerate(n.WARP_TILES)}
    rows = {name.replace("_", " ").title(): row for row, name in enumerate(n.ROWS)}
    return {
        **{f"Power up {count} Exosuits": o.Opening(o.POWER_UP, count) for count in counts},
        **{f"Warp: {name}": o.Opening(o.WARP_TILE, tile) for name, tile in tiles.items()},
        **{f"First Worker: {name}": o.Opening(o.FIRST_ACTION, spaces) for name, spaces in _SPACES.items()},
        **{f"First building: {name}": o.Opening(o.FIRST_BUILDING, row) for name, row in rows.items()},
    }


def _share(games: int, share: float) -> int:
    return max(round(share * games), 2)


def opening_games(openings: Mapping[str, o.Opening], games: int) -> int:
    return (2 * len(openings) + 1) * _share(games, _TRIAL) + (2 * BEST + 1) * _share(games, _CONFIRMING)


def _held_to(opening: o.Opening, subject: Subject, match: Match) -> Match:
    if subject.is_card:
        return with_subject(match, o.with_opening(match.entrants[SUBJECT], opening))
    whom = _GROUPS[subject.kind], subject.code
    return replace(match, entrants=tuple(o.with_opening(each, opening, *whom) for each in match.entrants))


def _measure(subject: Subject, names: Sequence[str], totals: Totals, *arms: Played) -> None:
    """The first arm has free choice. Then come two for each opening: it is ruled out, and it is forced."""
    free, *held = (own_results(subject, arm) for arm in arms)
    labels = np.repeat(names, len(free))
    chosen, avoided, forced = (
        pd.concat(tables).assign(opening=labels) for tables in ([free] * len(names), held[::2], held[1::2])
    )
    totals.add("change", paired, avoided, forced, list(MEASURES), "opening")
    totals.add("forcing", paired, chosen, forced, "lead", "opening")


def _table(found: Tables, for_each_change: bool) -> pd.DataFrame:
    """Best first. Forcing an opening changes no game if the player always chooses it anyway.

    A card is seldom on offer in a given Era, so its figures are `for_each_change`, not means over all games.
    """
    rows = [{"opening": name, **change_row(change)} for name, change in found["change"].groupby("opening")]
    forcing = found["forcing"].query("changed > 0").set_index("opening")[list(_OVER_FREE)]
    table = with_verdicts(pd.DataFrame(rows), 0 if for_each_change else SMALLEST_VP).join(
        forcing.rename(columns=_OVER_FREE), on="opening"
    )
    if for_each_change:
        figures, few = [*FIGURES, *_OVER_FREE.values()], table["changed"] * table["games"] < FEWEST_BUILDS
        table[figures] = table[figures].div(table["changed"].mask(few), axis=0)
        table["verdict"] = table["verdict"].mask(few & (table["changed"] > 0), "too few games")
    return table.sort_values("vp", ascending=False, kind="stable", ignore_index=True)


def try_openings(
    work: Workspace, subject: Subject, match: Match, openings: Mapping[str, o.Opening], games: int
) -> Tables:
    """`openings_tried` has all of them. `openings` has the best again, since picking them flattered them."""

    def experiment(names: list[str], count: int, first: int) -> Experiment:
        ways = (openings[name]._replace(avoids=avoids) for name in names for avoids in (True, False))
        arms = [match, *(_held_to(way, subject, match) for way in ways)]
        return Experiment(arms, count, partial(_measure, subject, names), first=first)

    def played(names: list[str], count: int, first: int) -> pd.DataFrame:
        some = [names[place : place + _AT_ONCE] for place in range(0, len(names), _AT_ONCE)]
        return _table(collect(work, [experiment(each, count, first) for each in some])[""], subject.is_card)

    watching.stage("Trying openings")
    trial = _share(games, _TRIAL)
    tried = played(list(openings), trial, 0)
    best = list(tried.dropna(subset="vp")["opening"][:BEST])
    confirmed = played(best, _share(games, _CONFIRMING), trial) if best else tried[:0]
    return {"openings": confirmed, "openings_tried": tried}

"""Playing the risk study, a chunk at a time, into tables."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from analysis.commands.risk.design import PLAYED, Design, designs, seekers
from analysis.commands.risk.odds import odds_match, paradox_odds
from analysis.commands.risk.outcomes import EVERYONE, insured, score_outcomes
from analysis.commands.risk.tiles import TILES, tile_experiments, tile_table
from analysis.engine import watching
from analysis.engine.collecting import Experiment, Played, collect, with_handicap
from analysis.engine.workspace import Workspace
from analysis.estimates.groups import means, rates
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Estimate, Tables, Totals, add_sums
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from strategies.recipes.recipe import is_learned

FATES = ("never", "never_met", "too_late", "ended_early", "chose_not")
MOST_TILES = 12  # players with more Warp tiles are counted with these
WANTING, OTHERS = "Those who want Anomalies", "Everyone else"  # the groups of the kind "seeker"
OTHERS_BY_PATH = "others by path"  # a kind whose groups are the Paths, without those who want Anomalies
GROUPS = ("path", "condition", "leader", "seeker")
_MEASURES = ("win", "score", "evacuated", "evacuation_missed", "anomalies_suffered", "warps_taken")
_COSTS = (*_MEASURES, "anomalies_sealed", "anomalies", *(f"vp_{part}" for part in n.SCORE_PARTS))


def risk_experiments(match: Match, games: int) -> list[Experiment]:
    """The study of one match, whose first entrant is the player that the arms change."""
    found = [
        Experiment(
            [design.match, *(with_handicap(design.match, each) for each in design.handicaps.values())],
            design.games,
            partial(_measure, design, place == 0),
            place,
        )
        for place, design in enumerate(designs(match, games))
    ]

    def add_odds(totals: Totals, played: Played) -> None:
        totals.add("paradox_odds", paradox_odds, played.players, match)

    return [
        *found,
        Experiment([odds_match(match)], (games + 3) // 4, add_odds, 0),
        *tile_experiments(match, games),
    ]


def study_risk(work: Workspace, sizes: Sequence[tuple[Match, int]]) -> Tables:
    """The study's tables, for some matches with their games in each main experiment."""
    studies = [_study(work, match, games) for match, games in sizes]
    return {name: pd.concat([study[name] for study in studies], ignore_index=True) for name in studies[0]}


def _study(work: Workspace, match: Match, games: int) -> Tables:
    watching.stage(f"Taking each risk away, with {match.players} players")
    found, wanting = collect(work, risk_experiments(match, games)), seekers(match.rulebook)
    effects = [
        found[place].pop(name).assign(comparison=name, opponents=design.opponents, gift=design.gift)
        for place, design in enumerate(designs(match, games))
        for name in design.pairs
    ]
    changes = pd.concat(effects, ignore_index=True)
    seeks = changes["group"].isin([name for names in wanting.values() for name in names])
    changes = changes.assign(
        seeks=seeks & changes["kind"].isin(wanting),
        learned=is_learned(match.entrants[0].spec),
        group=changes["group"].mask(changes["kind"].isin(wanting), _apart(changes["group"], changes["kind"])),
    )
    tables = found[0] | {"effects": changes}
    for table in found[0].values():
        if "condition" in table:
            names = pd.Series(table["condition"].cat.categories)
            table["condition"] = table["condition"].cat.rename_categories(list(_apart(names, "condition")))
    if TILES in found:
        tables[TILES] = tile_table(match.rulebook, found[TILES][TILES])
    return {name: table.assign(players=match.players) for name, table in tables.items()}


def _apart(names: pd.Series, kind: pd.Series | str) -> pd.Series:
    """A card that is named like one of the study's own groups is followed by its kind."""
    return names.mask(names.isin([EVERYONE, WANTING, OTHERS]), names + " (" + kind + ")")


def _measure(design: Design, main: bool, totals: Totals, *arms: Played) -> None:
    played, wanting = (
        dict(zip([PLAYED, *design.handicaps], arms, strict=True)),
        seekers(design.match.rulebook),
    )
    own = {name: marked(arm.own, wanting) for name, arm in played.items()}
    if main:
        own |= {f"{name}, insured": insured(own[name], played[name].players) for name in (PLAYED, "immune")}
        totals.add("outcomes", score_outcomes, own)
        _observe(totals, design.match, marked(played[PLAYED].players, wanting), played[PLAYED].games)
    for name, (first, second) in design.pairs.items():
        measures = _COSTS if name == "anomaly risk" else _MEASURES
        totals.add(name, by_each_group, own[first], own[second], measures, GROUPS)


def marked(players: pd.DataFrame, wanting: Mapping[str, list[str]]) -> pd.DataFrame:
    seeker = np.any([players[column].isin(names) for column, names in wanting.items()], axis=0)
    return players.assign(seeker=seeker, evacuated=players["evacuation_era"].notna())


def _group_table(sums: pd.DataFrame) -> pd.DataFrame:
    """`paired` for all games, and for each `group` of each `kind`."""
    sums = sums.assign(all=EVERYONE, seeker=np.where(sums["seeker"], WANTING, OTHERS))
    parts = []
    for kind in ("all", *GROUPS):
        keys = ["path", kind] if kind in ("condition", "leader") else [kind]
        part = add_sums([sums], [*keys, "measure"])
        parts.append(part.assign(kind=kind, group=part[kind].astype(str)))
    others = add_sums([sums[sums["seeker"] == OTHERS]], ["path", "measure"])
    parts.append(others.assign(kind=OTHERS_BY_PATH, group=others["path"].astype(str)))
    merged = pd.concat(parts, ignore_index=True)
    return paired.finish(merged.drop(columns=["all", "condition", "leader", "seeker"]))


by_each_group = Estimate(paired.sums, _group_table)


def _observe(totals: Totals, match: Match, players: pd.DataFrame, games: pd.DataFrame) -> None:
    """What happens to every player of the unchanged games."""
    players = players.assign(eras=players["game"].map(games.set_index("game")["eras"]))
    fates = _fates(match, players)
    totals.add("fates", rates, fates, FATES, ["path", "condition"])
    totals.add("fates_of_all", rates, fates, FATES)

    rules, gone = match.rulebook.pack(match.boards), players[players["evacuated"]]
    late = gone["evacuation_slot"] == rules.late_slot[match.players]
    capped = gone["evacuation_uncapped"] - late * rules.late_penalty > rules.evacuation_cap
    totals.add(
        "bites", rates, gone.assign(late=late, capped=capped), ["late", "capped"], ["path", "condition"]
    )
    totals.add("points", means, gone, "vp_evacuation", ["path", "condition", "evacuation_era"])

    others = players[~players["seeker"]]
    others = others.assign(tiles=others["warps_taken"].clip(upper=MOST_TILES))
    totals.add("debts", rates, others, ["anomalies_suffered", "warps_unpaid"], "tiles")
    totals.add("debt_points", means, others, ["vp_anomalies", "vp_warps"], "tiles")
    taken = 0 * others["tiles"]
    for era in range(2, rules.eras + 1):
        taken = taken + others[f"warps_era_{era - 1}"]
        struck = others["first_anomaly_era"] <= era
        rows = others[["game"]].assign(era=era, tiles=taken.clip(upper=MOST_TILES), struck=struck)
        totals.add("anomalies_by_era", rates, rows[others["eras"] >= era], "struck", ["tiles", "era"])


def _fates(match: Match, players: pd.DataFrame) -> pd.DataFrame:
    """Who never evacuated, and for which one reason."""
    handicaps = [
        place for place, each in enumerate(match.entrants) if each.spec.get("forbid", {}).get("evacuation")
    ]
    never, barred = ~players["evacuated"], players["entrant"].isin(handicaps)
    met, could = (players[column].notna() for column in ("condition_met_era", "could_evacuate_era"))
    early = players["eras"] < match.rulebook.get("game.eras")
    return players[["game", "path", "condition"]].assign(
        never=never,
        never_met=never & ~barred & ~met,
        too_late=never & ~barred & met & ~could,
        ended_early=never & could & early,
        chose_not=never & (barred | could & ~early),
    )

"""Comparing two stored runs, game by game if they were dealt the same games."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.commands.compare.pairing import add_effects, effects_table
from analysis.engine.collecting import Played
from analysis.estimates.sums import Totals
from analysis.pages.words import listed
from analysis.runs.stored_run import TABLES, StoredRun
from simcore.errors import BadInput
from simcore.runtime.chunker import CHUNK_GAMES

Tables = dict[str, pa.Table]


def why_not_paired(baseline: StoredRun, variant: StoredRun) -> str:
    """The reason that game k of one run is not game k of the other, or nothing."""
    seeds = [run.info["seed"] for run in (baseline, variant)]
    players = [run.info["settings"]["players"] for run in (baseline, variant)]
    if players[0] != players[1]:
        return f"one has {players[0]} players and the other {players[1]}"
    return f"their seeds differ ({seeds[0]} and {seeds[1]})" if seeds[0] != seeds[1] else ""


def cautions(baseline: StoredRun, variant: StoredRun) -> list[str]:
    """What a reader must know about the two runs, beside their rules."""
    notes = []
    if reason := why_not_paired(baseline, variant):
        notes.append(
            f"These runs cannot be paired, because {reason}. They are compared as independent samples, "
            "which gives wider intervals."
        )
    elif baseline.games_played != variant.games_played:
        counts = f"{baseline.games_played:,} and {variant.games_played:,}"
        notes.append(f"The runs have {counts} games. Only those in both are compared.")
    before, after = map(_who_plays, (baseline, variant))
    if before != after:
        notes.append(f"The players differ. The baseline has {before}; the variant has {after}.")
    elif baseline.info["strategies"] != variant.info["strategies"]:
        notes.append("The runs' strategies have the same names, but are not the same.")
    if baseline.info["signature"] != variant.info["signature"]:
        notes.append("The runs were played by different versions of the code, which may move anything.")
    return notes


def is_solo(run: StoredRun) -> bool:
    return any(strategy["spec"].get("player") == "chronobot" for strategy in run.info["strategies"])


def _who_plays(run: StoredRun) -> str:
    settings = run.info["settings"]
    fixed = [*settings["paths"], *settings["leaders"]]
    text = listed([strategy["name"] for strategy in run.info["strategies"]])
    return text + f", always with {listed(fixed)}" * bool(fixed) + ", on side B" * (settings["boards"] == "b")


def stored_effects(baseline: StoredRun, variant: StoredRun) -> pd.DataFrame:
    """`effects_table` of the games that both runs have, or of all their games if they cannot be paired."""
    for run in (baseline, variant):
        if run.games_played < 2:
            raise BadInput(f"{run.folder or 'a run'} holds fewer than 2 finished games: too few to compare")
    totals = Totals()
    if why_not_paired(baseline, variant):
        # Each arm's games go in beside none of the other's.
        no_baseline, no_variant = (_part(next(_stored(run)), 0, 0) for run in (baseline, variant))
        for chunk in _even_chunks(baseline, baseline.games_played):
            add_effects(totals, chunk, Played(no_variant))
        for chunk in _even_chunks(variant, variant.games_played):
            add_effects(totals, Played(no_baseline), chunk)
    else:
        games = min(baseline.games_played, variant.games_played)
        for pair in zip(_even_chunks(baseline, games), _even_chunks(variant, games), strict=True):
            add_effects(totals, *pair)
    return effects_table(totals.tables())


def _stored(run: StoredRun) -> Iterator[Tables]:
    for tables in zip(*map(run.arrow_chunks, TABLES), strict=True):
        yield dict(zip(TABLES, tables, strict=True))


def _part(tables: Tables, first: int, end: int) -> Tables:
    wanted = (pc.field("game") >= first) & (pc.field("game") < end)
    return {name: _with_categories(table.filter(wanted), table) for name, table in tables.items()}


def _with_categories(part: pa.Table, whole: pa.Table) -> pa.Table:
    """A filter that leaves no rows leaves no categories either, but a slice keeps them."""
    return part if len(part) else whole.slice(0, 0)


def _even_chunks(run: StoredRun, games: int) -> Iterator[Played]:
    """The first games of a run in chunks of one size, wherever an interrupt cut its own."""
    stored, held, reached = _stored(run), [], 0
    for first in range(0, games, CHUNK_GAMES):
        end = min(first + CHUNK_GAMES, games)
        while reached < end:
            held.append(next(stored))
            reached += len(held[-1]["games"])
        joined = {name: pa.concat_tables([chunk[name] for chunk in held]) for name in TABLES}
        held = [_part(joined, end, reached)] if reached > end else []
        yield Played(_part(joined, first, end))

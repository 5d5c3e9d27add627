"""A whole tournament, from its options to its page."""

from __future__ import annotations

import math
import os
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.commands.tournament.schedule import Bout, Entries, enter, is_slow, schedule
from analysis.engine import options, terminal
from analysis.engine.executor import Jobs, OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput, GameError
from simcore.runtime.folders import claim_folder

if TYPE_CHECKING:
    import pandas as pd

GAMES, SLOW_GAMES = 2000, 100
MOST_GAMES = 10**8


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """The tables of docs/strategies.md. `page` is None without a folder."""

    ladder: pd.DataFrame
    head_to_head: pd.DataFrame
    by_leader: pd.DataFrame
    players: int
    seed: int
    games: int
    page: Path | None = None

    def __repr__(self) -> str:
        return f"<Tournament of {self.games:,} games: {' > '.join(self.ladder['strategy'])}>"


def tournament(
    strategy: Files = None,
    *,
    against: Files = None,
    games: Number | None = None,
    slow_games: Number | None = None,
    players: Number | None = None,
    seed: Number | None = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | OnProgress = False,
) -> Tournament:
    """Play each strategy alone against a table of each other one. The options are those of the command.

    Without `out` no page is written.
    """
    count = GAMES if games is None else options.whole_number(games, "--games", 1, MOST_GAMES)
    slow_count = SLOW_GAMES if games is None else count
    if slow_games is not None:
        slow_count = options.whole_number(slow_games, "--slow-games", 1, MOST_GAMES)
    seats = None if players is None else options.whole_number(players, "--players", 2, n.MAX_PLAYERS)
    names, opponents = options.strategy_list(strategy), options.strategy_list(against)
    entries = enter(names, opponents, options.make_rulebook(rules, set), seats)
    solo = any(entrant.chronobot for entrant in entries.everyone)
    if solo and seats not in (None, 2):
        raise BadInput(f"the Chronobot plays only two-player games, but --players is {seats}")
    setting = options.make_match(
        players=seats,
        seed=seed,
        strategy=["random", "chronobot"] if solo else "random",
        paths=paths,
        leaders=leaders,
        boards=boards,
        rules=rules,
        set=set,
    )
    bouts = schedule(entries, setting, count, slow_count)
    run = options.command_line(setting, count, strategy=strategy, rules=rules, set=set, default_strategy="")
    more = {"against": opponents, "slow-games": [str(slow_count)] * any(map(is_slow, entries.everyone))}
    command = options.command_text(["tournament"], more) + run.removeprefix("anasim run")
    with (
        workforce(jobs, scheduler) as workers,
        nullcontext() if out is None else claim_folder(out) as folder,
    ):
        played = _play(entries, setting, bouts, workers, folder, progress)
        if folder is None:
            return played
        from analysis.commands.tournament.page import tournament_page
        from analysis.pages.writing import write_page

        return replace(played, page=write_page(tournament_page(played, entries, setting, command), folder))


def _play(
    entries: Entries,
    setting: Match,
    bouts: list[Bout],
    jobs: Jobs,
    folder: Path | None,
    progress: bool | OnProgress,
) -> Tournament:
    from analysis.commands.tournament import results
    from analysis.pages.tables import csv_of

    total, parts = sum(bout.games for bout in bouts), []
    try:
        with (
            terminal.progress(f"Seed {setting.seed}", total, progress) as on_progress,
            closing(results.play_bouts(bouts, jobs, on_progress)) as pieces,
        ):
            for sums in pieces:
                parts.append(sums)
    except (KeyboardInterrupt, GameError) as error:
        if folder and parts:
            (kept := folder / "partial.csv").write_bytes(csv_of(results.head_to_head(parts)))
            error.add_note(f"the bouts played so far are in {kept}")
        raise
    pairs = results.head_to_head(parts)
    ladder = results.ladder(pairs, entries, 1 / setting.players)
    order = list(dict.fromkeys([*ladder["strategy"], *(entrant.name for entrant in entries.field)]))
    tables = (results.in_order(table, order) for table in (pairs, results.by_leader(parts)))
    return Tournament(ladder, next(tables), next(tables), setting.players, setting.seed, total)


def print_ladder(played: Tournament) -> None:
    def rate(value: float, low: float, high: float) -> str:
        return "" if math.isnan(value) else f"{value:.1%} ({low:.1%} to {high:.1%})"

    print(
        f"{played.games:,} games of {played.players} players, seed {played.seed}. "
        f"A fair share of the wins is {1 / played.players:.1%}.\n"
        "A win rate is the mean over the opponents, with the fair share for a strategy against itself.\n"
    )
    rows = (
        (
            row["strategy"],
            f"{row['games']:,}",
            rate(row["win_rate"], row["low"], row["high"]),
            rate(row["against_next"], row["next_low"], row["next_high"]),
        )
        for row in played.ladder.to_dict("records")
    )
    terminal.print_table(("Strategy", "Games", "Win rate (95% interval)", "Against the next"), rows)
    print()

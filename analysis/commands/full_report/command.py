"""`anasim full-report`: every player count, the experiments, the risks, and other levels of skill."""

from __future__ import annotations

import os
from pathlib import Path

from analysis.commands.full_report.plan import RUNS_FOLDER, SEATS, Plan, run_name
from analysis.commands.report.threshold import DEFAULT_POINTS, read_threshold
from analysis.engine import options, terminal
from analysis.engine.executor import OnProgress, workforce
from analysis.engine.options import Changes, Files, Number
from analysis.pages.caveats import caveats
from analysis.runs.stored_run import read_run_info
from simcore.runtime.folders import claim_folder, fresh_folder

FEWEST_GAMES = 100


def full_report(
    games: Number = 400_000,
    *,
    strategy: Files = None,
    search: bool = False,
    threshold: float | str = DEFAULT_POINTS,
    seed: Number | None = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | OnProgress = False,
) -> Path:
    """Write the full balance report, and return the path of its page.

    `games` is for the main run, of four players of one `strategy`; all else is in proportion. With `search`
    the findings are also tried on the strategy of that name, which takes hours. `threshold` is the smallest
    gap, in points of win rate, that makes a finding. The other options are those of `anasim.run`.
    """
    count = options.whole_number(games, "--games", FEWEST_GAMES, 10**10)
    share = read_threshold(threshold)
    plan = Plan(count, search, share, options.pick_seed(seed), boards, rules, set, strategy)
    with (
        claim_folder(fresh_folder("full") if out is None else out) as folder,
        workforce(jobs, scheduler) as workers,
    ):
        from analysis.commands.full_report.page import write_full_page
        from analysis.commands.full_report.playing import Player, time_needed

        if progress is True:
            terminal.note(f"This will play {plan.total:,} games and take about {time_needed(plan, workers)}.")
        with terminal.progress(f"Seed {plan.seed}", plan.total - plan.search_games, progress) as on_progress:
            study = Player(plan, folder, workers, on_progress).study()
        page = write_full_page(plan, study, folder)
        if search:  # the page is written first, so that an interrupt in these hours loses only them
            if progress is True:
                terminal.note(f"The report without search is ready: {page}")
            with terminal.progress("search", plan.search_games, progress) as on_progress:
                study.levels.append(Player(plan, folder, workers, on_progress).search_level())
            write_full_page(plan, study, folder)
    return page


def print_full_report(page: Path) -> None:
    terminal.print_caveats(caveats(read_run_info(page.parent / RUNS_FOLDER / run_name(SEATS))))
    print(f"Report: {page}")

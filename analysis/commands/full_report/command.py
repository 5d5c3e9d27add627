"""`anasim full-report`: from options to the page."""

from analysis.commands.full_report.plan import SLOW, Plan
from analysis.commands.report.threshold import DEFAULT_POINTS, read_threshold
from analysis.engine import options, terminal, watching
from analysis.engine.command import Result, command
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import match_caveats

FEWEST_GAMES = 100


@command(without=("players", "paths", "leaders"), folder="full", gives=lambda result: result.report)
def full_report(
    work: Workspace,
    games: options.Number = 400_000,
    *,
    search: bool = False,
    master: bool = False,
    threshold: float | str = DEFAULT_POINTS,
) -> Result:
    """Write the full balance report, and return the path of its page.

    `games` is for the main run, of four players of one `strategy`; all else is in proportion. With `search`
    or `master` the findings are also tried on that strategy, which is slow. `threshold` is the smallest
    gap, in points of win rate, that makes a finding.
    """
    count = options.whole_number(games, "--games", FEWEST_GAMES, 10**10)
    plan = Plan(work.setup, count, search, read_threshold(threshold), master)
    work.begin(plan.main, count, [plan.seated([name], 0) for name in plan.checks], games=count)

    from analysis.commands.full_report.page import write_full_page
    from analysis.commands.full_report.playing import Player, time_needed

    assert work.folder
    player, line = Player(plan, work, work.folder), work.setup.command_line()
    if work.shows_progress and not (work.resumed or watching.watcher):
        needed = time_needed(plan, work.jobs)
        terminal.note(f"This will play up to {plan.most_games:,} games and take about {needed}.")
    with work.progress(plan.quick_games):
        study = player.study()
        remedies = player.remedies(study)
    page = write_full_page(plan, study, remedies, line, work.folder)
    for name in plan.slow:  # the page is written first, so that it can be read meanwhile
        if work.shows_progress:
            terminal.note(f"The report without {name} is ready: {page}")
        with work.progress(plan.share(SLOW), name):
            study.levels.append(player.slow_level(name))
        write_full_page(plan, study, remedies, line, work.folder)
    return Result("", report=page, details=match_caveats(plan.main))

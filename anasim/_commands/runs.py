"""Playing a run, and looking at one or at the rules."""

import os
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from anasim._commands.shared import MATCH, games_option, shared_options


@click.command()
@games_option("10_000")
@click.option("--precision", metavar="P", help="Play until win rates are known to within P, as in 0.2%.")
@shared_options(*MATCH, "jobs", "scheduler", "out")
@click.option("--no-report", is_flag=True, help="Write the tables only.")
@click.option("--resume", is_flag=True, help="Finish, mend or extend the run in --out, with its settings.")
@click.option("--trust", is_flag=True, help="With --resume: let the Python code of its strategies run.")
def run(no_report: bool, **options: Any) -> None:
    """Play games, store their tables and write the report."""
    from analysis.commands.run import command as playing
    from analysis.engine import terminal
    from analysis.pages.caveats import caveats
    from simcore.runtime.folders import fresh_folder

    source = click.get_current_context().get_parameter_source
    given = {name: value for name, value in options.items() if source(name) != ParameterSource.DEFAULT}
    given["strategy"] = options["strategy"] or None  # it may come from the environment
    if not options["resume"]:
        given.setdefault("out", fresh_folder("run"))
    played = playing.run(progress=True, **given)
    terminal.print_standings(played)
    terminal.print_caveats(caveats(played.info))
    click.echo(f"Tables: {played.folder}")
    if not no_report:
        click.echo(f"Report: {played.report()}")


@click.command()
@click.argument("folder", metavar="DIR")
@shared_options("threshold")
def report(folder: str, threshold: str) -> None:
    """Write the report of a stored run or study."""
    from analysis.engine import terminal
    from analysis.pages.caveats import caveats
    from analysis.runs.stored_run import open_run
    from simcore.runtime.store import read_info

    if "study" in read_info(Path(os.path.expanduser(folder))):
        from analysis.commands.study.command import open_study

        click.echo(f"Report: {open_study(folder).report()}")
    else:
        stored = open_run(folder)
        page = stored.report(threshold)
        terminal.print_caveats(caveats(stored.info))
        click.echo(f"Report: {page}")


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--game", metavar="K", required=True, help="The game's number, from 0.")
@click.option("--json", "as_json", is_flag=True, help="Print it for programs.")
@click.option("--trust", is_flag=True, help="Let the Python code of the run's strategies run.")
def replay(folder: str, game: str, as_json: bool, trust: bool) -> None:
    """Tell one game of a stored run, move by move."""
    from analysis.commands.replay.command import replay as replay_game

    told = replay_game(folder, game, trust)
    click.echo((told.json() if as_json else told.text()).encode(), nl=False)


@click.command()
@shared_options("rules", "set")
def rules(**options: Any) -> None:
    """Print every value of the game, as TOML that --rules reads."""
    from analysis.engine.options import make_rulebook

    click.echo(make_rulebook(**options).to_toml().encode(), nl=False)

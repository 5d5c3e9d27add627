"""Playing a run, and looking at one or at the rules."""

import os
from pathlib import Path
from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, MATCH, games_option, perform, shared_options, show


@click.command()
@games_option("10_000")
@click.option("--precision", metavar="P", help="Play until win rates are known to within P, as in 0.2%.")
@shared_options(*MATCH, *ENGINE)
@click.option("--no-report", is_flag=True, help="Write the tables only.")
@click.option("--trust", is_flag=True, help="With --resume: let the Python code of its strategies run.")
def run(no_report: bool, **options: Any) -> None:
    """Play games, store their tables and write the report."""
    from analysis.commands.run.standings import standings_text
    from analysis.pages.caveats import caveats

    played = perform(anasim.run, **options)
    show(*standings_text(played), *caveats(played.info), f"Tables: {played.folder}")
    if not no_report:
        show(f"Report: {played.report()}")


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--beside",
    metavar="RUN",
    multiple=True,
    help="A run of the same game by other players, for each rate's range. Repeat it for more.",
)
@shared_options("threshold")
def report(folder: str, beside: tuple[str, ...], threshold: str | None) -> None:
    """Write the report of a stored run or study."""
    from analysis.commands.report.spare import games_asked, spare_for
    from simcore.runtime.store import read_info

    if "study" in (info := read_info(Path(os.path.expanduser(folder)))):
        if beside:
            raise anasim.BadInput(f"--beside is for a run of Anachrony, and {folder} is a study")
        show(f"Report: {anasim.open_study(folder).report()}")
    else:
        with spare_for(games_asked(info)):  # it loads its libraries while the run is opened
            from analysis.pages.caveats import caveats

            stored = anasim.open_run(folder)
            page = stored.report(beside=beside) if threshold is None else stored.report(threshold, beside)
        show(*caveats(stored.info), f"Report: {page}")


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--game", metavar="K", required=True, help="The game's number, from 0.")
@click.option("--json", "as_json", is_flag=True, help="Print it for programs.")
@click.option("--trust", is_flag=True, help="For a run of format 1: let its strategies' Python code run.")
def replay(folder: str, game: str, as_json: bool, trust: bool) -> None:
    """Tell one game of a stored run, move by move."""
    told = anasim.replay(folder, game, trust)
    show(told.json() if as_json else told.text(), end="")


@click.command()
@shared_options("rules", "set")
def rules(**options: Any) -> None:
    """Print every value of the game, as TOML that --rules reads."""
    from analysis.engine.options import make_rulebook

    show(make_rulebook(**options).to_toml(), end="")


@click.command()
@shared_options("rules", "set")
@click.option(
    "--out",
    metavar="FILE",
    help="A new .csv or .xlsx file, which --rules reads; or .html, for errata to print.",
)
def cards(**options: Any) -> None:
    """Tell every card in a sentence, or write the cards as a spreadsheet."""
    show(anasim.cards(**options).summary)

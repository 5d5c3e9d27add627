"""Listing strategies, and ranking them."""

from typing import Any

import click

from anasim._commands.shared import shared_options


@click.command()
@click.argument("strategy", metavar="[NAME_OR_FILE]", required=False)
@shared_options("rules", "set")
def strategies(strategy: str | None, **options: Any) -> None:
    """List the strategies, or check one and print it in full."""
    from analysis.engine.options import make_rulebook
    from strategies import catalog

    rulebook = make_rulebook(**options)
    if strategy is not None:
        click.echo(catalog.strategy_text(strategy, rulebook).encode(), nl=False)
        return
    listing = click.HelpFormatter(max_width=110)
    listing.write_dl(
        [(name, catalog.find_recipe(name, rulebook).description) for name in catalog.strategy_names()]
    )
    click.echo(listing.getvalue(), nl=False)


@click.command()
@click.argument("names", metavar="[NAME_OR_FILE]...", nargs=-1)
@click.option(
    "--strategy", metavar="NAME_OR_FILE", multiple=True, help="Another way to name one. Repeatable."
)
@click.option(
    "--against",
    metavar="NAME_OR_FILE",
    multiple=True,
    help="The opponents. Repeatable.  [default: each other, but none that searches]",
)
@click.option("--games", metavar="N", help="Games in each bout.  [default: 2_000]")
@click.option(
    "--slow-games",
    metavar="N",
    help="The same, with a strategy that searches.  [default: --games, or else 100]",
)
@click.option("--players", metavar="N", help="2, 3 or 4.  [default: 4, or 2 with the Chronobot]")
@shared_options("seed", "paths", "leaders", "boards", "rules", "set", "jobs", "scheduler", "out")
def tournament(names: tuple[str, ...], strategy: tuple[str, ...], out: str | None, **options: Any) -> None:
    """Rank strategies: each plays alone against a table of each other one.

    With none named, all the shipped ones play but those that search or are learned.
    """
    from analysis.commands.tournament import command as session
    from simcore.runtime.folders import fresh_folder

    folder = fresh_folder("tournament") if out is None else out
    played = session.tournament([*names, *strategy], out=folder, progress=True, **options)
    session.print_ladder(played)
    click.echo(f"Report: {played.page}")

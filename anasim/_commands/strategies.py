"""Listing strategies, and ranking them."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, answer, shared_options, show


@click.command()
@click.argument("strategy", metavar="[NAME_OR_FILE]", required=False)
@shared_options("rules", "set")
def strategies(strategy: str | None, **options: Any) -> None:
    """List the strategies, or check one and print it in full."""
    from analysis.engine.options import make_rulebook
    from strategies import catalog

    rulebook = make_rulebook(**options)
    if strategy is not None:
        show(catalog.strategy_text(strategy, rulebook), end="")
        return
    listing = click.HelpFormatter(max_width=110)
    listing.write_dl(
        [(name, catalog.find_recipe(name, rulebook).description) for name in catalog.strategy_names()]
    )
    show(listing.getvalue(), end="")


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
@shared_options("seed", "paths", "leaders", "boards", "rules", "set", *ENGINE)
def tournament(names: tuple[str, ...], strategy: tuple[str, ...], **options: Any) -> None:
    """Rank strategies: each plays alone against a table of each other one.

    With none named, all the shipped ones play but those that search or are learned.
    """
    answer(anasim.tournament, [*names, *strategy], **options)

"""Games that people played."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, answer, games_option, shared_options


@click.command()
@click.argument("file", metavar="FILE...", nargs=-1)
@games_option("500 for each, and at most 200_000", "Games to simulate: at least 50 for each logged game.")
@click.option(
    "--keep-expansions", is_flag=True, help="Also take the plays that are logged with an expansion."
)
@shared_options("seed", "strategy", "boards", "rules", "set", *ENGINE, strategy="expert")
def playtests(file: tuple[str, ...], **options: Any) -> None:
    """Set games that people logged against the simulation.

    FILE is a sheet (CSV or xlsx) with a row for each player and columns such as Game, Player, Seat, Path,
    Leader and Score; or an export of BG Stats; or BoardGameGeek's XML of plays. Each game is simulated with
    its own Paths, Leaders and seats, by one --strategy.
    """
    answer(anasim.playtests, list(file), **options)

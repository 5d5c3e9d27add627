"""Finding the patch that evens the game."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, answer, shared_options


@click.command()
@click.option(
    "--allow",
    metavar="KEY[=RANGE]",
    multiple=True,
    help="What may change: start, evacuation, seats, cards, or a key, in which * stands for any name. "
    "A range is like 2..8 or +-2. Repeatable.  [default: start, evacuation]",
)
@click.option(
    "--even", metavar="A,B", multiple=True, help="paths, leaders, conditions, seats.  [default: paths]"
)
@click.option("--edits", metavar="N", help="The most values that a patch may change.  [default: 6]")
@click.option("--tolerance", metavar="POINTS", help="How near a fair share counts as even.  [default: 1]")
@click.option("--games", metavar="N", help="A budget of games.  [default: 4M, or 10 minutes if that is less]")
@click.option("--minutes", metavar="M", help="A budget of time.")
@click.option("--players", metavar="N,N", help="One or several of 2, 3 and 4.  [default: 4]")
@shared_options("strategy")
@click.option(
    "--style", metavar="NAME_OR_FILE", multiple=True, help="Other players to confirm with. Repeatable."
)
@shared_options("boards", "paths", "leaders", "rules", "set", "seed", *ENGINE)
def balance(**options: Any) -> None:
    """Search for the smallest patch that evens the game.

    With --allow cards, and more than the Paths to even, the defaults are 16 edits, 3 points and 25 minutes.
    """
    answer(anasim.balance, **options)

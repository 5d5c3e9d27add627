"""Improving a strategy."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, answer, shared_options


@click.command()
@click.option("--strategy", metavar="NAME_OR_FILE", help="The weights to start from.  [default: standard]")
@click.option(
    "--against",
    metavar="NAME_OR_FILE",
    multiple=True,
    help="Tune just to beat these: once for all rivals, or once for each.  [default: self-play]",
)
@click.option("--games", metavar="N", help="The budget, in games.  [default: 500_000]")
@click.option("--minutes", metavar="M", help="The budget, in time. Such a tuning does not repeat exactly.")
@click.option("--players", metavar="N,N", help="One or several of 2, 3 and 4, taken in turn.  [default: 4]")
@click.option("--boards", metavar="a|b|a,b", help="The sides of the Player boards.  [default: a]")
@shared_options("paths", "leaders", "rules", "set", "seed")
@click.option("--only", metavar="A,B", multiple=True, help="The weights to tune; * stands for any letters.")
@click.option(
    "--no-factors", is_flag=True, help="Leave the factors for Leaders, conditions and the like alone."
)
@click.option(
    "--own-score", metavar="SHARE", help="From 0 (play for the lead) to 1 (for points).  [default: 0]"
)
@click.option("--step", metavar="SHARE", help="How far candidates stray, as a share of each weight.")
@click.option("--reach", metavar="STEPS", help="How boldly to move: less for weights that are tuned already.")
@click.option("--confirm", metavar="N", help="Fresh games that measure the gain.  [default: up to 20_000]")
@shared_options(*ENGINE)
def tune(no_factors: bool, **options: Any) -> None:
    """Improve a strategy's weights by play, and write them as a strategy file."""
    answer(anasim.tune, factors=not no_factors, **options)


@click.command()
@click.option(
    "--strategy",
    metavar="NAME_OR_FILE",
    help="The learned player to go on from. With any other, a new network starts by imitating it.  "
    "[default: expert]",
)
@click.option(
    "--against",
    metavar="NAME_OR_FILE",
    multiple=True,
    help="Learn just to beat these: once for all rivals, or once for each.  [default: self-play]",
)
@click.option(
    "--broad",
    is_flag=True,
    help="Practise on many variations of the rules too, with 2 to 4 players and both sides. "
    "--against, --players, --boards, --paths and --leaders then only say where the gain is measured.",
)
@click.option("--games", metavar="N", help="The budget, in games.  [default: 200_000]")
@click.option("--minutes", metavar="M", help="The budget, in time. Such a course does not repeat exactly.")
@click.option("--players", metavar="N,N", help="One or several of 2, 3 and 4, taken in turn.  [default: 4]")
@click.option("--boards", metavar="a|b|a,b", help="The sides of the Player boards.  [default: a]")
@shared_options("paths", "leaders", "rules", "set", "seed")
@click.option(
    "--size",
    metavar="small|large",
    help="Of the network. A small one learns from a large one.  [default: that of the start, or large]",
)
@click.option(
    "--rate", metavar="R", help="The first learning rate.  [default: 0.0003; more for a new network]"
)
@click.option("--confirm", metavar="N", help="Fresh games that measure the gain.  [default: up to 20_000]")
@shared_options(*ENGINE)
def learn(**options: Any) -> None:
    """Let a learned player practise under your rules, and write it as a strategy file."""
    answer(anasim.learn, **options)

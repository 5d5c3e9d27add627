"""Effects by experiment, and the full report."""

from typing import Any

import click

import anasim
from anasim._commands.shared import (
    ENGINE,
    MATCH,
    STRATEGY_VARIABLE,
    answer,
    games_option,
    shared_options,
    with_default_strategy,
)


@click.command()
@click.argument("of", metavar="[WHAT]...", nargs=-1)
@games_option("50_000", "Games in each experiment.")
@shared_options(*MATCH, *ENGINE)
def effects(**options: Any) -> None:
    """Measure what things are worth, by experiment.

    One player is forbidden a thing, or given it free, and the same seeds are played again. WHAT is a name,
    such as rescue-pods, 414, wolfe or water, or a kind: superprojects, leaders, goods (these three by
    default) or buildings.
    """
    answer(anasim.effects, **options)


@click.command()
@games_option("400k", "Games in the main run. All else is in proportion: over ten times as many in all.")
@click.option(
    "--strategy",
    metavar="NAME_OR_FILE",
    multiple=True,
    help=f"The main player, in every seat.  [default: ${STRATEGY_VARIABLE}, or else standard]",
)
@click.option("--search", is_flag=True, help="Also try the findings on the search player. This takes hours.")
@click.option(
    "--master", is_flag=True, help="Also try them on the master, for each rate's range. This is slow."
)
@shared_options("threshold", "seed", "boards", "rules", "set", *ENGINE)
@with_default_strategy
def full_report(**options: Any) -> None:
    """Write the full balance report.

    It has 2, 3 and 4 players, the experiments and the risk study, and tries each finding again with other
    players. It first says how long it will take.
    """
    answer(anasim.full_report, label="full", **options)

"""Evacuation and Anomaly risk."""

import textwrap
from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, MATCH, games_option, perform, shared_options, show


@click.command()
@games_option(
    "30_000", "Games in each main experiment. The study plays 15 times as many for each player count."
)
@click.option("--retune", is_flag=True, help="Also answer for a player who has adapted to each arm.")
@click.option(
    "--tunings", metavar="N", help="Independent tunings of each of 7 arms.  [default: 5; at least 3]"
)
@click.option("--tuning-games", metavar="N", help="Games for each tuning.  [default: 20_000]")
@shared_options(*MATCH, *ENGINE)
def risk(**options: Any) -> None:
    """Compare Evacuation and Anomaly risk.

    Each is taken away from one player, on the same seeds, and what that gains is its cost in VP and in win
    rate. Without --players, the study covers 2, 3 and 4 players.
    """
    study = perform(anasim.risk, **options)
    show(textwrap.fill(study.answer, 100), *study.details, f"Report: {study.report}")

"""Evacuation and Anomaly risk."""

import textwrap
from typing import Any

import click

from anasim._commands.shared import MATCH, shared_options


@click.command()
@click.option(
    "--games",
    metavar="N",
    default="30_000",
    show_default=True,
    help="Games in each main experiment. The study plays about 15 times as many for each player count.",
)
@shared_options(*MATCH, "jobs", "scheduler", "out")
def risk(out: str | None, **options: Any) -> None:
    """Compare Evacuation and Anomaly risk.

    Each is taken away from one player, on the same seeds, and what that gains is its cost in VP and in win
    rate. Without --players, the study covers 2, 3 and 4 players.
    """
    from analysis.commands.risk import command
    from analysis.engine import terminal
    from simcore.runtime.folders import fresh_folder

    study = command.risk(out=fresh_folder("risk") if out is None else out, progress=True, **options)
    click.echo(f"{textwrap.fill(study.answer, 100)}\n")
    terminal.print_caveats(study.caveats)
    click.echo(f"Report: {study.report}")

"""Effects by experiment, and the full report."""

from pathlib import Path
from typing import Any

import click

from anasim._commands.shared import MATCH, shared_options


@click.command()
@click.argument("of", metavar="[WHAT]...", nargs=-1)
@click.option("--games", metavar="N", default="50_000", show_default=True, help="Games in each experiment.")
@shared_options(*MATCH, "jobs", "scheduler", "out")
def effects(out: str | None, **options: Any) -> None:
    """Measure what things are worth, by experiment.

    One player is forbidden a thing, or given it free, and the same seeds are played again. WHAT is a name,
    such as rescue-pods, 414, wolfe or water, or a kind: superprojects, leaders, goods (these three by
    default) or buildings.
    """
    from analysis.effects import effects, print_effects
    from simcore.folders import fresh_folder

    folder = fresh_folder("effects") if out is None else out
    print_effects(effects(out=folder, progress=True, **options))
    click.echo(f"Report: {Path(folder) / 'report.html'}")

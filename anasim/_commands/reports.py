"""Effects by experiment, and the full report."""

from pathlib import Path
from typing import Any

import click

from anasim._commands.shared import MATCH, STRATEGY_VARIABLE, shared_options, with_default_strategy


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
    from analysis.commands.effects.command import effects, print_effects
    from simcore.runtime.folders import fresh_folder

    folder = fresh_folder("effects") if out is None else out
    print_effects(effects(out=folder, progress=True, **options))
    click.echo(f"Report: {Path(folder) / 'report.html'}")


@click.command()
@click.option(
    "--games",
    metavar="N",
    default="400k",
    show_default=True,
    help="Games in the main run. All else is in proportion: about ten times as many in all.",
)
@click.option(
    "--strategy",
    metavar="NAME_OR_FILE",
    multiple=True,
    help=f"The main player, in every seat.  [default: ${STRATEGY_VARIABLE}, or else standard]",
)
@click.option("--search", is_flag=True, help="Also try the findings on the search player. This takes hours.")
@shared_options("threshold", "seed", "boards", "rules", "set", "jobs", "scheduler", "out")
@with_default_strategy
def full_report(**options: Any) -> None:
    """Write the full balance report.

    It has 2, 3 and 4 players, the experiments and the risk study, and tries each finding again with other
    players. It says how long it will take: by default about 15 minutes on two cores.
    """
    from analysis.commands.full_report.command import full_report, print_full_report

    print_full_report(full_report(progress=True, **options))

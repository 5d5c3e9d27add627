"""A new command: what is a head start of some Water worth to each Path?

Run it as `python examples/head_start.py`. Copied into `anasim/_commands/`, it is `anasim head-start`.
"""

import sys

import click

import anasim  # noqa: F401 (first, so that the folder `strategies` beside this file hides nothing)
from analysis.engine.collecting import Experiment, collect, with_handicap
from analysis.engine.command import Result, command
from analysis.estimates.pairs import paired
from analysis.pages.about import match_page
from analysis.pages.charts import Panel, dot_chart
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Section
from analysis.pages.writing import write_page
from anasim._commands.shared import ENGINE, MATCH, answer, games_option, shared_options
from simcore.anachrony.driving.handicaps import HandicapSpec


def measure(totals, usual, richer):
    """Called for each chunk of games, with both arms' tables. `own` has the rows of the changed player."""
    totals.add("gains", paired, usual.own, richer.own, "win", "path")


@command()
def head_start(work, water=None, games=None):
    """Give one player more Water at the start, and play the same seeds again."""
    water, games = work.setup.number("water", 2, 1, 20), work.setup.number("games", 20_000, 10, 10**9)
    match = work.setup.match()
    arms = [match, with_handicap(match, HandicapSpec(goods={"water": water}))]
    work.begin(match, water, games)
    tables = collect(work, [Experiment(arms, games, measure)])[""]

    gains, title = tables["gains"], f"What {water} more Water gains"
    exhibit = Exhibit(
        "gains",
        title,
        "Bars are 95% intervals.",
        gains,
        dot_chart(gains, "path", Panel("difference", "Points of win rate", "points", reference=0), title),
        {"path": Column("Path"), "difference": Column("Gain, points", "points", INTERVAL)},
    )
    page = match_page(title, work.describe(match), f"{2 * games:,} games", [Section("Findings", [exhibit])])
    lines = [
        f"{row.path}: {row.difference:+.1%} ({row.low:+.1%} to {row.high:+.1%})" for row in gains.itertuples()
    ]
    return Result("\n".join(lines), tables, work.folder and write_page(page, work.folder))


@click.command("head-start", help=head_start.__doc__.splitlines()[0])
@click.option("--water", metavar="N", help="How much.  [default: 2]")
@games_option("20_000")
@shared_options(*MATCH, *ENGINE)
def main(**options):
    answer(head_start, **options)


if __name__ == "__main__":
    import cli

    cli.anasim.add_command(main)
    sys.exit(cli.main(["head-start", *sys.argv[1:]]))

"""What a change to the rules would do."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, MATCH, answer, shared_options

_playing = shared_options(*MATCH, *ENGINE)


@click.command()
@click.argument("runs", metavar="[BASELINE_RUN VARIANT_RUN]", nargs=-1)
@click.option("--baseline", metavar="FILE", multiple=True, help="Its rules.  [default: the printed game]")
@click.option(
    "--variant",
    metavar="[NAME:]CHANGE",
    multiple=True,
    help="A rule file or KEY=VALUE. Repeat it for more variants, or for more changes under one name.",
)
@click.option("--games", metavar="N", help="For each arm; with --precision, the most.  [default: 200_000]")
@click.option("--precision", metavar="P", help="Play until the Paths' changes are known to ±P, as in 0.2%.")
@click.option("--retune", is_flag=True, help="Let the players adapt to each arm first.")
@click.option("--tunings", metavar="N", help="Independent tunings for each arm.  [default: 5; at least 3]")
@click.option("--tuning-games", metavar="N", help="Games for each tuning.  [default: 60_000]")
@_playing
def compare(runs: tuple[str, ...], **options: Any) -> None:
    """Tell what a rule change moves, or how two stored runs differ.

    --rules and --set make the variant, from the printed game. It plays the same seeds as the baseline.
    """
    answer(anasim.compare, *runs, **options)


@click.command()
@click.argument("keys", metavar="KEY=VALUES [KEY=VALUES]", nargs=-1)
@click.option("--games", metavar="N", help="For each point.  [default: 5,000 to 100,000, about 1M in all]")
@_playing
def sweep(keys: tuple[str, ...], **options: Any) -> None:
    """Play each value of one or two keys, and draw the win rates.

    VALUES is a range with both ends (anomaly.vp=-6..0), a range with a step (0..20:5) or a list (1,2,5).
    """
    answer(anasim.sweep, keys, **options)


@click.command()
@click.argument("item", metavar="ITEM", required=False)
@click.option(
    "--vary",
    metavar="WHAT[=VALUES]",
    help="vp, cost, one good of the cost, or any amount of the card, as in vp=0..10, titanium=0..5 or "
    "on.research.gain.water=0..3.  [default: vp]",
)
@click.option("--games", metavar="N", help="For each value and each card to compare with.  [default: 15_000]")
@_playing
def price(item: str | None, **options: Any) -> None:
    """Find the fair VP, cost or amount of a building, Superproject or Leader, printed or new."""
    answer(anasim.price, item, **options)

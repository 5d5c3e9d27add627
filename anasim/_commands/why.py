"""From a finding to its cause."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, MATCH, answer, games_option, shared_options


@click.command()
@click.argument("words", metavar="NAME", nargs=-1)
@games_option("20_000", "For each experiment; there are 30 to 45 times as many in all.")
@shared_options(*MATCH, *ENGINE, strategy="expert")
def why(words: tuple[str, ...], **options: Any) -> None:
    """Tell why a Path, Leader, condition, seat or card is as strong as it is.

    NAME is one such as harmony, zaida, "power of unity", "seat 1" or 414. The page has where its VP come
    from, what each part of its text is worth, its best openings, and the smallest edits that make it fair.
    """
    answer(anasim.why, " ".join(words) or None, **options)

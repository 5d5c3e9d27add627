"""The studies of other games."""

from typing import Any

import click

import anasim
from anasim._commands.shared import ENGINE, games_option, perform, shared_options, show


@click.command()
@click.argument("game", metavar="GAME", required=False)
@games_option("100_000")
@shared_options("seed", "rules", "set", *ENGINE)
@click.option(
    "--cards", metavar="FILE", multiple=True, help="anachronism: more cards, CSV or TOML. Repeatable."
)
@click.option("--plays", metavar="FILE", multiple=True, help="perseverance: logged plays, as CSV.")
@click.option("--show-rules", is_flag=True, help="Only print the game's values, as TOML that --rules reads.")
@click.option("--no-report", is_flag=True, help="Write the tables only.")
def study(game: str | None, show_rules: bool, no_report: bool, **options: Any) -> None:
    """Study another game: anachronism, time-rings, warps-edge or perseverance."""
    from analysis.commands.study.games import find_game

    if show_rules:
        chosen = find_game(game or "")
        values = chosen.load(**{name: options[name] for name in ("rules", "set", "cards", "plays")})
        show(chosen.book.to_toml(values), end="")
        return
    played = perform(anasim.study, game, label=find_game(game).name if game else "", **options)
    show(played.summary(), f"Tables: {played.folder}")
    if not no_report:
        show(f"Report: {played.report()}")

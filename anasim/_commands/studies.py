"""The studies of other games."""

from typing import Any

import click

from anasim._commands.shared import games_option, shared_options


@click.command()
@click.argument("game", metavar="GAME")
@games_option("100_000")
@shared_options("seed", "rules", "set", "jobs", "out")
@click.option(
    "--cards", metavar="FILE", multiple=True, help="anachronism: more cards, CSV or TOML. Repeatable."
)
@click.option("--plays", metavar="FILE", multiple=True, help="perseverance: logged plays, as CSV.")
@click.option("--show-rules", is_flag=True, help="Only print the game's values, as TOML that --rules reads.")
@click.option("--no-report", is_flag=True, help="Write the tables only.")
def study(game: str, out: str | None, show_rules: bool, no_report: bool, **options: Any) -> None:
    """Study another game: anachronism, time-rings, warps-edge or perseverance."""
    from analysis.commands.study import games
    from simcore.runtime.folders import fresh_folder

    chosen = games.find_game(game)
    if show_rules:
        values = chosen.load(**{name: options[name] for name in ("rules", "set", "cards", "plays")})
        click.echo(chosen.book.to_toml(values).encode(), nl=False)
        return
    from analysis.commands import study as studies

    played = studies.study(
        game, out=fresh_folder(chosen.name) if out is None else out, progress=True, **options
    )
    click.echo(f"{played.summary()}\n\nTables: {played.folder}")
    if not no_report:
        click.echo(f"Report: {played.report()}")

"""The `anasim` command: options, then one call for each command.

Commands import what they need when they run, so that `--help` and bad input are answered at once.
Options stay text here: `analysis.options` checks them alike for the command line and for Python.
"""

import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from simcore.errors import BadInput, GameError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

Command = TypeVar("Command", bound=Callable[..., Any])

_SHARED: dict[str, dict[str, Any]] = {
    "players": {
        "metavar": "N",
        "help": "2, 3 or 4.  [default: as many as the strategies or Paths given, if several; else 4]",
    },
    "seed": {"metavar": "S", "help": "The same seed gives the same games.  [default: a fresh one]"},
    "strategy": {
        "metavar": "NAME_OR_FILE",
        "multiple": True,
        "help": "Once for all players, or once for each.  [default: standard]",
    },
    "paths": {"metavar": "A,B", "multiple": True, "help": "Paths that are in every game."},
    "leaders": {"metavar": "A,B", "multiple": True, "help": "Leaders that are in every game."},
    "boards": {"metavar": "a|b", "default": "a", "help": "The side of the Player boards.  [default: a]"},
    "rules": {"metavar": "FILE", "multiple": True, "help": "A TOML file of rule changes. Repeatable."},
    "set": {"metavar": "KEY=VALUE", "multiple": True, "help": "One rule change. Repeatable."},
    "jobs": {"metavar": "J", "help": "Threads to play on.  [default: all cores]"},
    "out": {"metavar": "DIR", "help": "A new or empty folder.  [default: a new one under reports/]"},
}

# The options that `analysis.options.make_match` takes.
MATCH = ("players", "seed", "strategy", "paths", "leaders", "boards", "rules", "set")


def shared_options(*names: str) -> Callable[[Command], Command]:
    """Give a command some of the options of `run`, as in `@shared_options(*MATCH, "jobs")`."""

    def decorate(command: Command) -> Command:
        for name in reversed(names):
            command = click.option(f"--{name}", **_SHARED[name])(command)
        return command

    return decorate


def games_option(default: str) -> Callable[[Command], Command]:
    text = "How many games: 1_000_000, 1e6 and 1M all work."
    return click.option("--games", metavar="N", default=default, show_default=True, help=text)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="anachrony-sim", prog_name="anasim")
def anasim() -> None:
    """A balance laboratory for the board game Anachrony."""


@anasim.command()
@games_option("10_000")
@shared_options(*MATCH, "jobs", "out")
@click.option("--no-report", is_flag=True, help="Write the tables only.")
def run(out: str | None, no_report: bool, **options: Any) -> None:
    """Play games, store their tables and write the report."""
    from analysis import playing, terminal
    from simcore.folders import fresh_folder

    played = playing.run(out=fresh_folder("run") if out is None else out, progress=True, **options)
    terminal.print_standings(played)
    click.echo(f"Tables: {played.folder}")
    if not no_report:
        click.echo(f"Report: {played.report()}")


@anasim.command()
@click.argument("folder", metavar="DIR")
def report(folder: str) -> None:
    """Write the report of a stored run."""
    from analysis.runs import open_run

    click.echo(f"Report: {open_run(folder).report()}")


@anasim.command()
@click.argument("folder", metavar="DIR")
@click.option("--game", metavar="K", required=True, help="The game's number, from 0.")
@click.option("--json", "as_json", is_flag=True, help="Print it for programs.")
@click.option("--trust", is_flag=True, help="Let the Python code of the run's strategies run.")
def replay(folder: str, game: str, as_json: bool, trust: bool) -> None:
    """Tell one game of a stored run, move by move."""
    from analysis.replay.stored import replay as replay_game

    told = replay_game(folder, game, trust)
    click.echo((told.json() if as_json else told.text()).encode(), nl=False)


@anasim.command()
@shared_options("rules", "set")
def rules(**options: Any) -> None:
    """Print every value of the game, as TOML that --rules reads."""
    from analysis.options import make_rulebook

    click.echo(make_rulebook(**options).to_toml().encode(), nl=False)


def main(args: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Whatever goes wrong for a user is told in one line."""
    try:
        return anasim.main(args, prog_name="anasim", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        return _tell(error.format_message(), error, BAD_INPUT)
    except BadInput as error:
        return _tell(str(error), error, BAD_INPUT)
    except GameError as error:
        return _tell(str(error), error, FAILED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _tell(f"{place}{error.strerror or error}", error, FAILED)
    except (click.Abort, KeyboardInterrupt) as error:
        return _tell("interrupted", error.__cause__ or error, INTERRUPTED)


def _tell(message: str, error: BaseException, status: int) -> int:
    text = "; ".join([message, *getattr(error, "__notes__", [])])
    click.echo(f"anasim: {' '.join(text.splitlines())}", err=True)
    return status


if __name__ == "__main__":
    sys.exit(main())

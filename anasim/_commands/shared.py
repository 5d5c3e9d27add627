"""What commands share: their options, and how they call their function and show its result."""

import functools
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import click

Command = TypeVar("Command", bound=Callable[..., Any])

STRATEGY_VARIABLE = "ANASIM_STRATEGY"

_SHARED: dict[str, dict[str, Any]] = {
    "players": {
        "metavar": "N",
        "help": "2, 3 or 4.  [default: as many as the strategies or Paths given, if several; else 4]",
    },
    "seed": {"metavar": "S", "help": "The same seed gives the same games.  [default: a fresh one]"},
    "strategy": {
        "metavar": "NAME_OR_FILE",
        "multiple": True,
        "help": f"Once for all players, or once for each.  [default: ${STRATEGY_VARIABLE}, or else {{}}]",
    },
    "paths": {"metavar": "A,B", "multiple": True, "help": "Paths that are in every game."},
    "leaders": {"metavar": "A,B", "multiple": True, "help": "Leaders that are in every game."},
    "boards": {"metavar": "a|b", "help": "The side of the Player boards.  [default: a]"},
    "rules": {
        "metavar": "FILE",
        "multiple": True,
        "help": "Rule changes in TOML, or Anachrony's cards in a spreadsheet. Repeatable.",
    },
    "set": {"metavar": "KEY=VALUE", "multiple": True, "help": "One rule change. Repeatable."},
    "threshold": {
        "metavar": "POINTS",
        "help": "The smallest gap in win rate that makes a finding.  [default: 2]",
    },
    "jobs": {"metavar": "J", "help": "Threads to play on.  [default: all cores]"},
    "scheduler": {"metavar": "ADDRESS", "help": "Play on this Dask scheduler's workers."},
    "out": {"metavar": "DIR", "help": "A new or empty folder.  [default: a new one under reports/]"},
    "resume": {"is_flag": True, "help": "Go on in --out, with the options that it began with."},
}

MATCH = ("players", "seed", "strategy", "paths", "leaders", "boards", "rules", "set")
ENGINE = ("jobs", "scheduler", "out", "resume")


def shared_options(*names: str, strategy: str = "standard") -> Callable[[Command], Command]:
    """Give a command some of the options of `run`, as in `@shared_options(*MATCH, *ENGINE)`.

    `strategy` is the default of the command's function, for the help.
    """

    def decorate(command: Command) -> Command:
        if "strategy" in names:
            command = with_default_strategy(command)
        for name in reversed(names):
            told = _SHARED[name] | {"help": _SHARED[name]["help"].format(strategy)}
            command = click.option(f"--{name}", **told)(command)
        return command

    return decorate


def with_default_strategy(command: Command) -> Command:
    """Where `--strategy` is left out, call the command as if it had been given the variable's value."""

    @functools.wraps(command)
    def call(**options: Any) -> Any:
        value = os.environ.get(STRATEGY_VARIABLE, "").strip()
        if not value or options["strategy"] or _has_its_players(options):
            return command(**options)
        from analysis.engine.options import BadStrategy

        try:
            return command(**options | {"strategy": (value,)})
        except BadStrategy as error:
            error.add_note(f"the strategy comes from {STRATEGY_VARIABLE}")
            raise

    return cast(Command, call)


def _has_its_players(options: Mapping[str, Any]) -> bool:
    """Whether the command reads stored runs, or resumes work that has begun."""
    if not (options.get("resume") and options["out"]):
        return bool(options.get("runs"))
    from analysis.engine import checkpoints
    from simcore.runtime import store
    from simcore.runtime.folders import folder_named

    folder = folder_named(options["out"])
    return any(os.path.lexists(folder / name) for name in (store.INFO, checkpoints.NAME))


def games_option(default: str, what: str = "How many games: 1_000_000, 1e6 and 1M all work.") -> Any:
    return click.option("--games", metavar="N", help=f"{what}  [default: {default}]")


def perform(function: Any, *arguments: Any, label: str = "", **options: Any) -> Any:
    """Call a `@command` with a progress bar. Without `--out`, it writes to a new folder."""
    from simcore.runtime.folders import fresh_folder

    if options["out"] is None and not options["resume"]:
        options["out"] = fresh_folder(label or function.__name__)
    return function.perform(*arguments, progress=True, **options)


def answer(function: Any, *arguments: Any, **options: Any) -> None:
    """`perform` a command that gives a `Result`, and show that."""
    result = perform(function, *arguments, **options)
    show(result.summary, *result.details, f"Report: {result.report}" if result.report else "")


def show(*paragraphs: str, end: str = "\n") -> None:
    from analysis.engine.terminal import unless_closed

    with unless_closed(sys.stdout):
        click.echo("\n\n".join(filter(None, paragraphs)) + end, nl=False)

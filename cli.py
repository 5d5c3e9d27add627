"""The `anasim` command: it gathers the commands of `anasim/_commands`, and tells errors in one line."""

import contextlib
import glob
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from itertools import pairwise

import click

from anasim import _commands

# isort: split
from analysis.engine.signals import ending_as_interrupt
from simcore.errors import BadInput, GameError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_TAKE_PATTERNS = ("--only", "--allow", "--set")


def _gather() -> list[click.Command]:
    families = pkgutil.iter_modules(_commands.__path__, f"{_commands.__name__}.")
    values = (value for family in families for value in vars(importlib.import_module(family.name)).values())
    return [value for value in values if isinstance(value, click.Command)]


@click.group(
    commands=_gather(), context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="anachrony-sim", prog_name="anasim")
def anasim() -> None:
    """A balance laboratory for the board game Anachrony."""


def _write_any_text() -> None:
    """Redirected output is UTF-8 on every system. A terminal gets an escape for what it cannot show."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def with_wildcards_expanded(words: Sequence[str]) -> list[str]:
    """What a Unix shell does and those of Windows do not. Patterns of keys and weights stay as typed."""
    expanded = []
    for before, word in pairwise(["", *words]):
        if before in _TAKE_PATTERNS:
            expanded.append(word)
        else:
            path = os.path.expandvars(os.path.expanduser(word))
            expanded += sorted(glob.glob(path, recursive=True)) or [path]
    return expanded


def main(args: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status. Whatever goes wrong for a user is told in one line."""
    _write_any_text()
    if args is None:
        args = with_wildcards_expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]
    try:
        with ending_as_interrupt():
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
        if isinstance(error.__context__, KeyboardInterrupt):  # click wrote to a terminal that has closed
            return _tell("interrupted", error.__context__, INTERRUPTED)
        place = f"{error.filename}: " if error.filename else ""
        return _tell(f"{place}{error.strerror or error}", error, FAILED)
    except (click.Abort, KeyboardInterrupt) as error:
        return _tell("interrupted", error.__cause__ or error, INTERRUPTED)


def _tell(message: str, error: BaseException, status: int) -> int:
    text = "; ".join([message, *getattr(error, "__notes__", [])])
    with contextlib.suppress(OSError):  # the terminal may be gone
        click.echo(f"anasim: {' '.join(text.splitlines())}", err=True)
    return status


if __name__ == "__main__":
    sys.exit(main())

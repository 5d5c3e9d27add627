"""Peak memory, time and size on disk of playing and reporting runs. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

# Nothing of anasim is imported here: a child's peak starts from the size of its parent.
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def timed(*arguments: str) -> tuple[float, float]:
    """The largest resident size of one `anasim` command in megabytes, and its seconds."""
    command, began = [sys.executable, "-m", "anasim", *arguments], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"anasim {' '.join(arguments)} failed")
    return usage.ru_maxrss * _RSS_UNIT / 1e6, time.perf_counter() - began


def measure(games: int, strategy: str, report: bool) -> dict[str, float]:
    figures = {}
    with tempfile.TemporaryDirectory() as out:
        options = [f"--games={games}", f"--strategy={strategy}", "--seed=1", f"--out={out}", "--no-report"]
        figures["playing: MB"], figures["playing: seconds"] = timed("run", *options)
        figures["bytes a game on disk"] = sum(f.stat().st_size for f in Path(out).glob("*/*.parquet")) / games
        if report:
            figures["reporting: MB"], figures["reporting: seconds"] = timed("report", out)
    return figures


@click.command(help=__doc__)
@click.option(
    "--games",
    "sizes",
    type=click.IntRange(1),
    multiple=True,
    default=(100_000, 1_000_000),
    show_default=True,
    help="The size of a run. Repeatable.",
)
@click.option("--strategy", default="standard", show_default=True)
@click.option("--report", is_flag=True, help="Measure `anasim report` too.")
def main(sizes: tuple[int, ...], strategy: str, report: bool) -> None:
    measure(1, strategy, report=False)  # so that no figure includes compiling
    runs = [measure(games, strategy, report) for games in sizes]
    print(f"{'games':<22}", *(f"{games:>12,}" for games in sizes), "  last / the one before")
    for name in runs[0]:
        ratio = [f"{runs[-1][name] / runs[-2][name]:>8.2f}"] if len(runs) > 1 else []
        print(f"{name:<22}", *(f"{run[name]:>12,.1f}" for run in runs), *ratio)


if __name__ == "__main__":
    main()

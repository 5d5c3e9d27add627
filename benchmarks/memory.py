"""Peak memory and size on disk of `anasim run`, for a small and a large run. Needs Linux or macOS."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

# Nothing of anasim is imported here: a child's peak starts from the size of its parent.
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def peak_megabytes(*arguments: str) -> float:
    """The largest resident size of one `anasim` command."""
    command = [sys.executable, "-m", "anasim", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"anasim {' '.join(arguments)} failed")
    return usage.ru_maxrss * _RSS_UNIT / 1e6


def measure(games: int, strategy: str, report: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as out:
        options = [f"--games={games}", f"--strategy={strategy}", "--seed=1", f"--out={out}", "--no-report"]
        figures = {"MB while playing": peak_megabytes("run", *options)}
        figures["bytes a game on disk"] = sum(f.stat().st_size for f in Path(out).glob("*/*.parquet")) / games
        if report:
            figures["MB while reporting"] = peak_megabytes("report", out)
        return figures


@click.command(help=__doc__)
@click.option("--small", type=click.IntRange(1), default=100_000, show_default=True)
@click.option("--large", type=click.IntRange(1), default=1_000_000, show_default=True)
@click.option("--strategy", default="standard", show_default=True)
@click.option("--report", is_flag=True, help="Measure `anasim report` too.")
def main(small: int, large: int, strategy: str, report: bool) -> None:
    measure(1, strategy, report=False)  # so that neither figure includes compiling
    few, many = measure(small, strategy, report), measure(large, strategy, report)
    print(f"{'games':<22}{small:>12,}{large:>12,}{'ratio':>8}")
    for name in few:
        print(f"{name:<22}{few[name]:>12,.0f}{many[name]:>12,.0f}{many[name] / few[name]:>8.2f}")


if __name__ == "__main__":
    main()

"""Kill each command again and again, resume it, and compare its tables with those of an unbroken one."""

import itertools
import random
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import pandas as pd

import anasim

COMMANDS = (
    "run --games 400k --strategy random --no-report",
    "study anachronism --games 300k --no-report",
    "compare --variant anomaly.vp=-9 --games 150k --strategy random",
    "sweep anomaly.vp=-9..0 --games 30k --strategy random",
    "price 101 --games 8k --strategy random",
    "effects leaders goods --games 25k --strategy random",
    "risk --games 10k --players 2 --strategy random",
    "tournament --games 1200",
    "tune --strategy novice --games 60k --confirm 1000",
    "learn --games 6k --confirm 500",
    "balance --games 150k --strategy random --style novice --allow start",
    "full-report --games 2k",
)


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise click.ClickException(fault)


def start(line: str, out: Path) -> subprocess.Popen[bytes]:
    words = [sys.executable, "-m", "anasim", *shlex.split(line), "--seed=1", "--jobs=1", "--resume"]
    return subprocess.Popen([*words, f"--out={out}"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def wait_for_saving(process: subprocess.Popen[bytes], out: Path) -> None:
    """Saving takes a hundredth of the time, so moments picked blindly would seldom fall in it."""
    old = set(out.glob(".*.draft"))
    while process.poll() is None and set(out.glob(".*.draft")) <= old:
        time.sleep(0.0002)


def check_partial_run(out: Path) -> None:
    """As anasim and pandas see what a kill left."""
    if any(out.glob("players/*")):
        games, players = (
            pd.read_parquet(out / table).get("game", range(0)) for table in ("games", "players")
        )
        require(len(games) == anasim.open_run(out).games_played, "pandas and anasim count different games")
        require(set(games) <= set(players), "the games table holds a game that players lacks")


def results(out: Path) -> dict[Path, object]:
    """The CSV files, the network, the weights of a strategy file, and the rows of each stored table."""
    found: dict[Path, object] = {
        path: path.read_bytes() for path in (*out.rglob("*.csv"), *out.glob("*.npz"))
    }
    found |= {path: path.read_bytes().partition(b"\nformat")[2] for path in out.glob("*.toml")}
    for table in {path.parent for path in out.rglob("*.parquet")}:
        found[table] = pd.util.hash_pandas_object(pd.read_parquet(table)).to_numpy().tobytes()
    return {path.relative_to(out): content for path, content in found.items()}


def kill_and_compare(home: Path, line: str, kills: int, seed: int) -> int:
    """Returns the kills that came before the command had finished. They are of three kinds in turn."""
    chance, out, began, done = random.Random(seed), home / "killed", time.monotonic(), 0
    require(start(line, home / "unbroken").wait() == 0, f"{line} failed")
    seconds = time.monotonic() - began
    for kind in itertools.islice(itertools.cycle(["while saving", "at any moment", "by SIGTERM"]), kills):
        with start(line, out) as process:
            time.sleep(chance.uniform(0.1, 0.4) * seconds)
            if kind == "while saving":
                wait_for_saving(process, out)
            done += process.poll() is None
            process.send_signal(signal.SIGTERM) if kind == "by SIGTERM" else process.kill()
        if line.startswith("run"):
            check_partial_run(out)
    require(start(line, out).wait() == 0, f"{line} could not be resumed")
    ours, theirs = results(out), results(home / "unbroken")
    different = sorted(str(name) for name in ours.keys() | theirs if ours.get(name) != theirs.get(name))
    require(
        bool(theirs) and not different, f"{line}: {', '.join(different)} differ from the unbroken command's"
    )
    return done


@click.command(help=__doc__)
@click.argument("only", metavar="[COMMAND]...", nargs=-1)
@click.option("--kills", type=click.IntRange(1), default=4, show_default=True, help="For each command.")
@click.option("--seed", default=1, show_default=True, help="For the moments.")
def main(only: tuple[str, ...], kills: int, seed: int) -> None:
    for line in COMMANDS:
        if not only or line.split()[0] in only:
            with tempfile.TemporaryDirectory() as home:
                print(
                    f"{kill_and_compare(Path(home), line, kills, seed)} kills, the same tables: {line}",
                    flush=True,
                )


if __name__ == "__main__":
    main()

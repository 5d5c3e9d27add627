"""Kill `anasim run --resume` at random moments, and compare the tables with those of an unbroken run."""

import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import click
import pandas as pd
import psutil  # type: ignore[import-untyped]

import anasim

TABLES = ("games", "players", "builds")
_BEYOND_REACH = 300_000  # games more than are stored, so that no attempt finishes


def start(out: Path, games: int, strategy: str) -> subprocess.Popen[bytes]:
    options = [f"--games={games}", f"--strategy={strategy}", "--seed=1", "--jobs=1", f"--out={out}"]
    command = [sys.executable, "-m", "anasim", "run", "--resume", "--no-report", *options]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise click.ClickException(fault)


def wait_blindly(process: subprocess.Popen[bytes], seconds: float) -> None:
    """By the process's own CPU time, so that a busy machine does not put every kill in the start-up."""
    watched = psutil.Process(process.pid)
    while process.poll() is None and sum(watched.cpu_times()[:2]) < seconds:
        time.sleep(0.01)


def wait_for_saving(process: subprocess.Popen[bytes], table: Path) -> None:
    """Saving takes a hundredth of the time, so moments picked blindly would seldom fall in it."""

    def changed() -> int:
        return table.stat().st_mtime_ns if table.exists() else 0

    before = changed()
    while process.poll() is None and changed() == before:
        time.sleep(0.0005)


def inspect(out: Path) -> tuple[int, str]:
    """Check what a kill left, as anasim and as pandas see it. Gives the finished games and what was found."""
    if not (out / "run.json").exists():
        return 0, "not begun"
    run = anasim.open_run(out)
    require(run.partial, "a killed run does not say that it is partial")
    ends = []
    for table in TABLES:
        if any((out / table).glob("*.parquet")):
            game = pd.read_parquet(out / table, columns=["game"])["game"]
            require(game.is_monotonic_increasing, f"{table} is out of order")
            ends.append(int(game.iloc[-1]) + 1)
        else:
            ends.append(0)
    require(ends[0] == run.games_played <= ends[1], "the games table holds a game that players lacks")
    if max(ends) > run.games_played:
        return run.games_played, "between two renames"
    return run.games_played, "with drafts left" if any(out.glob("*/.*.draft")) else "with whole chunks only"


def kill_and_compare(home: Path, kills: int, strategy: str, seconds: float, seed: int) -> Counter[str]:
    chance, out, games, found = random.Random(seed), home / "killed", 0, Counter[str]()
    for kill in range(kills):
        with start(out, games + _BEYOND_REACH, strategy) as process:
            try:
                if kill % 2:
                    wait_for_saving(process, out / chance.choice(TABLES))
                else:
                    wait_blindly(process, chance.uniform(0, seconds))
                require(process.poll() is None, "a run ended before it was killed")
            finally:
                process.kill()
        before, (games, state) = games, inspect(out)
        require(games >= before, "finished games were lost")
        found[state] += 1
    games += 1000
    for folder in (out, home / "unbroken"):
        require(start(folder, games, strategy).wait() == 0, f"the {folder.name} run failed")
    for table in TABLES:
        columns = next(anasim.open_run(out).arrow_chunks(table)).column_names
        for some in (columns[place : place + 8] for place in range(0, len(columns), 8)):
            ours, theirs = (pd.read_parquet(run / table, columns=some) for run in (out, home / "unbroken"))
            require(ours.equals(theirs), f"{table} differs from the unbroken run's")
    return found


@click.command(help=__doc__)
@click.option("--kills", type=click.IntRange(1), default=50, show_default=True)
@click.option("--strategy", default="random", show_default=True)
@click.option("--seconds", default=3.0, show_default=True, help="CPU seconds to the latest blind kill.")
@click.option("--seed", default=1, show_default=True, help="For the moments.")
def main(kills: int, strategy: str, seconds: float, seed: int) -> None:
    anasim.run(1, strategy=strategy)  # so that no attempt is spent on compiling
    with tempfile.TemporaryDirectory() as home:
        found = kill_and_compare(Path(home), kills, strategy, seconds, seed)
        games = anasim.open_run(Path(home, "killed")).games_played
    print(f"After {kills} kills, the tables of {games:,} games equal those of an unbroken run.")
    for state, count in found.most_common():
        print(f"{count:>4} {state}")


if __name__ == "__main__":
    main()

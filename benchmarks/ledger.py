"""How fast `Run.ledger` recites a run on one core, and how much memory its table takes."""

import statistics
import time

import click

import anasim


@click.command(help=__doc__)
@click.option("--strategy", default="expert", show_default=True)
@click.option("--games", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--rounds", type=click.IntRange(1), default=3, show_default=True)
def main(strategy: str, games: int, rounds: int) -> None:
    run = anasim.run(games, seed=1, strategy=strategy, jobs=1)
    run.ledger(1)  # which loads the kernel
    speeds = []
    for _ in range(rounds):
        began = time.process_time()
        ledger = run.ledger(jobs=1)
        speeds.append(games / (time.process_time() - began))
    print(
        f"{statistics.median(speeds):,.0f} games/s ({min(speeds):,.0f} to {max(speeds):,.0f}); "
        f"{len(ledger) / games:.0f} rows and {ledger.memory_usage().sum() / games / 1000:.1f} kB a game"
    )


if __name__ == "__main__":
    main()

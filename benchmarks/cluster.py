"""What a chunk costs on a Dask cluster, beyond its games. Starts a scheduler and a worker on 127.0.0.1."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

import click
import psutil  # type: ignore[import-untyped]

import analysis.engine.cluster
from analysis.commands.run.command import run_match
from analysis.engine.options import make_match
from analysis.engine.setup import Setup
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.runs import recording

_LOOPBACK_ONLY = ("--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0")
# Otherwise the scheduler tries for 30 seconds to fetch a result from a worker that is dead.
_IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
_ROOT = Path(__file__).resolve().parents[1]


class Loopback:
    """A scheduler and its workers, as processes of this machine. Each has an empty folder to itself."""

    def __init__(self, home: Path, ending: contextlib.ExitStack) -> None:
        self._home, self._ending = home, ending
        file = home / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port=0", f"--scheduler-file={file}")
        self.address = ""
        while not self.address and self.scheduler.poll() is None:
            time.sleep(0.05)
            with contextlib.suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]

    def add_worker(self, environment: Mapping[str, str] | None = None) -> subprocess.Popen[bytes]:
        options = (self.address, "--nthreads=1", "--no-nanny", f"--local-directory={self._home}")
        return self._start("worker", *options, **{"PYTHONPATH": str(_ROOT), **(environment or {})})

    def wait_for(self, workers: int) -> None:
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            while len(client.nthreads()) != workers:
                time.sleep(0.05)

    def _start(self, *words: str, **environment: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *_LOOPBACK_ONLY],
            cwd=tempfile.mkdtemp(dir=self._home),
            env=os.environ | _IMPATIENT | environment,
            stderr=subprocess.DEVNULL,
        )
        self._ending.callback(process.wait)
        self._ending.callback(process.kill)
        return process


@contextlib.contextmanager
def loopback() -> Iterator[Loopback]:
    with tempfile.TemporaryDirectory() as home, contextlib.ExitStack() as ending:
        yield Loopback(Path(home), ending)


@click.command(help=__doc__)
@click.option("--chunks", type=click.IntRange(1), default=12, show_default=True, help="Full chunks to time.")
@click.option("--strategy", default="random", show_default=True)
def main(chunks: int, strategy: str) -> None:
    analysis.engine.cluster.TASK_SECONDS = 1000  # so that chunks are full on a slow machine too
    match = make_match(strategy=strategy, seed=1)
    with loopback() as cluster:
        worker = cluster.add_worker()
        parts = {"client": os.getpid(), "scheduler": cluster.scheduler.pid, "worker": worker.pid}

        def seconds() -> dict[str, float]:
            return {name: sum(psutil.Process(pid).cpu_times()[:2]) for name, pid in parts.items()}

        def spent(since: Mapping[str, float]) -> dict[str, float]:
            return {name: now - since[name] for name, now in seconds().items()}

        with Workspace(scheduler=cluster.address) as work:
            work.open()
            run_match(work, match, Stop(5000), None, Setup())  # loads the kernel, and finds the speed
            print(f"{'CPU ms a chunk':<24}{'games':>8}{'MB':>7}", *(f"{name:>10}" for name in parts), sep="")
            for label, size, count in (("chunks of one game", 1, 300), ("full chunks", 16_384, chunks)):
                with tempfile.TemporaryDirectory() as out:
                    began = seconds()
                    recording.CHUNK_GAMES = size
                    run_match(work, match, Stop(size * count), Path(out), Setup())
                    used, files = spent(began), list(Path(out).glob("*/*.parquet"))
                    made, megabytes = len(files) // 4, sum(file.stat().st_size for file in files) / 1e6
                figures = (f"{1000 * used[name] / made:>10,.1f}" for name in parts)
                print(f"{label:<24}{size * count // made:>8,}{megabytes / made:>7.2f}", *figures, sep="")


if __name__ == "__main__":
    main()

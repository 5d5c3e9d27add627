"""The one owner of a command's folder and lock, workers, progress, signals and checkpoint."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from analysis.engine import checkpoints, options, terminal, watching
from analysis.engine.executor import Jobs, OnProgress
from analysis.engine.provenance import describe_match, this_code
from analysis.engine.setup import Setup
from analysis.engine.signals import ending_as_interrupt
from simcore.anachrony.driving.match import Match
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.files import write_files
from simcore.runtime.folders import claim_folder, folder_named, lock_folder
from strategies.recipes import networks

_SAVE_SECONDS = 3.0  # between checkpoints, at the least
_SAVING_SHARE = 0.02  # of the time, at the most


def _ignore(_: int) -> None:
    pass


class Workspace(contextlib.ExitStack):
    """A command checks its input, calls `begin`, and then plays. Until then nothing is written.

    `folder` is None for work that stays in memory. `jobs` and `advance` are what the executor takes.
    """

    def __init__(
        self,
        setup: Setup | None = None,
        jobs: options.Number | None = None,
        scheduler: str | None = None,
        out: FilePath | None = None,
        progress: bool | OnProgress = False,
    ) -> None:
        super().__init__()
        self.setup, self.out, self.shows_progress = setup or Setup(), out, progress is True
        self.threads = options.job_count(jobs)
        self.jobs: Jobs = self.threads
        self.advance: OnProgress = _ignore
        self.folder: Path | None = None
        self.resumed = False
        self.state: dict[str, Any] = {}  # what the checkpoint keeps: JSON values
        self._scheduler, self._progress = scheduler, progress
        self._settings, self._steps, self._save_at = "", 0, 0.0
        self._networks: dict[str, Any] = {}

    def __enter__(self) -> Self:
        self.enter_context(ending_as_interrupt())
        return self

    def reopen(self, record: str) -> None:
        """For `--resume`: lock the folder, if it has this file. If not, a complete setup begins afresh."""
        if self.out is None:
            raise BadInput("--resume needs --out, the folder to go on in")
        folder = folder_named(self.out)
        if os.path.lexists(folder / record):
            self.enter_context(lock_folder(folder))
            self.folder, self.resumed = folder, True
        elif not self.setup.is_complete:
            cause = f"it holds no {record}" if folder.exists() else "there is no such folder"
            raise BadInput(f"there is nothing to resume in {folder}: {cause}")

    def restore(self) -> None:
        """Take up the checkpoint, if resumed. From now on a shipped network's name means its copy there."""
        if self.folder:
            self._settings, self.state = checkpoints.read_checkpoint(self.folder, self.setup)
        self._networks = self.enter_context(networks.keeping_shipped(self.folder))

    def open(self) -> None:
        """Take the folder, and reach the workers. This is `begin` for work that keeps no checkpoint."""
        if self.out is not None and not self.resumed:
            self.folder = self.enter_context(claim_folder(self.out))
        if self._scheduler is not None:
            from analysis.engine.cluster import connect

            self.jobs = self.enter_context(connect(self._scheduler))

    def begin(self, *settings: Any, **spelt: Any) -> None:
        """Open, and write the first checkpoint.

        `settings` are all that decides the result: matches, and plain data. Work is resumed only with the
        same. `spelt` are options as the command line should name them, such as a default worked out.
        """
        digest = checkpoints.digest(settings)
        if self.resumed and digest != self._settings:
            raise BadInput(
                f"{self.folder} was begun with other options, rules or strategies, so it cannot be resumed"
            )
        self._settings = digest
        self.setup.options |= spelt
        self.open()
        if self.folder:
            text = checkpoints.as_text(settings)
            copies = {place: each.data for place, each in self._networks.items() if each.digest in text}
            self.enter_context(self._explaining(self.folder, [*copies, checkpoints.NAME]))
            self.save()
            write_files(self.folder, copies, durable=True)

    @contextlib.contextmanager
    def _explaining(self, folder: Path, files: list[str]) -> Iterator[None]:
        """Say how to go on after an interruption. Work that fails at once leaves nothing behind."""
        try:
            yield
        except (KeyboardInterrupt, OSError) as error:
            error.add_note(f"to go on: {self.setup.command_line('--out', str(folder), '--resume')}")
            raise
        except Exception:
            ours = {checkpoints.NAME, networks.FOLDER}
            if not (self.resumed or self.state or {path.name for path in folder.glob("[!.]*")} - ours):
                for path in (folder / name for name in files):
                    path.unlink(missing_ok=True)
                with contextlib.suppress(OSError):
                    (folder / networks.FOLDER).rmdir()
            raise

    def save(self, state: dict[str, Any] | None = None) -> None:
        """Write the checkpoint. A search gives its own whole `state`."""
        self.state, began = self.state if state is None else state, time.monotonic()
        if self.folder and self._settings:
            checkpoints.write_checkpoint(self.folder, self.setup, self._settings, self.state)
        self._save_at = began + max(_SAVE_SECONDS, (time.monotonic() - began) / _SAVING_SHARE)

    @property
    def save_is_due(self) -> bool:
        return time.monotonic() >= self._save_at

    def step(self) -> tuple[Any, Callable[[Any], None]]:
        """For the next step of a command: what it has saved, or None, and a function that saves.

        Steps are known by their order. Those of other code are done again, so that no results are mixed.
        """
        if self.state and not self._steps and self.state["code"] != this_code():
            terminal.note("Another version of anasim began this work, so its games are played again.")
            self.state = {}
        name, self._steps = f"step {self._steps}", self._steps + 1

        def save(plain: Any) -> None:
            self.save(self.state | {"code": self.state.get("code") or this_code(), name: plain})

        return self.state.get(name), save

    def once(self, play: Callable[[], Any], games: int) -> Any:
        """A step that plays so many games and gives JSON values. It is either saved whole, or done again."""
        saved, keep = self.step()
        if saved is None:
            keep(saved := play())
        else:
            self.skip(games)
        return saved

    @contextlib.contextmanager
    def progress(
        self, total: int, label: str = "", unit: str = "games", done: int = 0
    ) -> Iterator[OnProgress]:
        """Meanwhile `advance` counts toward this total, unless it counts toward a larger one already."""
        if self.advance is not _ignore:
            self.skip(done)
            yield self.advance
            return
        try:
            label = label or f"Seed {self.setup['seed']}"
            with terminal.progress(label, total, self._progress, unit, done) as self.advance:
                yield self.advance
        finally:
            self.advance = _ignore

    def skip(self, games: int) -> None:
        """Count games that were played before a resume. A caller's own `progress` function gets none."""
        if games and self.shows_progress:
            (watching.watcher.skip if watching.watcher else self.advance)(games)

    def describe(self, match: Match) -> dict[str, Any]:
        """What a page says about a match of this command."""
        return this_code() | describe_match(match, command=self.setup.command_line())

"""Playing a study's trials, storing them, and opening them again."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from analysis.commands.study.games import GAMES, find_game
from analysis.engine import options, terminal
from analysis.engine.options import Changes, Files, Number
from analysis.runs.stored import Stored, check_types
from simcore.errors import BadInput
from simcore.runtime import store
from simcore.runtime.chunker import Piece, save_in_chunks
from simcore.runtime.folders import claim_folder
from simcore.runtime.threads import interruptibly, play_in_order
from simcore.studies.trials import BATCH_TRIALS, TrialPlayer

if TYPE_CHECKING:
    from collections.abc import Callable

    import pandas as pd

    from analysis.commands.study.account import Tables

FORMAT = 1  # of a study's tables and of its part of run.json

_INFO_TYPES = {"study": str, "study_format": int, "version": str, "signature": str, "seed": int}
_INFO_TYPES |= {"command": str, "settings": dict, "rules": dict, "log": dict}


class Study(Stored):
    """Trials that have been played. `anasim.study` makes one.

    `info` is the content of `run.json`. `folder` is None for a study that is only in memory.
    """

    def __init__(
        self, info: dict[str, Any], folder: Path | None, held: Sequence[Mapping[str, pa.Table]] = ()
    ) -> None:
        self._game = GAMES[info["study"]]
        self._tables = self._game.tables
        super().__init__(info, folder, held)
        source = str((folder or Path()) / store.INFO)
        self._values = self._game.book.reopen(info["rules"], source) | {"log": info["log"]}

    def table(self, name: str = "games") -> pd.DataFrame:
        """One of the study's tables, whole."""
        if name not in self._tables:
            raise BadInput(f"this study has no table {name!r}: it has {', '.join(self._tables)}")
        return self._whole(name)

    @cached_property
    def _estimates(self) -> Tables:
        self._require_games()
        return self._game.account.estimate(self._values, self.chunks())

    def summary(self) -> str:
        """The findings as text, after what they rest on."""
        from analysis.commands.study.account import subtitle

        account, title = self._game.account, self._game.book.title
        findings = account.findings(self._values, self._estimates)
        lines = [textwrap.fill(f"- {f.headline} {f.detail}", 110, subsequent_indent="  ") for f in findings]
        caution = textwrap.fill(account.scope(self._values).caution, 110)
        return "\n".join([f"{title}: {subtitle(self)}", caution, "", *lines])

    def report(self) -> Path:
        """Write `report.html` in the study's folder, and return its path."""
        if self.folder is None:
            raise BadInput("a report needs a folder: play the study with out=FOLDER")
        from analysis.commands.study.account import study_page
        from analysis.pages.writing import write_page

        return write_page(study_page(self, self._game, self._values, self._estimates), self.folder)


def study(
    game: str,
    games: Number = 100_000,
    *,
    seed: Number | None = None,
    rules: Files = None,
    set: Changes = None,
    cards: Files = None,
    plays: Files = None,
    jobs: Number | None = None,
    out: str | os.PathLike[str] | None = None,
    report: bool = False,
    progress: bool | Callable[[int], None] = False,
) -> Study:
    """Play trials of anachronism, time-rings, warps-edge or perseverance, as `anasim study` does.

    Without `out` nothing is written, and the tables stay in memory.
    """
    chosen, count, threads = find_game(game), options.game_count(games), options.job_count(jobs)
    key = options.pick_seed(seed)
    if report and out is None:
        raise BadInput("a report needs a folder: give out=FOLDER as well")
    named = {"cards": cards, "plays": plays, "rules": rules}
    files = {name: options.text_list(paths, f"--{name}") for name, paths in named.items()}
    changes = options.assignments(set)
    values = chosen.load(set=changes, **files)
    trials = chosen.trials(values)
    words = {"games": [str(count)], "seed": [str(key)], **files, "set": changes}
    info = {
        "format": store.FORMAT,
        "study": chosen.name,
        "study_format": FORMAT,
        "version": metadata.version("anachrony-sim"),
        "signature": trials.play.source_hash[:16],
        "seed": key,
        "settings": {"games": count},
        "command": options.command_text(["study", chosen.name], words),
        "rules": {name: values[name] for name in chosen.book.schema.keys},
        "log": values["log"],
    }
    held: list[dict[str, pa.Table]] = []
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(claim_folder(out))
        on_progress = stack.enter_context(terminal.progress(f"Seed {key}", count, progress, "trials"))
        terminal.announce_compiling()
        workers = interruptibly(lambda: [TrialPlayer(trials, key) for _ in range(min(threads, count))])
        pieces = stack.enter_context(closing(play_in_order(workers, range(count), BATCH_TRIALS, on_progress)))

        def save(numbers: range, piece: Piece) -> None:
            if folder:
                store.write_chunk(folder, numbers, trials.to_tables(piece))
            else:
                held.append(trials.to_tables(piece))

        if folder:
            store.start_run(folder, info)
        try:
            save_in_chunks(pieces, save)
        except KeyboardInterrupt as interrupt:
            if folder:
                interrupt.add_note(f"the finished trials are in {folder}, which anasim report reads")
            raise
    played = Study(info, folder, held)
    if report:
        played.report()
    return played


def open_study(folder: str | os.PathLike[str]) -> Study:
    """Open a stored study, finished or not."""
    path = Path(os.path.expanduser(folder))
    info = store.read_info(path)
    check_types(path, info, {"study": str, "study_format": int})
    if info["study"] not in GAMES or info["study_format"] > FORMAT:
        raise BadInput(f"{path} is a study that this anasim does not know: upgrade anasim")
    check_types(path, info, _INFO_TYPES)
    check_types(path, info["settings"], {"games": int})
    if info["log"]:
        check_types(path, info["log"], {"players": int, "parts": list, "campaigns": list})
    return Study(info, path)

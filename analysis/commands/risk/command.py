"""`anasim risk`: from options to tables and a page."""

from __future__ import annotations

import contextlib
import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analysis.commands.risk.design import check_match
from analysis.engine import options, terminal
from analysis.engine.executor import OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.pages.caveats import caveats
from analysis.runs.stored_run import describe_run
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput
from simcore.runtime.folders import claim_folder

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, repr=False)
class RiskStudy:
    answer: str  # one paragraph
    tables: dict[str, pd.DataFrame]  # by the names of the page's CSV files
    report: Path | None
    caveats: Sequence[str] = ()  # about the players, a line each

    def __repr__(self) -> str:
        return self.answer


def risk(
    games: Number = 30_000,
    *,
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool | OnProgress = False,
) -> RiskStudy:
    """Compare Evacuation risk and Anomaly risk, in VP and in win rate. With `out`, write their page.

    `games` is for each main experiment and player count. Without `players`, every count that the other
    options allow is studied. They are those of `anasim.run`.
    """
    count = options.game_count(games)
    given: dict[str, Any] = {"strategy": strategy, "rules": rules, "set": set}
    make = functools.partial(options.make_match, paths=paths, leaders=leaders, boards=boards, **given)
    matches = [make(players=players, seed=seed)]
    check_match(matches[0])
    if players is None and len(options.name_list(paths, "--paths")) < 2:
        for fewer in range(matches[0].players - 1, 1, -1):
            with contextlib.suppress(BadInput):  # the strategies, Leaders or rules need more players
                matches.append(make(players=fewer, seed=matches[0].seed))
    folder = contextlib.nullcontext() if out is None else claim_folder(out)
    with folder as claimed, workforce(jobs, scheduler) as workers:
        from analysis.commands.risk.study import joined, risk_games, study_risk

        total = sum(risk_games(match, count) for match in matches)
        with terminal.progress(f"Seed {matches[0].seed}", total, progress) as on_progress:
            tables = joined([study_risk(match, count, workers, on_progress) for match in matches])
        command = options.command_line(matches[0], count, **given).replace("anasim run", "anasim risk", 1)
        if len(matches) > 1:
            command = command.replace(f" --players {matches[0].players}", "", 1)
        return _present(matches, tables, describe_run(matches[0], count, command), total, claimed)


def _present(
    matches: list[Match],
    tables: dict[str, pd.DataFrame],
    info: dict[str, Any],
    total: int,
    folder: Path | None,
) -> RiskStudy:
    from analysis.commands.risk.answer import answer
    from analysis.commands.risk.sections import risk_sections
    from analysis.pages import about
    from analysis.pages.model import Page, Section
    from analysis.pages.words import listed
    from analysis.pages.writing import write_page

    first, *others = risk_sections(tables)
    played = f"{total:,} games of {listed([str(match.players) for match in reversed(matches)])} players"
    sections = [
        replace(first, blocks=[*about.opening_notes(info), *first.blocks, about.belief(info)]),
        *others,
        Section("About this study", about.about_match(info, played)),
    ]
    page = Page(
        "Anachrony: Evacuation and Anomaly risk", about.headline(info, played), sections, about.FOOTER
    )
    shown = {exhibit.name: exhibit.table.reset_index(drop=True) for exhibit in page.exhibits}
    return RiskStudy(answer(tables), shown, folder and write_page(page, folder), caveats(info))

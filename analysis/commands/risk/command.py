"""`anasim risk`: from options to tables and a page."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from analysis.commands.risk.design import check_match
from analysis.engine import options
from analysis.engine.command import Result, command
from analysis.engine.options import Number
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import caveats
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput

if TYPE_CHECKING:
    from analysis.commands.tunings import Effort

TUNING_GAMES = 20_000


class RiskStudy(Result):
    """`answer` is one paragraph. The `tables` have the names of the page's CSV files."""

    @property
    def answer(self) -> str:
        return self.summary


@command()
def risk(
    work: Workspace,
    games: Number = 30_000,
    *,
    retune: bool = False,
    tunings: Number | None = None,
    tuning_games: Number | None = None,
) -> RiskStudy:
    """Compare Evacuation risk and Anomaly risk, in VP and in win rate. With `out`, write their page.

    `games` is for each main experiment and player count. Without `players`, every count that the other
    options allow is studied. With `retune`, the largest count is also played by one who has adapted to each
    arm, in `tunings` independent tunings of `tuning_games` games.
    """
    count, setup = options.game_count(games), work.setup
    matches = [setup.match()]
    check_match(matches[0])
    if setup["players"] is None and len(options.name_list(setup["paths"], "--paths")) < 2:
        for fewer in range(matches[0].players - 1, 1, -1):
            with contextlib.suppress(BadInput):  # the strategies, Leaders or rules need more players
                matches.append(setup.match(players=fewer))
    effort = _effort(matches[0], retune, tunings, tuning_games)
    work.begin(matches, count, *[effort] * retune, games=count)

    from analysis.commands.risk.answer import answer
    from analysis.commands.risk.sections import risk_sections
    from analysis.commands.risk.study import risk_experiments, study_risk
    from analysis.engine.collecting import games_to_play
    from analysis.pages.about import match_page
    from analysis.pages.words import listed
    from analysis.pages.writing import write_page

    total = sum(games_to_play(risk_experiments(match, count)) for match in matches)
    with work.progress(total):
        tables = study_risk(work, [(match, count) for match in matches])
    if effort:
        from analysis.commands.risk.retuning import study_adapted

        tables |= study_adapted(work, matches[0], count, effort)
    played = f"{total:,} games of {listed([str(match.players) for match in reversed(matches)])} players"
    title, info = "Anachrony: Evacuation and Anomaly risk", work.describe(matches[0])
    page = match_page(title, info, played, risk_sections(tables), "About this study")
    shown = {exhibit.name: exhibit.table.reset_index(drop=True) for exhibit in page.exhibits}
    return RiskStudy(answer(tables), shown, work.folder and write_page(page, work.folder), caveats(info))


def _effort(match: Match, retune: bool, tunings: Number | None, games: Number | None) -> Effort | None:
    if retune:
        from analysis.commands.tunings import read_effort

        return read_effort(match.entrants[:1], tunings, TUNING_GAMES if games is None else games)
    if tunings is not None or games is not None:
        raise BadInput(f"--{'tuning-games' if tunings is None else 'tunings'} needs --retune")
    return None

"""`anasim risk`: from options to tables and a page."""

import contextlib

from analysis.commands.risk.design import check_match
from analysis.engine import options
from analysis.engine.command import Result, command
from analysis.engine.options import Number
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import caveats
from simcore.errors import BadInput


class RiskStudy(Result):
    """`answer` is one paragraph. The `tables` have the names of the page's CSV files."""

    @property
    def answer(self) -> str:
        return self.summary


@command()
def risk(work: Workspace, games: Number = 30_000) -> RiskStudy:
    """Compare Evacuation risk and Anomaly risk, in VP and in win rate. With `out`, write their page.

    `games` is for each main experiment and player count. Without `players`, every count that the other
    options allow is studied.
    """
    count, setup = options.game_count(games), work.setup
    matches = [setup.match()]
    check_match(matches[0])
    if setup["players"] is None and len(options.name_list(setup["paths"], "--paths")) < 2:
        for fewer in range(matches[0].players - 1, 1, -1):
            with contextlib.suppress(BadInput):  # the strategies, Leaders or rules need more players
                matches.append(setup.match(players=fewer))
    work.begin(matches, count, games=count)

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
    played = f"{total:,} games of {listed([str(match.players) for match in reversed(matches)])} players"
    title, info = "Anachrony: Evacuation and Anomaly risk", work.describe(matches[0])
    page = match_page(title, info, played, risk_sections(tables), "About this study")
    shown = {exhibit.name: exhibit.table.reset_index(drop=True) for exhibit in page.exhibits}
    return RiskStudy(answer(tables), shown, work.folder and write_page(page, work.folder), caveats(info))

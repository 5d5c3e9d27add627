"""`anasim playtests`: from files of logged games to the answers and their page."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from analysis.commands.playtests.log import Log
from analysis.commands.playtests.reading import read_log
from analysis.commands.playtests.typed import Cards
from analysis.engine import options, watching
from analysis.engine.command import Result, command
from analysis.engine.options import Files, Number
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import caveats
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.recipe import is_slow

# Simulated games for each logged one. With fewer than the least, nothing could ever differ clearly enough.
COPIES, LEAST_COPIES = 500, 50
GAMES, MOST_GAMES = 200_000, 2_000_000  # in all: the most by default, and the most that may be asked for
RIVALS = (
    "expert",
    "standard",
    "novice",
    "builder",
    "researcher",
    "traveller",
    "rusher",
    "cautious",
    "borrower",
)
RIVAL_SHARE = 5  # each of them plays one game for so many of the strategy's


@command(arguments=["file"], without=["players", "paths", "leaders"], strategy=options.EXPERT)
def playtests(
    work: Workspace, file: Files = None, *, games: Number | None = None, keep_expansions: bool = False
) -> Result:
    """Set the games that people logged against simulated games with the same Paths, Leaders and seats.

    `file` is a sheet, an export of BG Stats or BoardGameGeek's XML, or a list of them. `games` is how many
    to simulate with `strategy`, shared among the logged ones. With `out`, it writes a page.
    """
    setup, files = work.setup, options.text_list(file, "FILE")
    if not files:
        raise BadInput("give a FILE of logged games: a sheet, an export of BG Stats or BoardGameGeek's XML")
    with options.blaming_strategy():
        if len(options.strategy_list(setup["strategy"])) > 1:
            raise BadInput("playtests takes one --strategy, which plays every seat")
    log = read_log(files, options.make_rulebook(setup["rules"], setup["set"]), keep_expansions)
    match = setup.match(players=max(len(game.players) for game in log.games))
    usual = 1 if is_slow(match.entrants[0].spec) else min(COPIES * len(log.games), GAMES)
    copies = max(setup.number("games", usual, 1, MOST_GAMES) // len(log.games), LEAST_COPIES)
    own, *_ = match.entrants
    loaded = (catalog.load_strategy(name, match.rulebook) for name in RIVALS)
    _, *rivals = options.name_apart([own, *(each for each in loaded if each.spec != own.spec)])
    matches = [replace(match, entrants=(each,) * match.players) for each in rivals]
    work.begin(match, matches, copies, [(game.players, game.solo) for game in log.games])
    return _answer(work, log, match, matches, copies)


def _answer(work: Workspace, log: Log, match: Match, rivals: Sequence[Match], copies: int) -> Result:
    from analysis.commands.playtests import answer, page
    from analysis.commands.playtests.design import Design
    from analysis.commands.playtests.judging import judge
    from analysis.commands.playtests.likeness import by_person, likeness
    from analysis.commands.playtests.simulating import logged, simulate
    from analysis.pages.writing import write_page

    strategy, fewer = match.entrants[0].name, min(copies, COPIES) // RIVAL_SHARE
    with work.progress(len(log.games) * (copies + fewer * len(rivals))):
        watching.stage(f"Playing each logged table with {strategy}")
        simulated = simulate(work, match, log.games, copies)
        watching.stage("Playing them with our other players")
        players = {strategy: simulated.first(fewer)}  # as many of each, so that all are known equally well
        players |= {each.entrants[0].name: simulate(work, each, log.games, fewer) for each in rivals}
    names = Cards(match.rulebook).names
    design, people = Design(log.games, names), logged(log.games)
    judged, like = judge(design, people, simulated), likeness(design, people, players)
    tables = page.judged_tables(judged) | page.log_tables(log, names)
    tables |= {"most_like": like, "people": by_person(design, people, simulated)}

    info, read = work.describe(match), answer.read_text(log)
    verdict, findings = answer.verdict(judged, log, strategy), answer.findings(judged, like, log, strategy)
    lines = [
        textwrap.fill(f"{each.headline} {each.detail}", 100, subsequent_indent="  ", break_on_hyphens=False)
        for each in findings
    ]
    details = [
        answer.paths_text(judged),
        "\n".join(filter(None, [read, answer.skipped_text(log)])),
        *log.notes,
        *caveats(info),
    ]
    report = work.folder and write_page(
        page.playtests_page(info, tables, log, verdict, findings, read, copies), work.folder
    )
    return Result("\n".join([verdict, *lines]), tables, report, list(filter(None, details)))

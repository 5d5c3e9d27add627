"""A whole tournament, from its options to its page."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from analysis.commands.tournament.schedule import Bout, Entries, enter, schedule
from analysis.engine import options
from analysis.engine.command import command
from analysis.engine.options import Files, Number
from analysis.engine.provenance import describe_match
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import card_warnings
from simcore.anachrony.driving.match import Match
from simcore.errors import BadInput
from simcore.files import write_files

if TYPE_CHECKING:
    from analysis.commands.tournament.results import Tournament

GAMES, SLOW_GAMES = 2000, 100
MOST_GAMES = 10**8
PARTIAL = "partial.csv"


@command()
def tournament(
    work: Workspace,
    strategy: Files = None,
    *,
    against: Files = None,
    games: Number | None = None,
    slow_games: Number | None = None,
) -> Tournament:
    """Play each strategy alone against a table of each other one. Without `out` no page is written."""
    setup = work.setup
    count = setup.number("games", GAMES, 1, MOST_GAMES)
    slow_count = setup.number("slow_games", SLOW_GAMES if games is None else count, 1, MOST_GAMES)
    seats = None if setup["players"] is None else options.read_player_count(setup["players"], 0, 0)
    names, opponents = options.strategy_list(strategy), options.strategy_list(against)
    entries = enter(names, opponents, options.make_rulebook(setup["rules"], setup["set"]), seats)
    solo = any(entrant.chronobot for entrant in entries.everyone)
    if solo and seats not in (None, 2):
        raise BadInput(f"the Chronobot plays only two-player games, but --players is {seats}")
    setting = setup.match(strategy=["random", "chronobot"] if solo else "random")
    work.begin(setting, [[(each.name, each.spec) for each in part] for part in entries], count, slow_count)
    return _play(work, entries, setting, schedule(entries, setting, count, slow_count))


def _play(work: Workspace, entries: Entries, setting: Match, bouts: list[Bout]) -> Tournament:
    from analysis.commands.tournament import results
    from analysis.commands.tournament.page import tournament_page
    from analysis.engine.collecting import collect
    from analysis.pages.tables import csv_of
    from analysis.pages.writing import write_page

    def keep_partial(found: dict[Any, Any], error: BaseException) -> None:
        if work.folder:
            write_files(work.folder, {PARTIAL: csv_of(results.head_to_head(found[""]))})
            error.add_note(f"the bouts played so far are in {work.folder / PARTIAL}")

    found = collect(work, list(map(results.experiment, bouts)), if_stopped=keep_partial)[""]
    pairs, games = results.head_to_head(found), sum(bout.games for bout in bouts)
    ladder = results.ladder(pairs, entries, 1 / setting.players)
    order = list(dict.fromkeys([*ladder["strategy"], *(entrant.name for entrant in entries.field)]))
    tables = {"ladder": ladder, "head_to_head": results.in_order(pairs, order)}
    tables["by_leader"] = results.in_order(found["leaders"], order)
    summary = results.summary(ladder, setting, games)
    notes = card_warnings(describe_match(replace(setting, entrants=tuple(entries.everyone))))
    played = results.Tournament(
        summary, tables, details=notes, players=setting.players, seed=setting.seed, games=games
    )
    if not work.folder:
        return played
    (work.folder / PARTIAL).unlink(missing_ok=True)
    return replace(
        played, report=write_page(tournament_page(played, entries, work.describe(setting)), work.folder)
    )

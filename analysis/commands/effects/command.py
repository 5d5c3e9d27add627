"""`anasim effects`: what Superprojects, Leaders, buildings and starting assets are worth, by experiment."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from analysis.engine import options
from analysis.engine.command import Result, command
from analysis.engine.options import Names, Number
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import match_caveats
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.config.lookup import either, find_named
from simcore.errors import BadInput

if TYPE_CHECKING:
    from analysis.commands.effects.worth import Trial

KINDS = ("superprojects", "leaders", "goods", "buildings")
USUAL = KINDS[:3]
STARTING = (*(n.GOODS[good] for good in (n.WATER, *range(n.RESOURCES), n.ENERGY)), *n.WORKERS)


@command(arguments=["of"], gives=lambda result: result.tables)
def effects(work: Workspace, of: Names = None, games: Number = 50_000) -> Result:
    """Forbid things to one player, or give them free, and measure the change in win rate and VP.

    `of` names things or their kinds: superprojects, leaders, goods (these three by default) and buildings.
    `games` is for each experiment. Gives those of the tables `items`, `places`, `leaders` and `starting`
    that apply, and with `out` writes their page.
    """
    count, match = options.game_count(games), work.setup.match()
    trial = plan_trial(match, count, options.name_list(of, "effects") or USUAL)
    absent = _absent_leaders(trial)
    if absent and len(absent) == len(trial.leaders) and not (trial.items or trial.starting):
        raise BadInput(_in_no_game(absent))
    work.begin(match, count, trial.items, trial.leaders, trial.starting, games=count)

    from analysis.commands.effects import page
    from analysis.commands.effects.worth import measure_worth

    tables = measure_worth(work, trial)
    report = work.folder and page.write_effects(trial, tables, work.describe(match), work.folder)
    caveats = [*match_caveats(match), *([f"{_in_no_game(absent)}."] if absent else [])]
    return Result(page.effects_text(tables), tables, report, caveats)


def _absent_leaders(trial: Trial) -> list[str]:
    rulebook = trial.match.rulebook
    present = {rulebook.item_names[leader] for leader in options.possible_leaders(trial.match)}
    return [name for name in trial.leaders if name not in present]


def _in_no_game(leaders: list[str]) -> str:
    verb = "is" if len(leaders) == 1 else "are"
    return f"{either(leaders, 'and')} {verb} in none of these games, by --paths, --leaders or the rules"


def plan_trial(match: Match, games: int, names: Iterable[str]) -> Trial:
    """The experiments on the things, or kinds of thing, that `names` gives in any unambiguous short form."""
    options.check_subject(match)
    rulebook = match.rulebook
    things: dict[str, tuple[str, str]] = {kind: (kind, "") for kind in KINDS}
    things |= {name: ("goods", name) for name in STARTING}
    for item, name in sorted(rulebook.item_names.items()):
        deck = item // n.DECK_SIZE
        if item in rulebook.leader_paths or item < n.FIRST_LEADER:
            kind = "buildings" if deck < n.SUPERPROJECT_DECK else KINDS[item >= n.FIRST_LEADER]
            spellings = [name, rulebook.item_keys[item]]
            spellings += [f"{n.DECKS[deck]} {name}"] if kind == "buildings" else []
            things |= dict.fromkeys(spellings, (kind, name)) | things
    wanted = {find_named(text, things, "thing to measure") for text in names}
    chosen = defaultdict(list)
    for kind, name in dict.fromkeys(things.values()):
        if name and wanted & {(kind, name), (kind, "")}:
            chosen[kind].append(name)

    from analysis.commands.effects.worth import Trial

    items = (*chosen["superprojects"], *chosen["buildings"])
    return Trial(match, games, items, tuple(chosen["leaders"]), tuple(chosen["goods"]))

"""`anasim effects`: what Superprojects, Leaders, buildings and starting assets are worth, by experiment."""

from __future__ import annotations

import contextlib
import os
import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.engine import options, terminal
from analysis.engine.executor import OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.pages.caveats import match_caveats
from analysis.runs.stored_run import describe_run
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.config.lookup import find_named
from simcore.errors import BadInput
from simcore.runtime.folders import claim_folder

if TYPE_CHECKING:
    import pandas as pd

    from analysis.commands.effects.worth import Trial

KINDS = ("superprojects", "leaders", "goods", "buildings")
USUAL = KINDS[:3]
STARTING = (*(n.GOODS[good] for good in (n.WATER, *range(n.RESOURCES), n.ENERGY)), *n.WORKERS)


class Effects(dict[str, "pd.DataFrame"]):
    """The tables by name, with the `caveats` that go with them."""

    caveats: Sequence[str] = ()


def effects(
    of: Names = None,
    games: Number = 50_000,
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
) -> Effects:
    """Forbid things to one player, or give them free, and measure the change in win rate and VP.

    `of` names things or their kinds: superprojects, leaders, goods (these three by default) and buildings.
    `games` is for each experiment. Gives those of the tables `items`, `places`, `leaders` and `starting`
    that apply, and with `out` writes their page. The other options are those of `anasim.run`.
    """
    count = options.game_count(games)
    match = options.make_match(
        players=players,
        seed=seed,
        strategy=strategy,
        paths=paths,
        leaders=leaders,
        boards=boards,
        rules=rules,
        set=set,
    )
    names = options.name_list(of, "effects")
    trial = plan_trial(match, count, names or USUAL)
    folder = contextlib.nullcontext() if out is None else claim_folder(out)
    with folder as claimed, workforce(jobs, scheduler) as workers:
        from analysis.commands.effects.worth import measure_worth

        with terminal.progress(f"Seed {match.seed}", trial.games_to_play, progress) as on_progress:
            tables = Effects(measure_worth(trial, workers, on_progress))
        tables.caveats = match_caveats(match)
        if claimed:
            command = options.command_line(match, count, strategy=strategy, rules=rules, set=set)
            command = command.replace("anasim run", shlex.join(["anasim", "effects", *names]), 1)
            _write(trial, tables, command, claimed)
    return tables


def plan_trial(match: Match, games: int, names: Iterable[str]) -> Trial:
    """The experiments on the things, or kinds of thing, that `names` gives in any unambiguous short form."""
    if match.entrants[0].chronobot:
        raise BadInput("the experiments change the first player: give --strategy chronobot second")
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


def _write(trial: Trial, tables: dict[str, pd.DataFrame], command: str, folder: Path) -> None:
    from analysis.commands.effects import page as worth
    from analysis.pages import about
    from analysis.pages.model import Page, Section
    from analysis.pages.writing import write_page

    info = describe_run(trial.match, trial.games, command)
    played = f"{trial.games_to_play:,} games"
    sections = [
        Section("Findings", [*about.opening_notes(info), *worth.worth_summary(tables), about.belief(info)]),
        *worth.worth_sections(tables, trial.match.players),
        Section("About these experiments", about.about_match(info, played)),
    ]
    write_page(
        Page("Anachrony: effects, by experiment", about.headline(info, played), sections, about.FOOTER),
        folder,
    )


def print_effects(tables: Effects) -> None:
    import pandas as pd

    def shown(row: pd.Series, column: str, scale: int = 1) -> str:
        value, half = scale * row[column], scale * (row[f"{column}_high"] - row[column])
        return "-" if pd.isna(value) else f"{value:+.2f}" + ("" if pd.isna(half) else f" ±{half:.2f}")

    headings = {"items": ("name", "Item"), "leaders": ("leader", "Leader"), "starting": ("extra", "One more")}
    print("What each is worth to one player, with 95% intervals.\n")
    for name, (label, heading) in headings.items():
        if name in tables:
            free = name == "items"
            rows = (
                (
                    row[label],
                    shown(row, "win", 100),
                    shown(row, "vp"),
                    *([shown(row, "free_vp")] if free else []),
                )
                for _, row in tables[name].iterrows()
            )
            terminal.print_table((heading, "Win rate, points", "VP", *["VP, given free"] * free), rows)
            print()
    terminal.print_caveats(tables.caveats)

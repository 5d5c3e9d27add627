"""`anasim balance`: from options to patches and their page."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from analysis.commands.balance.budget import PARTS, Budget
from analysis.commands.balance.findings import Verdict
from analysis.commands.balance.page import balance_page, patch_file
from analysis.commands.balance.search import Question, Search
from analysis.commands.patching.errata import errata_html
from analysis.commands.patching.levers import allows_cards, patch_text, read_levers
from analysis.commands.patching.scoreboard import KINDS
from analysis.engine import options, terminal
from analysis.engine.command import Result, command, table
from analysis.engine.options import Files, Names, Number
from analysis.engine.provenance import Info
from analysis.engine.setup import Setup
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import match_caveats
from analysis.pages.writing import write_page
from simcore.anachrony.rulebook import load_rules
from simcore.config.lookup import find_name
from simcore.errors import BadInput
from simcore.files import write_files
from strategies import catalog
from strategies.recipes.recipe import is_learned

GAMES, MINUTES, FEWEST_GAMES = 4_000_000, 10, 1000
EDITS, TOLERANCE = 6, 1
EDITS_RANGE, TOLERANCE_RANGE = (1, 50), (0.05, 50)
CARD_MINUTES, CARD_EDITS, CARD_TOLERANCE = 25, 16, 3  # with `cards`, where more than the Paths must be even
STYLES = ("builder", "novice", "standard")  # the second style is the first that does not play already
CARD_STYLES = ("expert-2", "expert")  # these go first, if a learned player changes cards
PATCH, ERRATA = "patch.toml", "errata.html"
_MOST_GAPS = 12  # between Leaders, in the summary


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Balanced(Result):
    """What `anasim.balance` returns. The tables are those of its page."""

    patch: dict[str, int]  # the recommended edits, as `set` takes them
    outcome: str  # "even already", "evened", "uneven" or "undecided"
    justified: bool  # whether there is a patch, and the imbalance is more than styles of play differ by
    edits: dict[str, list[str]]  # each patch in words
    folder: Path | None
    patches, win_rates, leader_gaps = table("patches"), table("win_rates"), table("leader_gaps")


@command()
def balance(
    work: Workspace,
    *,
    allow: str | Iterable[str] | Mapping[str, str | Iterable[int]] | None = None,
    even: Names = None,
    edits: Number | None = None,
    tolerance: Number | None = None,
    games: Number | None = None,
    minutes: Number | None = None,
    players: Number | Iterable[Number] | None = None,
    boards: str | None = None,
    style: Files = None,
) -> Balanced:
    """Search for the smallest patch that evens the game. Without `out` nothing is written.

    A `progress` function gets the hundredths of the budget just spent, in place of games.
    """
    setup = work.setup
    if isinstance(allow, Mapping):
        texts = [f"{k}={v if isinstance(v, str | int) else ','.join(map(str, v))}" for k, v in allow.items()]
        setup.options["allow"] = texts
    limits, question = _limits(games, minutes, CARD_MINUTES if _is_wide(setup) else MINUTES), _question(setup)
    styles = [each.spec for each in question.styles]
    work.begin(
        limits, question.levers, question.even, question.tolerance, question.edits, styles, question.matches
    )
    with work.progress(PARTS, "Balancing", "parts of the budget") as advance:
        answer = Search(question, Budget(*limits, advance), work).run()
    verdict, folder = Verdict(question, answer), work.folder
    told = {name: verdict.edits(place) for place, name in enumerate(verdict.names) if place}
    tables = {"patches": verdict.patches, "win_rates": verdict.win_rates.drop(columns="row")}
    return Balanced(
        "\n".join(
            [*map(" ".join, verdict.sentences()), *match_caveats(question.matches[0], verdict.patched)]
        ),
        tables | {"leader_gaps": verdict.leader_gaps},
        folder and _write(verdict, work.describe(question.matches[0]), folder),
        [
            *_details(verdict),
            f"Patch: {(folder or Path()) / PATCH}\nErrata to print: {(folder or Path()) / ERRATA}",
        ],
        patch=answer.patches[verdict.best],
        outcome=verdict.outcome,
        justified=verdict.justified,
        edits=told,
        folder=folder,
    )


def _kinds(setup: Setup) -> list[str]:
    kinds = (find_name(text, KINDS, "kind for --even") for text in setup.names("even") or ["paths"])
    return list(dict.fromkeys(kinds))


def _allowed(setup: Setup) -> list[str]:
    allow = setup.words().get(
        "allow", ["start", "evacuation", *(["seats"] if "seats" in _kinds(setup) else [])]
    )
    return [
        part for text in allow for part in ([text] if "=" in text else options.name_list(text, "--allow"))
    ]


def _is_wide(setup: Setup) -> bool:
    """Whether it has the defaults of a search that needs an edit for nearly every card."""
    return allows_cards(_allowed(setup)) and _kinds(setup) != ["paths"]


def _limits(games: Number | None, minutes: Number | None, usual_minutes: float) -> tuple[float, float]:
    """Games and seconds."""
    if games is None and minutes is None:
        return GAMES, 60 * usual_minutes
    return (
        math.inf
        if games is None
        else options.whole_number(games, "--games", FEWEST_GAMES, options.MAX_GAMES),
        math.inf if minutes is None else 60 * options.real_number(minutes, "--minutes", 0.01, 100_000),
    )


def _question(setup: Setup) -> Question:
    kinds, allowed, wide, words = _kinds(setup), _allowed(setup), _is_wide(setup), setup.words()
    edits = setup.number("edits", CARD_EDITS if wide else EDITS, *EDITS_RANGE)
    given = (
        str(setup.options.get("tolerance", CARD_TOLERANCE if wide else TOLERANCE)).strip().removesuffix("%")
    )
    tolerance = options.real_number(given, "--tolerance, in points of win rate,", *TOLERANCE_RANGE) / 100
    made = (setup.match(players=count) for count in setup.names("players") or (None,))
    matches = list({match.players: match for match in made}.values())
    rulebook, entrants = matches[0].rulebook, matches[0].entrants

    playing = [entrant.name for entrant in entrants]
    peers = CARD_STYLES if allows_cards(allowed) and is_learned(entrants[0].spec) else ()
    usual = [name for name in (*peers, *STYLES) if name not in playing] or ["random"]
    styles = [
        catalog.load_strategy(text, rulebook) for text in options.strategy_list(words.get("style", usual[0]))
    ]
    if any(entrant.chronobot for entrant in (*entrants, *styles)):
        raise BadInput("the Chronobot has no Path and no fair share, so it cannot help to balance the game")

    levers = read_levers(allowed, rulebook, [match.players for match in matches], "seats" in kinds)
    return Question(matches, styles, levers, kinds, round(tolerance, 12), edits)


def _write(verdict: Verdict, info: Info, folder: Path) -> Path:
    """Patches that are there already stay: resuming a finished search must not undo a user's edits.

    The errata are those of the patch's file, edited or not.
    """
    headlines = [headline for headline, _ in verdict.sentences()[:-1]]
    patches = (verdict.answer.patches[place] for place in verdict.helping)
    files = {patch_file(len(patch)): patch for patch in patches}
    for name, patch in (files | {PATCH: verdict.answer.patches[verdict.best]}).items():
        if not (folder / name).exists():
            heading = [info["command"], *headlines * (name == PATCH)]
            write_files(folder, {name: patch_text(verdict.rulebook, patch, heading)})
    try:
        write_files(folder, {ERRATA: errata_html(load_rules([folder / PATCH]))})
    except BadInput as error:
        terminal.note(f"{ERRATA} is left as it was: {error}")
    return write_page(balance_page(verdict, info), folder)


def _details(verdict: Verdict) -> list[str]:
    def told(row: Mapping[Any, Any], name: str) -> str:
        return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * row[column] for column in (name, "low", "high")))

    names = [verdict.names[place] for place in (0, *verdict.helping)]
    patches = [row for row in verdict.patches.to_dict("records") if row["patch"] in names]
    rows = (
        [row["patch"], row["played_by"], f"{row['games']:,}", told(row, "gap"), row["furthest"]]
        for row in patches
    )
    best = next(row for row in patches if row["recommended"])
    pairs = verdict.leader_gaps
    pairs = pairs[(pairs["patch"] == best["patch"]) & (pairs["played_by"] == best["played_by"])]
    widest = pairs[pairs["difference"].abs().rank(method="first", ascending=False) <= _MOST_GAPS]
    gaps = [
        f"{row['leader']} less {row['other']}, {row['players']} players: {told(row, 'difference')}"
        for row in widest.to_dict("records")
    ]
    gaps += [f"and {len(pairs) - len(widest)} smaller gaps"] * (len(widest) < len(pairs))
    return [
        *("\n  ".join([f"{verdict.names[place]}:", *verdict.edits(place)]) for place in verdict.helping),
        terminal.table_text(("Patch", "Played by", "Games", "Largest gap, points", "Furthest"), rows),
        "\n  ".join(["Between each Path's Leaders there remains, in points:", *gaps]),
    ]

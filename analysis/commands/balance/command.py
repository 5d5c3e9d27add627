"""`anasim balance`: from options to patches and their page."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.commands.balance.budget import PARTS, Budget
from analysis.commands.balance.findings import Verdict
from analysis.commands.balance.levers import patch_text, read_levers
from analysis.commands.balance.page import balance_page, patch_file
from analysis.commands.balance.scoreboard import KINDS
from analysis.commands.balance.search import Question, Search
from analysis.engine import options, terminal
from analysis.engine.checkpoints import Checkpoint, Words, as_words, last_word, match_settings
from analysis.engine.executor import OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.pages.caveats import match_caveats
from analysis.pages.writing import write_page
from simcore.config.lookup import find_name
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.runtime.folders import write_whole
from strategies import catalog

GAMES, MINUTES, FEWEST_GAMES = 4_000_000, 10, 1000
EDITS, TOLERANCE = 6, 1
STYLES = ("builder", "novice", "standard")  # the second style is the first that does not play already
PATCH = "patch.toml"


@dataclass(frozen=True)
class Balanced:
    """What `anasim.balance` returns. The tables are those of its page."""

    patch: dict[str, int]  # the recommended edits, as `set` takes them
    outcome: str  # "even already", "evened", "uneven" or "undecided"
    justified: bool  # whether there is a patch, and the imbalance is more than styles of play differ by
    summary: str
    edits: dict[str, list[str]]  # each patch in words
    patches: pd.DataFrame
    win_rates: pd.DataFrame
    leader_gaps: pd.DataFrame
    folder: Path | None


def balance(
    *,
    allow: str | Iterable[str] | Mapping[str, str | Iterable[int]] | None = None,
    even: Names = None,
    edits: Number | None = None,
    tolerance: Number | None = None,
    games: Number | None = None,
    minutes: Number | None = None,
    players: Number | Iterable[Number] | None = None,
    strategy: Files = None,
    style: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str | None = None,
    rules: Files = None,
    set: Changes = None,
    seed: Number | None = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    resume: bool = False,
    progress: bool | OnProgress = False,
) -> Balanced:
    """Search for the smallest patch that evens the game. The options are those of `anasim balance`.

    Without `out` nothing is written. A `progress` function gets the hundredths of the budget just spent.
    """
    if isinstance(allow, Mapping):
        allow = [f"{k}={v if isinstance(v, str | int) else ','.join(map(str, v))}" for k, v in allow.items()]
    words = as_words(allow=allow, even=even, edits=edits, tolerance=tolerance, games=games, minutes=minutes)
    words |= as_words(players=players, strategy=strategy, style=style, paths=paths, leaders=leaders)
    words |= as_words(boards=boards, rules=rules, set=options.assignments(set), seed=seed)
    checkpoint = Checkpoint("balance", words, out, resume)
    checkpoint.words.setdefault("strategy", [options.DEFAULT_STRATEGY])  # so that its command names one
    limits, question = _limits(checkpoint.words), checkpoint.load(_question)
    settings = [limits, question.levers, question.even, question.tolerance, question.edits]
    settings += [
        [style.spec for style in question.styles],
        [match_settings(match) for match in question.matches],
    ]
    with workforce(jobs, scheduler) as workers, checkpoint.open(settings):
        with terminal.progress("Balancing", PARTS, progress, "parts of the budget") as advance:
            answer = Search(question, Budget(*limits, advance), checkpoint, workers).run()
        verdict = Verdict(question, answer)
        if checkpoint.folder:
            _write(verdict, checkpoint.command_line, checkpoint.folder)
    return Balanced(
        answer.patches[verdict.best],
        verdict.outcome,
        verdict.justified,
        "\n".join(
            [*map(" ".join, verdict.sentences()), *match_caveats(question.matches[0], verdict.patched)]
        ),
        {name: verdict.edits(place) for place, name in enumerate(verdict.names) if place},
        verdict.patches,
        verdict.win_rates.drop(columns="row"),
        verdict.leader_gaps,
        checkpoint.folder,
    )


def _limits(words: Words) -> tuple[float, float]:
    """Games and seconds."""
    games, minutes = (math.inf, math.inf) if {"games", "minutes"} & words.keys() else (GAMES, MINUTES)
    if "games" in words:
        games = options.whole_number(words["games"][-1], "--games", FEWEST_GAMES, options.MAX_GAMES)
    if "minutes" in words:
        minutes = options.real_number(words["minutes"][-1], "--minutes", 0.01, 100_000)
    return games, 60 * minutes


def _question(words: Words) -> Question:
    kinds = [
        find_name(text, KINDS, "kind for --even")
        for text in options.name_list(words.get("even", "paths"), "--even")
    ]
    edits = options.whole_number(last_word(words, "edits", EDITS), "--edits", 1, 50)
    given = str(last_word(words, "tolerance", TOLERANCE)).strip().removesuffix("%")
    tolerance = options.real_number(given, "--tolerance, in points of win rate,", 0.05, 50) / 100
    counts = options.name_list(words.get("players"), "--players")
    shared = {name: words.get(name) for name in ("strategy", "paths", "leaders", "rules", "set")}
    side, seed = last_word(words, "boards", "a"), last_word(words, "seed", None)
    made = (
        options.make_match(players=count, seed=seed, boards=side, **shared) for count in counts or (None,)
    )
    matches = list({match.players: match for match in made}.values())
    rulebook, entrants = matches[0].rulebook, matches[0].entrants

    playing = [entrant.name for entrant in entrants]
    usual = [name for name in STYLES if name in catalog.strategy_names() and name not in playing] or [
        "random"
    ]
    styles = [
        catalog.load_strategy(text, rulebook) for text in options.strategy_list(words.get("style", usual[0]))
    ]
    if any(entrant.chronobot for entrant in (*entrants, *styles)):
        raise BadInput("the Chronobot has no Path and no fair share, so it cannot help to balance the game")

    allow = words.get("allow", ["start", "evacuation", *(["seats"] if "seats" in kinds else [])])
    texts = [
        part for text in allow for part in ([text] if "=" in text else options.name_list(text, "--allow"))
    ]
    levers = read_levers(texts, rulebook, [match.players for match in matches])
    return Question(matches, styles, levers, list(dict.fromkeys(kinds)), round(tolerance, 12), edits)


def _write(verdict: Verdict, command: str, folder: Path) -> None:
    """Patches that are there already stay: resuming a finished search must not undo a user's edits."""
    headlines = [headline for headline, _ in verdict.sentences()[:-1]]
    files = {patch_file(len(patch)): patch for patch in verdict.answer.patches if patch}
    for name, patch in (files | {PATCH: verdict.answer.patches[verdict.best]}).items():
        if not (folder / name).exists():
            write_whole(
                folder / name, patch_text(verdict.rulebook, patch, [command, *headlines * (name == PATCH)])
            )
    write_page(balance_page(verdict, command), folder)


def print_balanced(balanced: Balanced) -> None:
    def told(row: Mapping[Any, Any], name: str) -> str:
        return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * row[column] for column in (name, "low", "high")))

    print(balanced.summary, end="\n\n")
    for name, edits in balanced.edits.items():
        print(f"{name}:", *edits, sep="\n  ", end="\n\n")
    patches = balanced.patches.to_dict("records")
    rows = (
        [row["patch"], row["played_by"], f"{row['games']:,}", told(row, "gap"), row["furthest"]]
        for row in patches
    )
    terminal.print_table(("Patch", "Played by", "Games", "Largest gap, points", "Furthest"), rows)
    best = next(row for row in patches if row["recommended"])
    print("\nBetween each Path's Leaders there remains, in points:")
    for row in balanced.leader_gaps.to_dict("records"):
        if (row["patch"], row["played_by"]) == (best["patch"], best["played_by"]):
            print(
                f"  {row['leader']} less {row['other']}, {row['players']} players: {told(row, 'difference')}"
            )
    print(f"\nPatch: {balanced.folder}{os.sep}{PATCH}\nReport: {balanced.folder}{os.sep}report.html")

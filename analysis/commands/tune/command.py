"""`anasim tune`: from options to a strategy file."""

import fnmatch
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from analysis.commands.improving.arena import Arena
from analysis.commands.improving.confirmation import confirm, gain_summary, gains_text, is_confirmed
from analysis.commands.improving.matches import read_matches, read_seconds
from analysis.commands.tune.search import FEWEST_GAMES, REACH, STEP, Search, can_tune
from analysis.commands.tune.space import Space
from analysis.engine import options
from analysis.engine.command import Result, command, table
from analysis.engine.options import Files, Names, Number
from analysis.engine.provenance import describe_match
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import misjudged_cards
from simcore.anachrony.driving.match import Match
from simcore.config.lookup import printable, quote, suggest
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.files import write_files
from strategies import catalog
from strategies.recipes.files import WEIGHT_NAMES, recipe_text
from strategies.recipes.recipe import Recipe, is_learned

GAMES, CONFIRMATION = 500_000, 20_000
TUNED, SO_FAR = "tuned.toml", "so-far.toml"
_GUESSED_SPEED = 2000  # games a second, until the first generation has been timed


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tuned(Result):
    """What `anasim.tune` returns: the strategy `file`, its `text`, and whether the gain is `confirmed`."""

    file: Path | None
    text: str
    confirmed: bool
    gains = table("gains")  # a row for each setting, and last for all of them


@dataclass(frozen=True)
class _Settings:
    """Checkpoints hold a hash of its `repr`, so its name and its fields must stay."""

    games: int  # with `seconds`, a first guess
    seconds: float
    confirm: int
    against: bool
    factors: bool
    own_score: float
    step: float
    reach: float


@command()
def tune(
    work: Workspace,
    strategy: FilePath | None = None,
    *,
    against: Files = None,
    games: Number | None = None,
    minutes: Number | None = None,
    players: Number | Iterable[Number] | None = None,
    boards: Names = None,
    only: Names = None,
    factors: bool = True,
    own_score: Number | None = None,
    step: Number | None = None,
    reach: Number | None = None,
    confirm: Number | None = None,
) -> Tuned:
    """Improve a strategy's weights by play. Without `out` nothing is written."""
    setup, seconds = work.setup, read_seconds(games, minutes)
    setup.options.setdefault("strategy", options.DEFAULT_STRATEGY)
    matches = read_matches(setup)
    count = setup.number("games", round(_GUESSED_SPEED * seconds) or GAMES, FEWEST_GAMES, options.MAX_GAMES)
    settings = _Settings(
        count,
        seconds,
        setup.number("confirm", min(count, CONFIRMATION), FEWEST_GAMES, 10**7),
        against is not None,
        factors,
        setup.number("own_score", 0, 0.0, 1),
        setup.number("step", STEP, 0.01, 2),
        setup.number("reach", REACH, 0.01, 20),
    )
    start = _start(matches[0])
    narrowed = _narrowed(start, options.name_list(only, "--only"))
    if not Space(narrowed, matches, factors=False).free:
        raise BadInput(
            f"every weight of {start.name} that matters here is fixed, so there is nothing to tune"
        )
    if work.resumed and narrowed != _narrowed(start, options.name_list(setup.earlier.get("only"), "--only")):
        raise BadInput(f"{work.folder} was begun with another --only, so it cannot be resumed")
    work.begin(settings, *matches)
    total, unit = (round(seconds), "seconds") if seconds else (count + settings.confirm, "games")
    if "gains" not in work.state:
        with work.progress(total, f"Tuning {start.name}", unit) as advance:
            arena = Arena(
                matches, settings.against, settings.own_score, work.jobs, None if seconds else advance
            )
            search = Search(narrowed, arena, count, factors, settings.step, settings.reach)
            _search(search, seconds, work)
            _conclude(search, start, settings.confirm, work)
    return _finish(work, start, misjudged_cards(*map(describe_match, matches)))


def _start(match: Match) -> Recipe:
    entrant = match.entrants[0]
    if not can_tune(entrant):
        instead = ": anasim learn improves a learned player" * is_learned(entrant.spec)
        raise BadInput(f"{entrant.name} has no weights to tune{instead}")
    recipe = Recipe.from_spec(dict(entrant.spec))
    if recipe.playouts:
        raise BadInput(
            f"{entrant.name} searches, which is too slow to tune: tune its base, and search on that"
        )
    return recipe


def _narrowed(start: Recipe, patterns: list[str]) -> Recipe:
    """The start with every weight fixed that `--only` does not name."""
    named = []
    for pattern in patterns:
        if not (found := fnmatch.filter(WEIGHT_NAMES, pattern.lower().replace("-", "_"))):
            raise BadInput(f"--only {quote(pattern)} is no weight: {suggest(pattern, WEIGHT_NAMES)}")
        named += found
    others = [name for name in WEIGHT_NAMES if name not in named or name in start.fixed]
    return replace(start, fixed=others) if patterns else start


def _search(search: Search, seconds: float, work: Workspace) -> None:
    def save() -> None:
        work.save({"search": search.state.plain(), "games": search.games, "seconds": spent})
        if work.folder:
            heading = [
                f"Unfinished and unconfirmed, after {search.state.games:,} games of",
                work.setup.command_line(),
            ]
            write_files(work.folder, {SO_FAR: recipe_text(search.recipe(), map(printable, heading))})

    spent = work.state.get("seconds", 0.0)
    if "search" in work.state:
        search.restore(work.state["search"])
        search.games = work.state["games"]
        work.advance(int(spent) if seconds else search.state.games)
    search.warm_up()
    began = time.monotonic() - spent
    try:
        while search.advance():
            before, spent = spent, time.monotonic() - began
            if seconds:
                work.advance(int(spent) - int(before))
                search.games = int(search.state.games * seconds / spent)
            if work.save_is_due:
                save()
    finally:
        save()


def _conclude(search: Search, start: Recipe, games: int, work: Workspace) -> None:
    recipe = search.choose()
    gains = [] if recipe is search.space.start else confirm(search.arena, catalog.entrant_of(recipe), games)
    if gains and not (start.fixed or start.forbid or start.always):  # a style keeps its description
        recipe = replace(recipe, description=f"Tuned from {start.name}")
    result = {"recipe": replace(recipe, fixed=start.fixed).spec(), "gains": gains}
    work.save(work.state | result)


def _finish(work: Workspace, start: Recipe, notes: list[str]) -> Tuned:
    gains = pd.DataFrame(work.state["gains"])
    confirmed = len(gains) > 0 and is_confirmed(gains)
    summary = f"No gain: nothing that tuning found beat {start.name}, so the weights are unchanged."
    if len(gains):
        summary = gain_summary(gains, start.name)
    text = recipe_text(
        Recipe.from_spec(work.state["recipe"]), map(printable, [work.setup.command_line(), summary])
    )
    if file := work.folder and work.folder / TUNED:
        if not file.exists():
            write_files(file.parent, {TUNED: text})
        file.with_name(SO_FAR).unlink(missing_ok=True)
    details = [*([gains_text(gains)] if len(gains) else []), *notes, f"Strategy: {file}"]
    return Tuned(summary, {"gains": gains}, details=details, file=file, text=text, confirmed=confirmed)

"""`anasim tune`: from options to a strategy file."""

import fnmatch
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from analysis.commands.improving.arena import Arena
from analysis.commands.improving.confirmation import confirm, gain_summary, is_confirmed, print_gains
from analysis.commands.improving.matches import read_matches
from analysis.commands.tune.search import FEWEST_GAMES, REACH, STEP, Search, can_tune
from analysis.commands.tune.space import Space
from analysis.engine import options, terminal
from analysis.engine.checkpoints import Checkpoint, Words, as_words, last_word, match_settings
from analysis.engine.executor import OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.pages.caveats import is_learned
from simcore.anachrony.driving.match import Match
from simcore.config.lookup import printable, quote, suggest
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.runtime.folders import write_whole
from strategies import catalog
from strategies.recipes.files import WEIGHT_NAMES, recipe_text
from strategies.recipes.recipe import Recipe

GAMES, CONFIRMATION = 500_000, 20_000
TUNED, SO_FAR = "tuned.toml", "so-far.toml"
_SAVE_SECONDS = 5.0
_GUESSED_SPEED = 2000  # games a second, until the first generation has been timed


@dataclass(frozen=True)
class Tuned:
    """What `anasim.tune` returns: the strategy `file`, its `text`, and whether the gain is `confirmed`."""

    file: Path | None
    text: str
    confirmed: bool
    summary: str
    gains: pd.DataFrame  # a row for each setting, and last for all of them


def tune(
    strategy: FilePath | None = None,
    *,
    against: Files = None,
    games: Number | None = None,
    minutes: Number | None = None,
    players: Number | Iterable[Number] | None = None,
    boards: Names = None,
    paths: Names = None,
    leaders: Names = None,
    rules: Files = None,
    set: Changes = None,
    seed: Number | None = None,
    only: Names = None,
    factors: bool = True,
    own_score: Number | None = None,
    step: Number | None = None,
    reach: Number | None = None,
    confirm: Number | None = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: FilePath | None = None,
    resume: bool = False,
    progress: bool | OnProgress = False,
) -> Tuned:
    """Improve a strategy's weights by play. The options are those of `anasim tune`.

    Without `out` nothing is written.
    """
    words = as_words(strategy=strategy, against=against, games=games, minutes=minutes, players=players)
    words |= as_words(boards=boards, paths=paths, leaders=leaders, rules=rules, set=options.assignments(set))
    words |= as_words(only=only, no_factors=not factors, own_score=own_score, step=step, reach=reach)
    checkpoint = Checkpoint("tune", words | as_words(confirm=confirm, seed=seed), out, resume)
    matches, settings = checkpoint.load(read_matches), _settings(checkpoint.words)
    start, seconds = _start(matches[0]), settings.seconds
    narrowed = _narrowed(start, options.name_list(checkpoint.words.get("only"), "--only"))
    if not Space(narrowed, matches, factors=False).free:
        raise BadInput(
            f"every weight of {start.name} that matters here is fixed, so there is nothing to tune"
        )
    total, unit = (round(seconds), "seconds") if seconds else (settings.games + settings.confirm, "games")
    with (
        workforce(jobs, scheduler) as workers,
        checkpoint.open([settings, *map(match_settings, matches)]),
        terminal.progress(f"Tuning {start.name}", total, progress, unit) as advance,
    ):
        if "gains" not in checkpoint.state:
            arena = Arena(
                matches, settings.against, settings.own_score, workers, None if seconds else advance
            )
            search = Search(narrowed, arena, settings.games, settings.factors, settings.step, settings.reach)
            _search(search, seconds, checkpoint, advance)
            _conclude(search, start, settings.confirm, checkpoint)
        return _finish(checkpoint, start)


@dataclass(frozen=True)
class _Settings:
    games: int  # with `seconds`, a first guess
    seconds: float
    confirm: int
    against: bool
    factors: bool
    own_score: float
    step: float
    reach: float


def _settings(words: Words) -> _Settings:
    def real(name: str, default: float, least: float, most: float) -> float:
        return options.real_number(
            last_word(words, name, default), f"--{name.replace('_', '-')}", least, most
        )

    def count(name: str, default: int, most: int) -> int:
        return options.whole_number(last_word(words, name, default), f"--{name}", FEWEST_GAMES, most)

    if "games" in words and "minutes" in words:
        raise BadInput("give --games or --minutes, not both")
    seconds = 60 * real("minutes", 0, 0.01, 100_000) if "minutes" in words else 0
    games = count("games", round(_GUESSED_SPEED * seconds) or GAMES, options.MAX_GAMES)
    return _Settings(
        games,
        seconds,
        confirm=count("confirm", min(games, CONFIRMATION), 10**7),
        against="against" in words,
        factors="no_factors" not in words,
        own_score=real("own_score", 0, 0, 1),
        step=real("step", STEP, 0.01, 2),
        reach=real("reach", REACH, 0.01, 20),
    )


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


def _search(search: Search, seconds: float, checkpoint: Checkpoint, advance: Callable[[int], None]) -> None:
    def save() -> None:
        checkpoint.save({"search": search.state.plain(), "games": search.games, "seconds": spent})
        if checkpoint.folder:
            heading = [
                f"Unfinished and unconfirmed, after {search.state.games:,} games of",
                checkpoint.command_line,
            ]
            write_whole(checkpoint.folder / SO_FAR, recipe_text(search.recipe(), map(printable, heading)))

    spent = checkpoint.state.get("seconds", 0.0)
    if "search" in checkpoint.state:
        search.restore(checkpoint.state["search"])
        search.games = checkpoint.state["games"]
        advance(int(spent) if seconds else search.state.games)
    search.warm_up()
    began, saved = time.monotonic() - spent, spent
    try:
        while search.advance():
            before, spent = spent, time.monotonic() - began
            if seconds:
                advance(int(spent) - int(before))
                search.games = int(search.state.games * seconds / spent)
            if spent > saved + _SAVE_SECONDS:
                save()
                saved = spent
    finally:
        save()


def _conclude(search: Search, start: Recipe, games: int, checkpoint: Checkpoint) -> None:
    recipe = search.choose()
    gains = [] if recipe is search.space.start else confirm(search.arena, catalog.entrant_of(recipe), games)
    if gains and not (start.fixed or start.forbid or start.always):  # a style keeps its description
        recipe = replace(recipe, description=f"Tuned from {start.name}")
    result = {"recipe": replace(recipe, fixed=start.fixed).spec(), "gains": gains}
    checkpoint.save(checkpoint.state | result)


def _finish(checkpoint: Checkpoint, start: Recipe) -> Tuned:
    gains = pd.DataFrame(checkpoint.state["gains"])
    confirmed = len(gains) > 0 and is_confirmed(gains)
    summary = f"No gain: nothing that tuning found beat {start.name}, so the weights are unchanged."
    if len(gains):
        summary = gain_summary(gains, start.name)
    text = recipe_text(
        Recipe.from_spec(checkpoint.state["recipe"]), map(printable, [checkpoint.command_line, summary])
    )
    if checkpoint.folder is None:
        return Tuned(None, text, confirmed, summary, gains)
    if not (file := checkpoint.folder / TUNED).exists():
        write_whole(file, text)
    (checkpoint.folder / SO_FAR).unlink(missing_ok=True)
    return Tuned(file, text, confirmed, summary, gains)


def print_tuned(tuned: Tuned) -> None:
    if len(tuned.gains):
        print_gains(tuned.gains)
    print(f"{tuned.summary}\nStrategy: {tuned.file}")

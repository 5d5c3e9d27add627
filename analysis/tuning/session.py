"""`anasim tune`: from options to a strategy file."""

import time
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from analysis import options, terminal
from analysis.checkpoints import Checkpoint, Words, as_words, last_word
from analysis.options import Changes, Files, Names, Number
from analysis.runs import describe_run
from analysis.tuning.arena import Arena
from analysis.tuning.confirmation import Gain, confirm
from analysis.tuning.search import FEWEST_GAMES, REACH, STEP, Search, can_tune
from analysis.workforce import OnProgress, workforce
from simcore.anachrony.match import Match
from simcore.errors import BadInput
from simcore.folders import write_whole
from simcore.lookup import printable
from simcore.userfiles import FilePath
from strategies import catalog
from strategies.recipe import Recipe
from strategies.recipe_files import WEIGHT_NAMES, recipe_text

GAMES, CONFIRMATION = 500_000, 20_000
TUNED, SO_FAR = "tuned.toml", "so-far.toml"
_SAVE_SECONDS = 5.0


@dataclass(frozen=True)
class Tuned:
    """What `anasim.tune` returns: the strategy `file`, its `text`, and whether the gain is `confirmed`."""

    file: Path | None
    text: str
    confirmed: bool
    summary: str
    gains: list[Gain]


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
    words |= as_words(no_factors=not factors, own_score=own_score, step=step, reach=reach)
    checkpoint = Checkpoint("tune", words | as_words(confirm=confirm, seed=seed), out, resume)
    words = checkpoint.words
    matches, budget = _matches(words), _budget(words)
    start = _start(matches[0])
    own = options.real_number(last_word(words, "own_score", 0), "--own-score", 0, 1)
    stride = options.real_number(last_word(words, "step", STEP), "--step", 0.01, 2)
    far = options.real_number(last_word(words, "reach", REACH), "--reach", 0.01, 20)
    checks = options.whole_number(
        last_word(words, "confirm", min(budget.games, CONFIRMATION)), "--confirm", 100, 10**7
    )
    settings = [
        budget,
        own,
        stride,
        far,
        checks,
        "no_factors" in words,
        [describe_run(m, 0, "") for m in matches],
    ]
    total, unit = (round(budget.seconds), "seconds") if budget.seconds else (budget.games + checks, "games")
    with (
        workforce(jobs, scheduler) as workers,
        checkpoint.open(settings),
        terminal.progress(f"Tuning {start.name}", total, progress, unit) as advance,
    ):
        arena = Arena(matches, "against" in words, own, workers, None if budget.seconds else advance)
        search = Search(
            replace(start, playouts=0), arena, budget.games, "no_factors" not in words, stride, far
        )
        if "gains" not in checkpoint.state:
            _search(search, budget, checkpoint, advance)
            _conclude(search, start, checks, checkpoint)
        return _finish(checkpoint, start)


@dataclass(frozen=True)
class _Budget:
    games: int  # with `seconds`, a first guess
    seconds: float = 0.0


def _budget(words: Words) -> _Budget:
    if "minutes" not in words:
        return _Budget(
            options.whole_number(last_word(words, "games", GAMES), "--games", FEWEST_GAMES, 10**11)
        )
    if "games" in words:
        raise BadInput("give --games or --minutes, not both")
    seconds = 60 * options.real_number(words["minutes"][-1], "--minutes", 0.01, 100_000)
    return _Budget(max(FEWEST_GAMES, round(2000 * seconds)), seconds)


def _matches(words: Words) -> list[Match]:
    """One for each number of players and side. Its first entrant is the start."""
    strategies = options.strategy_list(words.get("strategy", options.DEFAULT_STRATEGY))
    if len(strategies) != 1:
        raise BadInput("--strategy names the one strategy to tune; name its opponents with --against")
    rivals = options.strategy_list(words.get("against")) or strategies
    usual = "2" if [rival.lower() for rival in rivals] == ["chronobot"] else "4"
    counts = options.name_list(
        words.get("players", str(len(rivals) + 1) if len(rivals) > 1 else usual), "--players"
    )
    matches = []
    for side in options.name_list(words.get("boards", "a"), "--boards"):
        for text in counts:
            count = options.whole_number(text, "--players", 2, 4)
            if len(rivals) not in (1, count - 1):
                raise BadInput(
                    f"--against names {len(rivals)} rivals, but --players is {count}: name one, or all"
                )
            match = options.make_match(
                players=count,
                strategy=[*strategies, *(rivals * count)[: count - 1]],
                boards=side,
                seed=words["seed"][-1],
                **{name: words.get(name) for name in ("paths", "leaders", "rules", "set")},
            )
            matches.append(match)
    return matches


def _start(match: Match) -> Recipe:
    entrant = match.entrants[0]
    if not can_tune(entrant):
        raise BadInput(f"{entrant.name} has no weights to tune")
    recipe = Recipe.from_spec(dict(entrant.spec))
    if recipe.playouts:
        raise BadInput(
            f"{entrant.name} searches, which is too slow to tune: tune its base, and search on that"
        )
    if all(name in recipe.fixed for name in WEIGHT_NAMES):
        raise BadInput(f"every weight of {entrant.name} is fixed, so there is nothing to tune")
    return recipe


def _search(search: Search, budget: _Budget, checkpoint: Checkpoint, advance: Callable[[int], None]) -> None:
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
        advance(int(spent) if budget.seconds else search.state.games)
    search.warm_up()
    began, saved = time.monotonic() - spent, spent
    try:
        while search.advance():
            before, spent = spent, time.monotonic() - began
            if budget.seconds:
                advance(int(spent) - int(before))
                search.games = int(search.state.games * budget.seconds / spent)
            if spent > saved + _SAVE_SECONDS:
                save()
                saved = spent
    finally:
        save()


def _conclude(search: Search, start: Recipe, games: int, checkpoint: Checkpoint) -> None:
    recipe = search.choose()
    gains = [] if recipe is search.space.start else confirm(search.arena, catalog.entrant_of(recipe), games)
    if gains and not (start.fixed or any(start.forbid.values())):  # a style is still as it was described
        recipe = replace(recipe, description=f"Tuned from {start.name}")
    result = {"recipe": recipe.spec(), "gains": [asdict(gain) for gain in gains]}
    checkpoint.save(checkpoint.state | result)


def _finish(checkpoint: Checkpoint, start: Recipe) -> Tuned:
    gains = [Gain(**gain) for gain in checkpoint.state["gains"]]
    confirmed = bool(gains) and gains[-1].wins[0] > gains[-1].wins[1]
    if not gains:
        summary = f"No gain: nothing that tuning found beat {start.name}, so the weights are unchanged."
    else:
        _, games, before, now, wins, *_ = gains[-1].row()
        summary = (
            f"{'Gain confirmed' if confirmed else 'No gain confirmed'} on {games} fresh games: it wins {now} "
            f"where {start.name} won {before}, a change of {wins} points with its 95% interval."
        )
    text = recipe_text(
        Recipe.from_spec(checkpoint.state["recipe"]), map(printable, [checkpoint.command_line, summary])
    )
    if checkpoint.folder is None:
        return Tuned(None, text, confirmed, summary, gains)
    if not (file := checkpoint.folder / TUNED).exists():
        write_whole(file, text)
    (checkpoint.folder / SO_FAR).unlink(missing_ok=True)
    return Tuned(file, text, confirmed, summary, gains)

"""Letting players get used to changed rules: weights are tuned, and a network goes on learning."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from analysis.commands.improving.arena import Arena
from analysis.commands.improving.terms import in_place_of, strategy_spec
from analysis.commands.tune.search import ADAPTING_REACH, FEWEST_GAMES, STEP, Search, can_tune
from analysis.engine.executor import Jobs, OnProgress
from analysis.engine.workspace import Workspace
from simcore.anachrony.driving.match import Entrant, Match
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.recipe import Recipe, is_learned


def can_adapt(entrant: Entrant) -> bool:
    return can_tune(entrant) or is_learned(entrant.spec)


def adapt(
    recipe: Recipe,
    match: Match | Sequence[Match],
    games: int,
    *,
    seed: int | None = None,
    against: bool = False,
    jobs: Jobs = None,
    on_progress: OnProgress | None = None,
) -> Recipe:
    """The recipe after at most `games` games of self-play under the rules of one match or several.

    Weights are unchanged unless the change wins a playoff; a network always learns. The result depends on
    the seed (by default the match's) and not on `jobs`. No game of a run is played. With `against`, the
    recipe takes the place of the match's first entrant, on its terms, and the others stay. A searching recipe
    adapts without its playouts.
    """
    if games < FEWEST_GAMES:
        raise BadInput(f"adapting needs at least {FEWEST_GAMES} games, not {games}")
    matches = [match] if isinstance(match, Match) else match
    seeded = [each if seed is None else replace(each, seed=seed) for each in matches]
    if recipe.network:
        from analysis.commands.learn.course import adapt_network

        return adapt_network(recipe, seeded, games, against, jobs, on_progress)
    arena = Arena(seeded, against, jobs=jobs, on_progress=on_progress)
    search = Search(replace(recipe, playouts=0), arena, games, True, STEP, ADAPTING_REACH)
    if not search.space.free:
        return recipe
    while search.advance():
        pass
    return replace(search.choose(), playouts=recipe.playouts)


def adapt_match(
    match: Match,
    games: int,
    *,
    seed: int | None = None,
    jobs: Jobs = None,
    on_progress: OnProgress | None = None,
) -> Match:
    """The match with each of its strategies adapted, which share the games. Those that cannot adapt stay."""
    tunable = {entrant.name: entrant for entrant in match.entrants if can_adapt(entrant)}
    if not tunable:
        raise BadInput(f"{match.entrants[0].name} has no weights to tune")
    adapted = {}
    for name, entrant in tunable.items():
        others = list(match.entrants)
        others.remove(entrant)
        recipe = adapt(
            Recipe.from_spec(dict(entrant.spec)),
            replace(match, entrants=(entrant, *others)),
            games // len(tunable),
            seed=seed,
            against=any(other.name != name for other in others),
            jobs=jobs,
            on_progress=on_progress,
        )
        adapted[name] = replace(catalog.entrant_of(recipe), name=name)
    return replace(match, entrants=tuple(adapted.get(entrant.name, entrant) for entrant in match.entrants))


def adapted_specs(
    work: Workspace, match: Match, games: int, seed: int | None, on_progress: OnProgress
) -> Any:
    """`adapt_match` as JSON values for a checkpoint, with any networks stored beside it."""
    adapted = adapt_match(match, games, seed=seed, jobs=work.jobs, on_progress=on_progress)
    if work.folder:
        catalog.store_files(adapted.entrants, work.folder)
    return {each.name: each.spec for each in adapted.entrants if can_adapt(each)}


def with_specs(work: Workspace, match: Match, specs: dict[str, Any]) -> Match:
    """The match with the players that `adapted_specs` gave."""
    new = {
        name: catalog.restore_strategy(spec, match.rulebook, folder=work.folder)
        for name, spec in specs.items()
    }
    return replace(match, entrants=tuple(replace(new.get(e.name, e), name=e.name) for e in match.entrants))


def _first_adapted(work: Workspace, match: Match, games: int, seed: int) -> Any:
    start = Recipe.from_spec(strategy_spec(match.entrants[0]))
    recipe = adapt(start, match, games, seed=seed, against=True, jobs=work.jobs, on_progress=work.advance)
    adapted = catalog.entrant_of(recipe)
    if work.folder:
        catalog.store_files([adapted], work.folder)
    return adapted.spec


def adapted_once(work: Workspace, match: Match, games: int, seed: int, alone: bool = False) -> Match:
    """`adapt_match` as a step of a command, which a resumed one does not repeat.

    With `alone`, only the first entrant adapts, on its own terms, against the others as they are.
    """
    if alone:
        first, *others = match.entrants
        spec = work.once(lambda: _first_adapted(work, match, games, seed), games)
        adapted = catalog.restore_strategy(spec, match.rulebook, folder=work.folder)
        return replace(match, entrants=(in_place_of(first, replace(adapted, name=first.name)), *others))
    return with_specs(
        work, match, work.once(lambda: adapted_specs(work, match, games, seed, work.advance), games)
    )

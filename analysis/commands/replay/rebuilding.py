"""From the JSON that `replay` prints back to a game that can be stepped through."""

import json
from collections import deque
from typing import Any

import msgspec

from analysis.commands.replay import story
from analysis.commands.replay.history import History
from analysis.commands.replay.saved import SavedGame, seated_match
from simcore.anachrony import names as n
from simcore.anachrony.driving.step_accounts import steps
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import quote
from simcore.config.toml_text import toml_value
from simcore.errors import BadInput
from simcore.runtime.store import versioned_json
from strategies import catalog


class _Move(msgspec.Struct):
    move: str


class _Event(msgspec.Struct):
    moves: list[_Move]


class _Player(msgspec.Struct):
    strategy: str


class _Told(msgspec.Struct):
    seed: int
    game: int
    boards: str
    rule_changes: list[tuple[str, Any, Any]]
    players: list[_Player]
    events: list[_Event]
    final: dict[str, Any]


def rebuilt(content: bytes, name: str) -> SavedGame:
    """Raises `BadInput` unless the moves lead to the file's final position."""
    versioned_json(content, quote(name), story.FORMAT)
    try:
        # PowerShell writes what a command prints as UTF-16.
        told = msgspec.json.decode(content.decode(json.detect_encoding(content)), type=_Told)
        saved = _set_up(told, name)
    except (msgspec.DecodeError, KeyError, TypeError, ValueError) as error:
        if isinstance(error, BadInput):
            raise BadInput(f"the rules of {quote(name)} cannot be rebuilt: {error}") from None
        raise BadInput(f"{quote(name)} is not a game as anasim replay --json prints it") from None
    try:
        match = seated_match(saved)
        saved.keep(History(match, saved.game, _choices(LiveGame(match, saved.game), told)))
    except BadInput as error:
        raise BadInput(f"the game of {quote(name)} cannot be rebuilt: {error}") from None
    return saved


def _set_up(told: _Told, name: str) -> SavedGame:
    rulebook = load_rules(sets=[f"{key}={toml_value(value)}" for key, _, value in told.rule_changes])
    seats = [
        {"name": player.strategy, **_handicaps(player.strategy, rulebook)}
        | {key: own[key] for key in ("path", "leader", "condition")}
        for player, own in zip(told.players, told.final["players"], strict=True)
    ]
    given = {"title": name, "seed": told.seed, "game": told.game, "boards": told.boards, "seats": seats}
    return msgspec.convert(given | {"rules": rulebook.values}, SavedGame)


def _handicaps(strategy: str, rulebook: Rulebook) -> dict[str, Any]:
    """The file has only a strategy's name."""
    if strategy not in catalog.strategy_names():
        return {}
    recipe = catalog.find_recipe(strategy, rulebook)
    return {"forbid": recipe.forbid, "always": recipe.always}


def _choices(live: LiveGame, told: _Told) -> list[str]:
    """A move that an unknown handicap forced is a choice here, so the file's own marks are not used."""
    moves, choices = deque(move.move for event in told.events for move in event.moves), []

    def choose() -> int:
        if not moves:
            raise BadInput("its moves end before the game does")
        return live.named(moves[0])

    for step in steps(live, choose):
        if step.move != n.NONE and moves:
            moves.popleft()
            choices += [] if step.forced else [step.name]
    if moves or live.state() != told.final:
        raise BadInput("its moves do not lead to its final position")
    return choices

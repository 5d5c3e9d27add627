"""Playing a game step by step, and sorting its steps into events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from analysis.commands.replay import chronobot, scenes, words
from analysis.commands.replay.actions import action
from analysis.commands.replay.story import Event, Replay
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.move_names import find_move
from simcore.anachrony.driving.step_accounts import ANSWERING, Step, steps
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput

# The tasks after which a new phase's actions are told.
_PHASES = {
    tasks.SET_UP: "setup",
    tasks.PARADOX_PHASE: "paradox",
    tasks.POWER_UP_PHASE: "power_up",
    tasks.WARP_PHASE: "warp",
    tasks.ACTION_ROUNDS: "actions",
    tasks.CLEAN_UP: "clean_up",
}
# A trigger on one of these is an event of its own, in this phase. Any other is part of what set it off.
_TRIGGER_PHASES = {
    n.ON_PARADOX_PHASE: "paradox",
    n.ON_POWER_UP: "power_up",
    n.ON_WARP: "warp",
    n.ON_CLEAN_UP: "clean_up",
    n.ON_IMPACT: "impact",
    n.ON_END: "scoring",
}
_SCENES = scenes.SCENES | chronobot.SCENES
_BETWEEN_ACTIONS = {*_PHASES, *_SCENES, tasks.NEXT_TURN, tasks.CHOOSE_WARP}
_OPENINGS = {tasks.TURN, tasks.CHOOSE_EXCHANGE, tasks.CHOOSE_POWER}


def tell(match: Match, number: int, moves: Iterable[str] | bytes | None = None) -> Replay:
    """The game with this number, as the match's strategies play it, or with the given `moves` instead.

    Those are names, or choices as a run stores them.
    """
    live = LiveGame(match, number)
    script: Iterator[str | int] = iter(moves or ())

    def scripted() -> int:
        legal, move = live.legal(), next(script, None)
        if move is None:
            raise BadInput(f"the moves end in Era {live.table.era}, before the game does")
        if isinstance(move, str):
            return legal[find_move(move, [live.name(each) for each in legal])]
        if move >= len(legal):
            raise BadInput(f"a move in Era {live.table.era} is not legal")
        return sorted(legal)[move]

    rulebook, strategies = match.rulebook, [live.entrant(seat).name for seat in range(match.players)]
    events = list(_events(rulebook, steps(live, live.choice if moves is None else scripted), strategies))
    if next(script, None) is not None:
        raise BadInput("the game ends before the moves do")
    players = [
        {
            "seat": player.seat + 1,
            "name": words.player_name(player),
            "leader": rulebook.item_names.get(player.leader),
            "condition": dict(enumerate(rulebook.condition_names)).get(player.condition),
            "strategy": strategy,
        }
        for player, strategy in zip(live.table.players, strategies, strict=False)
    ]
    events = [replace(event, era=0) if event.phase == "setup" else event for event in events]
    return Replay(match.seed, number, match.boards, rulebook.changes(), players, events, live.state())


def _is_told(step: Step) -> bool:
    """Whether a trigger came, other than an offer that cannot be paid and costs nothing to pass up."""
    trigger = step.fired
    return trigger is not None and (trigger.has_otherwise or not step.unpaid)


def _events(rulebook: Rulebook, played: Iterable[Step], strategies: Sequence[str]) -> Iterator[Event]:
    phase = ""
    in_hand: list[Step] = []
    hidden: list[Step] = []
    for step in played:
        kind, trigger = step.task.kind, step.fired
        if kind in ANSWERING and not _is_told(step):
            continue
        own_phase = _TRIGGER_PHASES.get(trigger.event) if trigger else None
        opens = own_phase or kind in _BETWEEN_ACTIONS | _OPENINGS
        if in_hand and (opens or step.task.seat != in_hand[0].task.seat):
            yield action(rulebook, phase, in_hand)
            in_hand = []
        phase = own_phase or _PHASES.get(kind, phase)
        if kind not in _BETWEEN_ACTIONS:
            in_hand.append(step)
        elif kind == tasks.SET_UP:
            yield from scenes.set_up(rulebook, step, strategies)
        elif kind == tasks.CHOOSE_WARP:
            hidden.append(step)
        elif kind == tasks.WARP_PHASE and len(hidden) == len(strategies) - step.after.solo:
            yield from scenes.warp(step, hidden)
            hidden = []
        elif kind in _SCENES:
            yield from _SCENES[kind](rulebook, step)

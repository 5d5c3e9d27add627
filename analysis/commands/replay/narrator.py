"""Playing a game step by step, and sorting its steps into events."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from analysis.commands.replay import chronobot, scenes, words
from analysis.commands.replay.actions import action
from analysis.commands.replay.story import Event, Replay
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.step_accounts import ANSWERING, Step, steps
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Task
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
            return live.named(move)
        if move >= len(legal):
            raise BadInput(f"a move in Era {live.table.era} is not legal")
        return sorted(legal)[move]

    rulebook, strategies = match.rulebook, [live.entrant(seat).name for seat in range(match.players)]
    narrator, played = Narrator(rulebook, strategies), steps(live, live.choice if moves is None else scripted)
    events = [event for step in played for event in narrator.hear(step)]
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
    return Replay(match.seed, number, match.boards, rulebook.changes(), players, events, live.state())


def _is_told(step: Step) -> bool:
    """Whether a trigger came, other than an offer that cannot be paid and costs nothing to pass up."""
    trigger = step.fired
    return trigger is not None and (trigger.has_otherwise or not step.unpaid)


@dataclass
class Narrator:
    """Turns a game's steps into events as they come. A shallow copy can go on from the same point."""

    rulebook: Rulebook
    strategies: Sequence[str]  # by seat
    phase: str = ""
    _in_hand: tuple[Step, ...] = ()
    _hidden: tuple[Step, ...] = ()

    def hear(self, step: Step) -> list[Event]:
        """The events that this step completes."""
        return [_dated(event) for event in self._events(step)]

    def unfinished(self) -> Event | None:
        """The action in hand, as far as it has come."""
        return _dated(action(self.rulebook, self.phase, self._in_hand)) if self._in_hand else None

    def goes_on(self, task: Task) -> bool:
        """Whether a decision is part of the action in hand."""
        opens = task.kind in _BETWEEN_ACTIONS | _OPENINGS
        return bool(self._in_hand) and not opens and task.seat == self._in_hand[0].task.seat

    def _events(self, step: Step) -> Iterator[Event]:
        kind, trigger = step.task.kind, step.fired
        if kind in ANSWERING and not _is_told(step):
            return
        own_phase = _TRIGGER_PHASES.get(trigger.event) if trigger else None
        if self._in_hand and (own_phase or not self.goes_on(step.task)):
            yield action(self.rulebook, self.phase, self._in_hand)
            self._in_hand = ()
        self.phase = own_phase or _PHASES.get(kind, self.phase)
        if kind not in _BETWEEN_ACTIONS:
            self._in_hand += (step,)
        elif kind == tasks.SET_UP:
            yield from scenes.set_up(self.rulebook, step, self.strategies)
        elif kind == tasks.CHOOSE_WARP:
            self._hidden += (step,)
        elif kind == tasks.WARP_PHASE and len(self._hidden) == len(self.strategies) - step.after.solo:
            yield from scenes.warp(step, self._hidden)
            self._hidden = ()
        elif kind in _SCENES:
            yield from _SCENES[kind](self.rulebook, step)


def _dated(event: Event) -> Event:
    return replace(event, era=0) if event.phase == "setup" else event

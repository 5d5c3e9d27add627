"""The steps of one player's action, folded into one event."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from analysis.commands.replay import words
from analysis.commands.replay.clauses import cards_met, clauses
from analysis.commands.replay.story import Event
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.step_accounts import Amounts, Step, holdings
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player

_ORDER = list(holdings(Player()))

# Their changes have clauses of their own.
_TRACKS = ("morale", "time_travel", "anomalies")


def action(rulebook: Rulebook, phase: str, steps: Sequence[Step]) -> Event:
    seat = steps[0].task.seat
    paid, gained = account(steps, seat)
    unsaid = (*_TRACKS, "exosuits") if steps[-1].task.kind == tasks.FILL_SLOTS else _TRACKS
    said = [clause for step in steps for clause in clauses(rulebook, step)]
    return Event(
        steps[0].rules.impact_era if phase == "impact" else steps[0].before.era,
        phase,
        seat + 1,
        sentence(", ".join(said), paid, gained, unsaid),
        notes=list(dict.fromkeys(note for step in steps for note in cards_met(rulebook, step))),
        moves=moves(steps),
        chance=[outcome for step in steps for outcome in step.chance],
        paid=paid,
        gained=gained,
    )


def moves(steps: Iterable[Step]) -> list[dict[str, Any]]:
    return [{"move": step.name, "forced": step.forced} for step in steps if step.move != n.NONE]


def account(steps: Iterable[Step], seat: int) -> tuple[dict[str, int], dict[str, int]]:
    """All that a player paid, and all that they gained."""
    totals: tuple[Amounts, Amounts] = Counter(), Counter()
    for step in steps:
        for total, part in zip(totals, step.account(seat), strict=True):
            total.update(part)
    paid, gained = ({key: total[key] for key in _ORDER if total[key]} for total in totals)
    return paid, gained


def sentence(deed: str, paid: dict[str, int], gained: dict[str, int], unsaid: Sequence[str] = _TRACKS) -> str:
    sides = {
        "pays": {key: count for key, count in paid.items() if key not in (*unsaid, "paradoxes")},
        "gains": {key: count for key, count in gained.items() if key not in unsaid},
        "returns": {"paradoxes": paid.get("paradoxes", 0)},
    }
    parts = [f"{verb} {listed}" for verb, counts in sides.items() if (listed := words.amounts(counts))]
    return "; ".join(filter(None, [deed, *parts]))

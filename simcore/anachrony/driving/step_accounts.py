"""A game in its smallest steps, with what each player paid and gained in each, for `replay` to tell."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES, Chance
from simcore.anachrony.driving.snapshot import GOOD_KEYS
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.packed_rules import Rules, Trigger
from simcore.anachrony.play.engine import DECISION
from simcore.anachrony.play.evacuation import count_of
from simcore.anachrony.play.paradoxes import in_rolling_order
from simcore.anachrony.play.scoring import score_endgame_card
from simcore.anachrony.play.triggers import times_due
from simcore.anachrony.play.workers import owned
from simcore.anachrony.state import Player, Table, Task
from simcore.jit.primitives import members, size

WORKER_KEYS = ("scientists", "engineers", "administrators", "geniuses")
ANSWERING = (tasks.TRIGGERS, tasks.MORE_TRIGGERS)

Amounts = Counter[str]


def holdings(player: Player) -> Amounts:
    """All that can be paid or gained. Exosuits count from when they are powered up until Clean up."""
    return Counter(
        {
            **dict(zip(GOOD_KEYS, player.assets, strict=False)),
            **{key: owned(player, worker) for worker, key in enumerate(WORKER_KEYS)},
            "exosuits": player.powered + player.deployed,
            **dict(zip(BREAKTHROUGH_NAMES, player.breakthroughs, strict=True)),
            "paradoxes": player.paradoxes,
            "anomalies": player.anomalies,
            "morale": player.morale,
            "time_travel": player.time_travel,
        }
    )


class ParadoxRoll(NamedTuple):
    era: int  # of the Timeline tile
    seat: int
    paradoxes: int
    returned: int  # the Paradoxes that went back for an Anomaly
    chance: list[Chance]  # empty if the rules fix the result


@dataclass(frozen=True)
class Step:
    """One move, or one task that needs no decision. Seats start at 0."""

    rules: Rules
    task: Task
    move: int  # NONE for a task
    name: str
    forced: bool
    chance: list[Chance]
    before: Table
    after: Table

    @property
    def fired(self) -> Trigger | None:
        """The trigger that came in this step."""
        came = self.task.kind in ANSWERING and self.after.fired
        return self.rules.triggers[self.after.fired] if came else None

    @property
    def unpaid(self) -> bool:
        """Whether a trigger came whose cost could not be paid, so that its owner is not asked."""
        trigger, following = self.fired, self.after.stack[self.after.depth - 1]
        return trigger is not None and trigger.asks and following.kind != tasks.CHOOSE_TRIGGER

    def account(self, seat: int) -> tuple[Amounts, Amounts]:
        """What a player paid and gained. A thing that both came and went is on both sides."""
        before, after = holdings(self.before.players[seat]), holdings(self.after.players[seat])
        paid = (before - after) | self._known_payment(seat)
        return paid, after + paid - before

    def water_saved(self) -> int:
        """What Grand Reservoir took off a cost in this step."""
        if self.task.kind == tasks.NEXT_TURN:
            return 0
        before, after = (table.players[self.task.seat] for table in (self.before, self.after))
        return max(0, before.water_saving - after.water_saving)

    def paradox_rolls(self) -> Iterator[ParadoxRoll]:
        """The rolls of a Paradox phase, in order."""
        table, dice = self.before, iter(self.chance)
        players = [in_rolling_order(table, place) for place in range(table.player_count)]
        rolls = {one.seat: self.after.players[one.seat].paradox_rolls - one.paradox_rolls for one in players}
        held = {one.seat: one.paradoxes for one in players}
        for era in range(1, table.era):
            most = max(1, *(size(one.warps[era]) for one in players))
            for seat in [one.seat for one in players if size(one.warps[era]) == most and rolls[one.seat]]:
                chance = [] if self.rules.fixed_paradox else [next(dice)]
                paradoxes = int(chance[0][2]) if chance else self.rules.fixed_paradoxes
                rolls[seat] -= 1
                held[seat] += paradoxes
                returned = 0 if rolls[seat] else held[seat] - self.after.players[seat].paradoxes
                yield ParadoxRoll(era, seat, paradoxes, returned, chance)

    def _known_payment(self, seat: int) -> Amounts:
        """The payments that a gain in the same step could hide."""
        task, before, after = self.task, self.before.players[seat], self.after.players[seat]
        if task.kind == tasks.WARP_PHASE:
            tiles = members(after.borrowed & ~before.borrowed)
            workers = sum(self.rules.warp_amounts[t] for t in tiles if n.WARP_TILES[t] in n.WORKERS)
            return Counter(water=workers * self.rules.warp_worker_water)
        if seat != task.seat:
            return Counter()
        if task.kind == tasks.EFFECT and task.subject == n.GAIN_PARADOX:
            return Counter(paradoxes=before.paradoxes + task.count - after.paradoxes)
        if task.kind == tasks.BOT_TURN:
            return self._discarded_set(before, after)
        if task.kind == tasks.TRIGGERED:
            return _goods_lost(before, self.rules.triggers[task.subject], 1)
        if (trigger := self.fired) and not trigger.asks:
            return _goods_lost(before, trigger, times_due(self.rules, before, trigger))
        fee = before.abilities[n.CORE_WATER]
        if task.kind == tasks.CHOOSE_EXCHANGE:
            return Counter(water=fee * max(before.assets[n.ENERGY] - after.assets[n.ENERGY], 0))
        option, times = self._option_taken()
        cost = self.rules.options[option].cost.goods
        paid = Counter({key: cost[good] * times for good, key in enumerate(GOOD_KEYS)})
        paid["water"] += fee * paid["energy_cores"]
        return paid - Counter(water=self.water_saved())

    def _discarded_set(self, before: Player, after: Player) -> Amounts:
        """The full set that the Chronobot completed and gave up, if any."""
        if sum(after.active) < sum(before.active):
            return Counter(WORKER_KEYS)
        mined = (self.after.taken & ~self.before.taken) >> n.FIRST_MINE & (1 << n.HEXES) - 1
        fewer = any(after.assets[kind] < before.assets[kind] for kind in range(n.RESOURCES))
        scored = after.assets[n.VP] > before.assets[n.VP]
        return Counter(GOOD_KEYS[: n.RESOURCES] if mined and (fewer or scored) else ())

    def _option_taken(self) -> tuple[int, int]:
        """The option whose goods this step paid, and how many times. Option 0 costs nothing."""
        if self.move == n.NONE:
            return 0, 0
        if self.task.kind == tasks.CHOOSE_TRIGGER and not self.rules.triggers[self.task.subject].own_use:
            return 0, 0  # its gain is a step of its own
        kind, subject = m.kind_of(self.move), m.subject_of(self.move)
        if kind == m.OPTION:
            return subject, 1
        if kind == m.TIMES:
            return self.rules.items[self.task.subject].first_option, subject
        if kind == m.PLACE and n.FIRST_SPOT <= subject < n.FIRST_ANOMALY:
            subject = self.before.players[self.task.seat].spots[subject - n.FIRST_SPOT]
        elif kind not in (m.USE, m.COPY):
            return 0, 0
        item = self.rules.items[subject]
        return item.first_option, int(item.option_count == 1 and item.scaling == n.FIXED_RANGE)


def _goods_lost(player: Player, trigger: Trigger, times: int) -> Amounts:
    loss = trigger.loss.goods
    return Counter({key: min(loss[good] * times, player.assets[good]) for good, key in enumerate(GOOD_KEYS)})


def steps(live: LiveGame, choose: Callable[[], int]) -> Iterator[Step]:
    """Play a game to its end. As in a batch, `choose` is not asked when only one move is legal."""
    yield from steps_to_choice(live)
    while not live.table.over:
        yield from steps_to_choice(live, choose())


def steps_to_choice(live: LiveGame, move: int = n.NONE) -> Iterator[Step]:
    """Play a move, or set the game up, and go on to the end or to a decision with more than one move."""
    if move != n.NONE:
        yield _move_step(live, move, forced=False)
    while not live.table.over:
        before, logged = live.table.copy(), len(live.chance)
        if live.advance(single_step=True) != DECISION:  # any decisions above the task had no legal move
            waiting = (before.stack[depth] for depth in reversed(range(before.depth)))
            task = next(task for task in waiting if task.kind < tasks.FIRST_DECISION)
            yield Step(live.rules, task, n.NONE, "", False, live.chance[logged:], before, live.table.copy())
        elif len(legal := live.legal()) == 1:
            yield _move_step(live, legal[0], forced=True)
        else:
            return


def _move_step(live: LiveGame, move: int, forced: bool) -> Step:
    before, name, logged = live.table.copy(), live.name(move), len(live.chance)
    live.advance(move, single_step=True)
    return Step(live.rules, before.task, move, name, forced, live.chance[logged:], before, live.table.copy())


def endgame_card_results(table: Table, rules: Rules, card: int) -> list[tuple[int, int]]:
    """By seat: how many the player has of what an Endgame card counts, and the VP that it gives them."""
    scored = table.copy()
    score_endgame_card(scored, rules, card)
    return [
        (
            count_of(rules, table.players[seat], rules.endgame_counted[card]),
            scored.players[seat].score_parts[n.VP_ENDGAME] - table.players[seat].score_parts[n.VP_ENDGAME],
        )
        for seat in range(table.player_count)
    ]

"""What one step of an action adds to its sentence."""

from collections.abc import Iterator

from analysis.commands.replay import words
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.step_accounts import Step
from simcore.anachrony.packed_rules import Trigger
from simcore.anachrony.play.spots import built_on
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player

# A move that is in no table here, nor in `_move`, shows in the cost or the gain.
_PLAIN = {
    m.PASS: "passes",
    m.FORCE: "Free Action: Force Workers",
    m.FREE_SUPPLY: "Free Action: Supply",
    m.BUY: "buys Energy Cores",
    m.SELL: "sells Energy Cores",
    m.REROLL_SHAPE: "none in the supply",
    m.REROLL_ICON: "none in the supply",
}
_WITH_WORD = {
    m.REPAY: ("repays the {} Warp tile", n.WARP_TILES),
    m.RETURN: ("takes back the {} Warp tile", n.WARP_TILES),
    m.DISCOUNT: ("discount of 1 {}", n.GOODS),
    m.LOSE_ACTIVE: ("gives up an Active {}", n.WORKERS),
    m.LOSE_TIRED: ("gives up a Tired {}", n.WORKERS),
    m.ACTION: ("takes {}", n.CAPITAL_ACTIONS),
    m.BONUS: ("takes the {}'s bonus", n.WORKERS),
    m.DIG: ("takes {} from the pool", n.GOODS),
    m.LEAVE: ("leaves 1 {} Tired", n.WORKERS),
    m.SET_ICON: ("sets {}", n.ICONS),
}
_SKIPPED = {
    tasks.CHOOSE_EXCHANGE: "exchanges no Energy Cores",
    tasks.CHOOSE_TRIGGER: "does not use the Leader's ability",
    tasks.CHOOSE_OPTION: "no further trade",
    tasks.CHOOSE_REPAYMENT: "repays nothing",
    tasks.CHOOSE_RETURN: "declines to take back a Warp tile",
    tasks.CHOOSE_REMOVAL: "declines to remove a Paradox",
    tasks.CHOOSE_ACTION: "takes no action",
    tasks.CHOOSE_BUILD: "declines to Construct",
    tasks.CHOOSE_RECRUIT: "declines to Recruit",
    tasks.CHOOSE_DIE: "declines to Research",
    tasks.CHOOSE_GAIN: "declines a Resource",
}
_FATES = {n.MOTIVATED: "Motivated", n.DIES: "to die at Clean up"}


def clauses(rulebook: Rulebook, step: Step) -> Iterator[str]:
    before, after = step.before.players[step.task.seat], step.after.players[step.task.seat]
    if step.move != n.NONE and (said := _move(rulebook, step, before, after)):
        yield said
    if (trigger := step.fired) and _is_written(trigger):
        yield f"triggers {words.item(rulebook, trigger.item)}" + ", cannot pay" * step.unpaid
    if step.task.kind == tasks.OFFER_ANOMALY:
        if step.chance:
            yield "shuffles the removed Anomalies"
        elif max(step.after.anomalies.tops) == n.NONE:
            yield "finds no Anomaly left to take"
    for source, _, outcome in step.chance:
        if source == "shape_die":
            yield f"rolls {outcome}"
        elif source == "icon_die":
            yield f"rolls {words.title(str(outcome))}"
        elif source == "find":
            yield f"finds {words.title(str(outcome))}"
    yield from _consequences(rulebook, step, before, after)


def cards_met(rulebook: Rulebook, step: Step) -> Iterator[str]:
    """What is written on the card that a step builds, takes or triggers."""
    for _, item in _built(step):
        yield words.card(rulebook, item)
    if step.move != n.NONE and m.kind_of(step.move) == m.SUFFER:
        yield words.card(rulebook, m.subject_of(step.move))
    if (trigger := step.fired) and _is_written(trigger):
        yield words.trigger(rulebook, step.rules, trigger.item, trigger.event)


def _is_written(trigger: Trigger) -> bool:
    """Whether it is a table `on.TRIGGER`. A short form is told as the ability or use that it is."""
    return trigger.ability == n.NONE and not trigger.own_use


def _move(rulebook: Rulebook, step: Step, before: Player, after: Player) -> str:
    kind, subject = m.kind_of(step.move), m.subject_of(step.move)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind in _WITH_WORD:
        wording, names = _WITH_WORD[kind]
        return wording.format(words.title(names[subject]))
    if step.task.kind == tasks.CHOOSE_TRIGGER and _is_written(step.rules.triggers[step.task.subject]):
        return "declines to pay" if kind == m.SKIP else "chooses to pay"
    match kind:
        case m.SKIP:
            return _SKIPPED.get(step.task.kind, "declines")
        case m.PLACE:
            return f"{words.title(n.WORKERS[m.detail_of(step.move)])} on {_space(rulebook, step, before)}"
        case m.USE:
            verb = "Free Action:" if step.task.kind == tasks.TURN else "uses"
            return f"{verb} {words.item(rulebook, subject)}"
        case m.COPY:
            return f"copies {words.item(rulebook, subject)}"
        case m.KEEP:
            return f"keeps {words.endgame_card(rulebook, subject)}"
        case m.OPTION if step.task.subject == n.TRADE_ITEM:
            option = step.rules.options[subject]
            return f"trades {words.cost(option.cost.goods)} for {words.cost(option.gain.goods)}"
        case m.TIMES if subject > 1:
            return f"pays {subject} times over"
        case m.FOCUS:
            return f"Focus {'stays on' if before.focus == subject else 'to'} Era {subject}"
        case m.ENLIST:
            return f"recruits the {words.title(n.WORKERS[subject])}"
        case m.SET_SHAPE:
            return f"sets {n.SHAPES[subject]}"
        case m.SET_BOTH:
            return f"sets both dice to {words.breakthrough(BREAKTHROUGH_NAMES[subject])}"
        case m.GIVE_UP:
            return f"gives up {words.item(rulebook, subject)} instead of taking an Anomaly"
        case m.SUFFER:
            return f"takes {words.item(rulebook, subject)}"
        case m.COVER:
            return f"covers Exosuit slot {subject}"
        case m.SPOT if step.task.kind == tasks.CHOOSE_ANOMALY_SPOT:
            if subject == n.SPOTS:
                return "puts the Anomaly beside the board"
            if (building := built_on(after, subject)) != n.NONE:
                return f"puts the Anomaly over {words.item(rulebook, building)}"
            return f"puts the Anomaly on {words.spot(subject)}"
    return ""


def _space(rulebook: Rulebook, step: Step, player: Player) -> str:
    space = m.subject_of(step.move)
    if space >= n.FIRST_ANOMALY:
        spot = space - n.FIRST_ANOMALY
        if step.rules.variable_anomalies:
            tile = words.item(rulebook, player.spots[spot])
            return f"the Anomaly Remover, removes {tile} from {words.spot(spot)}"
        return f"the Anomaly on {words.spot(spot)}, seals it"
    if space >= n.FIRST_SPOT:
        return words.item(rulebook, player.spots[space - n.FIRST_SPOT])
    if space < n.CAPITAL_SPACES and step.before.tiles[space] != n.NO_TILE:
        bonus = words.capital_tile(rulebook, step.before.tiles[space]).removesuffix(".")
        return f"{words.public_space(space)} [{bonus}]"
    return words.public_space(space)


def _consequences(rulebook: Rulebook, step: Step, before: Player, after: Player) -> Iterator[str]:
    for place, (old, new) in enumerate(zip(before.busy, after.busy, strict=True)):
        fate = place // len(n.WORKERS)
        if new > old and fate in _FATES and not (fate == n.MOTIVATED and after.abilities[n.NEVER_MOTIVATED]):
            yield _FATES[fate]
    if step.task.kind == tasks.FILL_SLOTS:
        yield f"powers up {words.amounts({'exosuits': after.powered - before.powered}) or 'no Exosuit'}"
    if step.after.first_player != step.before.first_player:
        yield "becomes First Player"
    if step.task.kind != tasks.CHOOSE_LOSS and any(before.tired) and not any(after.tired):
        yield f"wakes {words.workers(before.tired)}"
    if step.task.kind != tasks.CHOOSE_SLEEPER and sum(after.tired) > sum(before.tired):
        arrived = (new - old for old, new in zip(before.tired, after.tired, strict=True))
        yield f"{words.workers(arrived)} to Tired"
    if after.morale != before.morale:
        yield f"Morale {'up' if after.morale > before.morale else 'down'} to {after.morale}"
    if after.time_travel != before.time_travel:
        yield f"Time Travel to {after.time_travel}"
    if after.evacuation_slot != before.evacuation_slot:
        cut = f" (of {after.evacuation_uncapped})" * (after.evacuation_uncapped != after.evacuation_vp)
        yield f"takes slot {after.evacuation_slot} and scores {after.evacuation_vp} VP{cut}"
    if saved := step.water_saved():
        yield f"saves {saved} Water"
    for spot, item in _built(step):
        yield f"builds {words.item(rulebook, item)} on {words.spot(spot)}{_second_spot(spot, item)}"
    yield from uncovered(rulebook, step)


def uncovered(rulebook: Rulebook, step: Step) -> Iterator[str]:
    before, after = ([*table.offer, *table.anomalies.tops] for table in (step.before, step.after))
    for old, new in zip(before, after, strict=True):
        if new not in (old, n.NONE):
            yield f"uncovers {rulebook.item_names[new]}"


def _second_spot(spot: int, item: int) -> str:
    return f" and {spot % n.COLUMNS + 2}" if item >= n.FIRST_SUPERPROJECT else ""


def _built(step: Step) -> list[tuple[int, int]]:
    """The spot and the item that the step put on the player's board, if any."""
    before, after = step.before.players[step.task.seat], step.after.players[step.task.seat]
    if after.build_count == before.build_count:
        return []
    items = ((spot, built_on(after, spot)) for spot in range(n.SPOTS))
    return [(spot, item) for spot, item in items if item not in (n.NONE, built_on(before, spot))]

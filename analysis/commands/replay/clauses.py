"""What one step of an action adds to its sentence."""

from collections.abc import Iterator

from analysis.commands.replay import words
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.ledger import Step
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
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
    for source, _, outcome in step.chance:
        if source == "shape_die":
            yield f"rolls {outcome}"
        elif source == "icon_die":
            yield f"rolls {words.title(str(outcome))}"
        elif source == "find":
            yield f"finds {words.title(str(outcome))}"
    yield from _consequences(rulebook, step, before, after)


def _move(rulebook: Rulebook, step: Step, before: Player, after: Player) -> str:
    kind, subject = m.kind_of(step.move), m.subject_of(step.move)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if kind in _WITH_WORD:
        wording, names = _WITH_WORD[kind]
        return wording.format(words.title(names[subject]))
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
            return f"trades {rulebook.option_text(subject)}"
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
        case m.SPOT if step.task.kind == tasks.CHOOSE_ANOMALY_SPOT:
            if subject == n.SPOTS:
                return "puts the Anomaly beside the board"
            if after.spots[subject] != n.NONE:
                return f"puts the Anomaly over {words.item(rulebook, after.spots[subject])}"
            return f"puts the Anomaly on {words.spot(subject)}"
    return ""


def _space(rulebook: Rulebook, step: Step, player: Player) -> str:
    space = m.subject_of(step.move)
    if space >= n.FIRST_ANOMALY:
        return f"the Anomaly on {words.spot(space - n.FIRST_ANOMALY)}, seals it"
    if space >= n.FIRST_SPOT:
        return words.item(rulebook, player.spots[space - n.FIRST_SPOT])
    if space < n.CAPITAL_SPACES and step.before.tiles[space] != n.NO_TILE:
        return f"{words.public_space(space)} [{words.capital_tile(rulebook, step.before.tiles[space])}]"
    return words.public_space(space)


def _consequences(rulebook: Rulebook, step: Step, before: Player, after: Player) -> Iterator[str]:
    for place, (old, new) in enumerate(zip(before.busy, after.busy, strict=True)):
        if new > old and place // len(n.WORKERS) in _FATES:
            yield _FATES[place // len(n.WORKERS)]
    if step.task.kind == tasks.FILL_SLOTS:
        yield f"powers up {words.amounts({'exosuits': after.powered}) or 'no Exosuit'}"
    if step.after.first_player != step.before.first_player:
        yield "becomes First Player"
    if step.task.kind != tasks.CHOOSE_LOSS and any(before.tired) and not any(after.tired):
        yield f"wakes {words.workers(before.tired)}"
    if sum(after.tired) > sum(before.tired):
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
    for spot, item in built(step):
        yield f"builds {words.item(rulebook, item)} on {words.spot(spot)}{_second_spot(spot, item)}"
    yield from uncovered(rulebook, step)


def uncovered(rulebook: Rulebook, step: Step) -> Iterator[str]:
    for old, new in zip(step.before.offer, step.after.offer, strict=True):
        if new not in (old, n.NONE):
            yield f"uncovers {rulebook.item_names[new]}"


def _second_spot(spot: int, item: int) -> str:
    return f" and {spot % n.COLUMNS + 2}" if item >= n.FIRST_SUPERPROJECT else ""


def built(step: Step) -> list[tuple[int, int]]:
    """The spot and the item that the step put on the player's board, if any."""
    before, after = step.before.players[step.task.seat], step.after.players[step.task.seat]
    return [(spot, item) for spot, item in enumerate(after.spots) if item not in (n.NONE, before.spots[spot])]

"""Moves as a button or a list of advice says them. What follows a colon only explains."""

from analysis.commands.replay import words
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.move_names import BREAKTHROUGH_NAMES
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.play.power_up import exchange_water, power_plans
from simcore.anachrony.rulebook import wording

_ORES = (*map(words.title, n.GOODS[: n.ANY]), "Resource of any kind")
_WORKERS, _TILES = tuple(map(words.title, n.WORKERS)), tuple(map(words.title, n.WARP_TILES))
_BREAKTHROUGHS = tuple(map(words.breakthrough, BREAKTHROUGH_NAMES))

_WHOLE = {
    m.PASS: "Pass: for the rest of this Era",
    m.FORCE: "Force Workers",
    m.FREE_SUPPLY: "Supply",
    m.REMOVE: "Remove a Paradox",
    m.REROLL_SHAPE: "Reroll the shape",
    m.REROLL_ICON: "Reroll the icon",
}
_WITH_NUMBER = {m.FOCUS: "Focus on Era {}", m.COVER: "Cover Exosuit slot {}"}
_WITH_ITEM = {
    m.USE: "Use {}",
    m.BUILD: "Build {}",
    m.GIVE_UP: "Give up {}",
    m.COPY: "Copy {}",
    m.SUFFER: "Take {}",
}
_WITH_WORD = {
    m.REPAY: ("Repay the {} tile", _TILES),
    m.RETURN: ("Take back the {} tile", _TILES),
    m.GAIN: ("Gain 1 {}", _ORES),
    m.PAY: ("Pay 1 {}", _ORES),
    m.DISCOUNT: ("1 {} less", _ORES),
    m.SWAP: ("Water in place of 1 {}", _ORES),
    m.DIG: ("Mine 1 {}", _ORES),
    m.LOSE_ACTIVE: ("Give up an Active {}", _WORKERS),
    m.LOSE_TIRED: ("Give up a Tired {}", _WORKERS),
    m.ENLIST: ("Recruit the {}", _WORKERS),
    m.HIRE: ("Hire 1 {}", _WORKERS),
    m.LEAVE: ("Leave 1 {} Tired", _WORKERS),
    m.SPOT: ("{}", (*map(words.spot, range(n.SPOTS)), "Beside the board")),
    m.ACTION: ("{}", tuple(map(words.title, n.CAPITAL_ACTIONS))),
    m.SET_SHAPE: ("Set {}", n.SHAPES),
    m.SET_ICON: ("Set {}", tuple(map(words.title, n.ICONS))),
    m.SET_BOTH: ("Set both dice to {}", _BREAKTHROUGHS),
    m.TAKE: ("Take the {}", _BREAKTHROUGHS),
    m.SPEND: ("Spend the {}", _BREAKTHROUGHS),
}
_SKIPS = {
    tasks.CHOOSE_EXCHANGE: "No exchange",
    tasks.CHOOSE_TRIGGER: "Do not use it",
    tasks.CHOOSE_OPTION: "No further trade",
    tasks.CHOOSE_REPAYMENT: "Repay nothing",
    tasks.CHOOSE_RETURN: "Take none back",
    tasks.CHOOSE_DISCOUNT: "Pay it as it is",
    tasks.CHOOSE_ACTION: "Take no action",
}


def label(live: LiveGame, move: int) -> str:
    rulebook, rules, task = live.match.rulebook, live.rules, live.table.task
    kind, subject, player = m.kind_of(move), m.subject_of(move), live.table.players[task.seat]
    if kind in _WHOLE:
        return _WHOLE[kind]
    if kind in _WITH_NUMBER:
        return _WITH_NUMBER[kind].format(subject)
    if kind == m.USE and task.kind == tasks.CHOOSE_TRIGGER and rules.triggers[task.subject].own_use:
        leader = rules.items[subject]  # its card may also tell of what has just come without asking
        uses = (_option(live, leader.first_option + place) for place in range(leader.option_count))
        said = "; or ".join(use[0].lower() + use[1:] for use in uses)
        return f"Use {words.item(rulebook, subject)}: {said}"
    if task.kind == tasks.CHOOSE_TRIGGER and rules.triggers[task.subject].has_otherwise:
        return "Do not pay" if kind == m.SKIP else "Pay"
    if kind in _WITH_ITEM:
        return _WITH_ITEM[kind].format(words.item(rulebook, subject))
    match kind:
        case m.SKIP:
            return _SKIPS.get(task.kind, "Skip")
        case m.PLACE:
            return f"{_WORKERS[m.detail_of(move)]} on {space_label(live, subject)}"
        case m.WARP:
            return f"Warp {words.warp_tiles(subject)}"
        case m.KEEP:
            return f"Keep {words.endgame_card(rulebook, subject)}: {rulebook.describe_endgame_card(subject)}"
        case m.BUY:
            return f"Buy {subject}: pay {exchange_water(rules, player, subject)} Water"
        case m.SELL:
            return f"Sell {subject}: gain {-exchange_water(rules, player, -subject)} Water"
        case m.POWER:
            return _power(live, subject)
        case m.OPTION:
            return _option(live, subject)
        case m.TIMES:
            cost = rules.options[rules.items[task.subject].first_option].cost.goods
            return f"Pay {subject} time{'s' * (subject > 1)}: {words.cost([each * subject for each in cost])}"
        case m.BONUS:
            return f"{_option(live, rules.recruit_bonuses[subject])}: the {_WORKERS[subject]}'s bonus"
    text, names = _WITH_WORD[kind]
    return text.format(names[subject])


def labels(live: LiveGame) -> dict[str, str]:
    """Those of the legal moves, by their names."""
    return {live.name(move): label(live, move) for move in live.legal()}


def space_label(live: LiveGame, space: int) -> str:
    if space >= n.FIRST_ANOMALY:
        return f"the Anomaly on {words.spot(space - n.FIRST_ANOMALY)}"
    if space >= n.FIRST_SPOT:
        player = live.table.players[live.table.task.seat]
        return words.item(live.match.rulebook, player.spots[space - n.FIRST_SPOT])
    return words.public_space(space)


def _power(live: LiveGame, plan: int) -> str:
    player = live.table.players[live.table.task.seat]
    plans = power_plans(live.table, live.rules, player)
    water = plans.water[plan] + plans.cores[plan] * player.abilities[n.CORE_WATER]
    amounts = {n.WATER: water, n.ENERGY: plans.cores[plan], n.ANY: plans.ores[plan]}
    cost, spare = [amounts.get(good, 0) for good in range(len(n.GOODS))], plans.spare_water[plan]
    parts = [f"pay {words.cost(cost)}" * any(cost), f"gain {spare} Water" * bool(spare)]
    exosuits = words.amounts({"exosuits": plans.exosuits[plan]}) or "No Exosuit"
    return f"{exosuits}: {'; '.join(filter(None, parts)) or 'free'}"


def _option(live: LiveGame, option: int) -> str:
    text, cost = live.match.rulebook.option_text(option), live.rules.options[option].cost
    if " -> " not in text:
        text = f"{text} -> nothing" if cost.kinds or any(cost.goods) else f"nothing -> {text}"
    return wording.describe_exchanges([text]).removesuffix(".")

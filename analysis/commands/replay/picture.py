"""A whole position and the decision at hand, as text."""

from collections.abc import Iterator, Sequence

from analysis.commands.replay import views, words
from analysis.commands.replay.story import result, score_sheet, wrap
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.spots import built_on, is_covered
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player, Table
from simcore.jit.primitives import has

DECISIONS = {
    tasks.TURN: "take a turn",
    tasks.CHOOSE_CARD: "keep an Endgame card",
    tasks.CHOOSE_EXCHANGE: "buy or sell Energy Cores",
    tasks.CHOOSE_POWER: "power up",
    tasks.CHOOSE_WARP: "choose Warp tiles",
    tasks.CHOOSE_PLACEMENT: "place a Worker",
    tasks.CHOOSE_TRIGGER: "use {card}",
    tasks.CHOOSE_OPTION: "choose an option",
    tasks.CHOOSE_TIMES: "choose how many times to pay",
    tasks.CHOOSE_FOCUS: "move the Focus",
    tasks.CHOOSE_REPAYMENT: "repay a Warp tile",
    tasks.CHOOSE_RETURN: "take back a Warp tile",
    tasks.CHOOSE_GAIN: "choose a Resource to gain",
    tasks.CHOOSE_PAYMENT: "choose a Resource to pay",
    tasks.CHOOSE_DISCOUNT: "choose a discount",
    tasks.CHOOSE_LOSS: "give up a Worker",
    tasks.CHOOSE_REMOVAL: "remove a Paradox",
    tasks.CHOOSE_BUILD: "choose what to construct",
    tasks.CHOOSE_BREAKTHROUGH: "spend a Breakthrough",
    tasks.CHOOSE_OF_SHAPE: "spend a Breakthrough",
    tasks.CHOOSE_SUPERPROJECT_SPOT: "place the Superproject",
    tasks.CHOOSE_ANOMALY_SPOT: "place an Anomaly",
    tasks.CHOOSE_ACTION: "choose a Capital Action",
    tasks.CHOOSE_RECRUIT: "recruit a Worker",
    tasks.CHOOSE_BONUS: "choose a Recruit bonus",
    tasks.CHOOSE_DIE: "set a Research die",
    tasks.CHOOSE_REROLL: "reroll a Research die",
    tasks.CHOOSE_ICON: "take a Breakthrough",
    tasks.CHOOSE_RESOURCE: "take a Resource from the Mine pool",
    tasks.CHOOSE_COPY: "choose what to copy",
    tasks.CHOOSE_HIRE: "hire a Worker",
    tasks.CHOOSE_ANOMALY_TILE: "take an Anomaly tile",
    tasks.CHOOSE_SLOT: "cover an Exosuit slot",
    tasks.CHOOSE_SLEEPER: "leave a Worker Tired",
}


def headline(live: LiveGame) -> str:
    """The Era and whose decision it is, or who won."""
    table = live.table
    if table.over:
        return f"Over after Era {table.era}: {result(_names(table), _scores(live))}"
    who = f"{_names(table)[table.task.seat]} (seat {table.task.seat + 1})"
    return f"Era {table.era}{', after the Impact' * table.impact}: {who} to {deed(live)}"


def deed(live: LiveGame) -> str:
    """The decision at hand, in a few words."""
    table = live.table
    if table.task.kind == tasks.CHOOSE_TRIGGER:
        trigger = live.rules.triggers[table.task.subject]
        card = "the Leader's ability" if trigger.own_use else words.item(live.match.rulebook, trigger.item)
        return DECISIONS[table.task.kind].format(card=card)
    if table.task.kind == tasks.CHOOSE_ANOMALY_SPOT and live.rules.variable_anomalies:
        return f"place {words.item(live.match.rulebook, table.anomalies.in_hand)}"
    return DECISIONS[table.task.kind]


def picture(live: LiveGame, moves: Sequence[str]) -> str:
    rulebook, table = live.match.rulebook, live.table
    lines = [f"Game {live.loop.number} of seed {live.match.seed}"]
    lines += [line for text in _main_board(rulebook, table) for line in wrap(text, "  ")]
    for player in views.players(table):
        marks = ", First Player" * (player.seat == table.first_player) + ", has passed" * player.passed
        lines += ["", f"{words.player_name(player)} (seat {player.seat + 1}){marks}"]
        lines += [line for text in _player_board(rulebook, live.rules, player) for line in wrap(text, "  ")]
    if table.over:
        lines += ["", *score_sheet(_names(table), _scores(live))]
    lines += ["", headline(live)]
    return "\n".join(lines + (wrap("; ".join(moves), "  Moves: ") if moves else []))


def _names(table: Table) -> list[str]:
    return [words.player_name(player) for player in views.players(table)]


def _scores(live: LiveGame) -> list[dict[str, float]]:
    return [player["score"] for player in live.state()["players"]]


def _main_board(rulebook: Rulebook, table: Table) -> Iterator[str]:
    for era, item in enumerate(table.superprojects):
        if item != n.NONE:
            yield f"Superproject of Era {era}: {words.card(rulebook, item)}"
    yield views.stacks(rulebook, table, secondary=False)
    yield views.stacks(rulebook, table, secondary=True)
    yield from views.anomaly_stacks(rulebook, table)
    yield from views.pools(table)
    yield from views.capital_tiles(rulebook, table)
    for label, bits in {"Taken": table.taken, "Unavailable": table.collapsed}.items():
        if bits:
            yield f"{label}: {views.spaces(bits)}"
    yield views.endgame_cards(rulebook, table)
    yield from (f"  {line}" for line in views.endgame_sentences(rulebook, table))


def _player_board(rulebook: Rulebook, rules: Rules, player: Player) -> Iterator[str]:
    yield from views.identity(rulebook, rules, player)
    if player.evacuation_era:
        yield f"Evacuated in Era {player.evacuation_era} for {player.evacuation_vp} VP"
    yield views.goods_and_tracks(player)
    yield views.columns(player)
    exosuits = f"{player.powered} powered up, {player.deployed} on the Main board"
    yield f"Exosuits: {exosuits}{views.covered_slot(player)}; Focus on Era {player.focus}"
    yield from views.warps(player)
    used = {"Supply": player.supplied, "Force Workers": player.forced, "the Leader": player.leader_used}
    used["the Anomaly Remover"] = player.remover_used
    if any(used.values()):
        yield "Used in this Era: " + ", ".join(name for name in used if used[name])
    for spot, top in enumerate(player.spots):
        things = ["Anomaly"] * is_covered(player, spot)
        items = dict.fromkeys((top, built_on(player, spot)))
        things += [words.card(rulebook, item) for item in items if item != n.NONE]
        if things:
            yield f"{words.spot(spot)}{' (used)' * has(player.used_spots, spot)}: {' over '.join(things)}"

"""A whole position and the decision at hand, as text."""

from collections.abc import Iterator, Sequence

from analysis.commands.replay import views, words
from analysis.commands.replay.story import result, score_sheet, wrap
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.stepping import LiveGame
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
    tasks.CHOOSE_TRIGGER: "use the Leader's ability",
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
}


def headline(live: LiveGame) -> str:
    """The Era and whose decision it is, or who won."""
    table = live.table
    if table.over:
        return f"Over after Era {table.era}: {result(_names(table), _scores(live))}"
    who = f"{_names(table)[table.task.seat]} (seat {table.task.seat + 1})"
    return f"Era {table.era}{', after the Impact' * table.impact}: {who} to {DECISIONS[table.task.kind]}"


def picture(live: LiveGame, moves: Sequence[str]) -> str:
    rulebook, table = live.match.rulebook, live.table
    lines = [f"Game {live.loop.number} of seed {live.match.seed}"]
    lines += [line for text in _main_board(rulebook, table) for line in wrap(text, "  ")]
    for player in views.players(table):
        marks = ", First Player" * (player.seat == table.first_player) + ", has passed" * player.passed
        lines += ["", f"{words.player_name(player)} (seat {player.seat + 1}){marks}"]
        lines += [line for text in _player_board(rulebook, player) for line in wrap(text, "  ")]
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
    yield from views.pools(table)
    yield from views.capital_tiles(rulebook, table)
    for label, bits in {"Taken": table.taken, "Unavailable": table.collapsed}.items():
        if bits:
            yield f"{label}: {views.spaces(bits)}"
    yield views.endgame_cards(rulebook, table)


def _player_board(rulebook: Rulebook, player: Player) -> Iterator[str]:
    yield from views.identity(rulebook, player)
    if player.evacuation_era:
        yield f"Evacuated in Era {player.evacuation_era} for {player.evacuation_vp} VP"
    yield views.goods_and_tracks(player)
    yield views.columns(player)
    exosuits = f"{player.powered} powered up, {player.deployed} on the Main board"
    yield f"Exosuits: {exosuits}; Focus on Era {player.focus}"
    yield from views.warps(player)
    used = {"Supply": player.supplied, "Force Workers": player.forced, "the Leader": player.leader_used}
    if any(used.values()):
        yield "Used in this Era: " + ", ".join(name for name in used if used[name])
    for spot, item in enumerate(player.spots):
        things = ["Anomaly"] * has(player.anomaly_spots, spot)
        if item != n.NONE:
            things.append(words.card(rulebook, item))
        if things:
            yield f"{words.spot(spot)}{' (used)' * has(player.used_spots, spot)}: {' over '.join(things)}"

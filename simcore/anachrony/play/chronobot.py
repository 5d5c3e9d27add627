"""The Chronobot's phases and turns. docs/chronobot.md gives our readings of its rules."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import BotRules, Rules
from simcore.anachrony.play import chronobot_actions as actions
from simcore.anachrony.play.capital import open_hexes, open_spaces
from simcore.anachrony.play.draws import roll
from simcore.anachrony.state import BOT_DIE, PARADOX_DIE, BotBoard, Game, Player, Table
from simcore.anachrony.tasks import then
from simcore.jit import kernel
from simcore.jit.primitives import BitSet, assign, bit, bit_if, lowest, size


@kernel
def set_up_chronobot(table: Table, rules: Rules) -> None:
    assign(table.chronobot.steps, rules.chronobot.starts)
    for spot in range(n.SPOTS):
        table.players[n.BOT_SEAT].spots[spot] = n.NONE
    if rules.chronobot.no_leader:
        table.players[n.HUMAN_SEAT].handicap.no_leader = True


@kernel
def power_up_chronobot(table: Table, rules: Rules, bot: Player) -> None:
    bot.powered = rules.chronobot.exosuits_after_impact if table.impact else rules.chronobot.exosuits
    table.chronobot.actions = table.chronobot.turns_alone = 0


@kernel
def warp(game: Game, rules: Rules, bot: Player) -> None:
    era, wanted = game.table.era, roll(game, rules.paradox_die, PARADOX_DIE, bot.seat)
    for _ in range(min(wanted, rules.chronobot.warp_tiles - size(bot.borrowed))):
        tile = lowest(~bot.borrowed)
        bot.borrowed |= bit(tile)
        bot.warps[era] |= bit(tile)
        bot.warp_eras[tile] = era
        bot.warps_by_era[era] += 1


@kernel
def tokens_on(board: BotBoard, step: int) -> BitSet:
    tokens = 0
    for token in range(n.TOKEN_COUNT):
        tokens |= bit_if(board.steps[token] == step, token)
    return tokens


@kernel
def put_token(board: BotBoard, token: int, step: int) -> None:
    """Move a token to a step (NONE lifts it off the board), on top of any token that is there."""
    board.on_top &= ~tokens_on(board, board.steps[token])
    board.steps[token] = n.NONE
    board.on_top |= bit_if(tokens_on(board, step) != 0, token)
    board.steps[token] = step


@kernel
def move_token(board: BotBoard, rules: BotRules, token: int) -> None:
    """Advance a token. If two lie there already, the upper one of them is pushed on a step first."""
    step = rules.next_steps[board.steps[token]]
    put_token(board, token, n.NONE)
    there = tokens_on(board, step)
    if size(there) > 1:
        put_token(board, lowest(there & board.on_top), rules.next_steps[step])
    put_token(board, token, step)


@kernel
def occupy(table: Table, bot: Player, space: int) -> None:
    bot.powered -= 1
    bot.deployed += 1
    table.taken |= bit(space)
    if space == n.COUNCIL_LEFT:
        table.first_player = bot.seat


@kernel
def enter_capital(table: Table, bot: Player, action: int) -> bool:
    """Take the topmost free hex, or else a World Council space. False if there is none."""
    spaces = open_hexes(table, action) | open_spaces(table) & n.COUNCIL
    if spaces:
        occupy(table, bot, lowest(spaces))
    return spaces != 0


@kernel
def carry_out(game: Game, rules: Rules, bot: Player, action: int) -> bool:
    """Take one of the BOT_ACTIONS. False if it fails."""
    table = game.table
    if action < n.ROW_COUNT:
        return enter_capital(table, bot, n.CONSTRUCT) and actions.build(game, rules, bot, action)
    if action == n.BOT_SUPERPROJECT:
        return enter_capital(table, bot, n.CONSTRUCT) and actions.build_superproject(table, rules, bot)
    if action == n.BOT_RECRUIT:
        return enter_capital(table, bot, n.RECRUIT) and actions.recruit(table, rules, bot, n.EVERY_WORKER)
    if action == n.BOT_GENIUS and table.recruit_pool[n.GENIUS] > 0:
        return enter_capital(table, bot, n.RECRUIT) and actions.recruit(table, rules, bot, bit(n.GENIUS))
    if action == n.BOT_GENIUS or action == n.BOT_RESEARCH:
        return enter_capital(table, bot, n.RESEARCH) and actions.research(game, rules, bot)
    if action == n.BOT_MINE:
        if open_hexes(table, n.MINE) == 0:
            return False
        occupy(table, bot, actions.mine(table, rules, bot))
    elif action == n.BOT_TIME_TRAVEL:
        return actions.time_travel(table, rules, bot)
    elif action == n.BOT_REMOVE_ANOMALY:
        return actions.remove_anomaly(bot)
    return True


@kernel
def is_cut_short(table: Table, rules: BotRules) -> bool:
    """Whether the other player's pass has ended the Action rounds."""
    board = table.chronobot
    done = board.actions >= rules.least_actions and board.turns_alone >= rules.extra_turns
    return done and table.players[n.HUMAN_SEAT].passed


@kernel
def take_turn(game: Game, rules: Rules, bot: Player) -> None:
    table, board = game.table, game.table.chronobot
    then(table, tasks.NEXT_TURN, bot)
    if is_cut_short(table, rules.chronobot):
        bot.passed = True
        return
    board.actions += 1
    board.turns_alone += table.players[n.HUMAN_SEAT].passed
    if bot.powered == 0:
        action, bot.passed = n.BOT_TIME_TRAVEL, True
    else:
        token = roll(game, rules.chronobot.die, BOT_DIE, bot.seat) - n.FIRST_TOKEN
        action = rules.chronobot.actions[board.steps[token]]
        move_token(board, rules.chronobot, token)
    if not carry_out(game, rules, bot, action):
        bot.assets[n.VP] += rules.chronobot.failed_vp

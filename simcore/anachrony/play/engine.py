"""The game's one loop: take the next task; do it, or list its legal moves and stop for a decision."""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks as t
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play import (
    anomaly_tiles,
    capital,
    chronobot,
    clean_up,
    construct,
    effects,
    gifts,
    items,
    paradoxes,
    payments,
    power_up,
    recruit,
    research,
    scoring,
    set_up,
    spots,
    time_travel,
    triggers,
    turns,
    workers,
)
from simcore.anachrony.state import Game, Moves, Table
from simcore.anachrony.tasks import then
from simcore.jit import entry, kernel, kernel_apart
from simcore.jit.primitives import assign, has, set_of

# What `advance` stopped for.
DECISION, OVER, PAUSED, STUCK = range(4)

MAX_STEPS = 100_000
ENDING_A_TURN = set_of(m.PASS, m.PLACE)


@kernel
def legal_moves(table: Table, rules: Rules, moves: Moves) -> None:
    m.withdraw_all(moves)
    if table.task.kind == t.TURN:
        turns.list_turn(table, rules, table.players[table.task.seat], moves)
    else:
        list_choices(table, rules, moves)


@kernel_apart
def list_choices(table: Table, rules: Rules, moves: Moves) -> None:
    """The moves of any decision but a turn."""
    task = table.task
    kind, player = task.kind, table.players[task.seat]
    if kind == t.CHOOSE_CARD:
        m.offer_each(moves, m.KEEP, table.hand)
    elif kind == t.CHOOSE_EXCHANGE:
        power_up.list_exchanges(rules, player, moves)
    elif kind == t.CHOOSE_POWER:
        power_up.list_power_plans(table, rules, player, moves)
    elif kind == t.CHOOSE_WARP:
        time_travel.list_warps(table, rules, player, moves)
    elif kind == t.CHOOSE_PLACEMENT:
        turns.list_extra_placements(table, rules, player, moves)
    elif kind == t.CHOOSE_TRIGGER:
        triggers.list_trigger(table, rules, player, moves)
    elif kind == t.CHOOSE_OPTION:
        items.list_options(table, rules, player, turns.option_targets(table, rules, player, moves), moves)
    elif kind == t.CHOOSE_TIMES:
        items.list_times(table, rules, player, moves)
    elif kind == t.CHOOSE_FOCUS:
        m.offer_each(moves, m.FOCUS, task.subject)
    elif kind == t.CHOOSE_REPAYMENT:
        m.offer_each(moves, m.REPAY, time_travel.repayable(rules, player, player.warps[player.focus]))
    elif kind == t.CHOOSE_RETURN:
        m.offer_each(moves, m.RETURN, player.borrowed)
    elif kind == t.CHOOSE_GAIN:
        m.offer_few(moves, m.GAIN, payments.ORES)
    elif kind == t.CHOOSE_PAYMENT:
        m.offer_few(moves, m.PAY, payments.ores_in(player.assets))
    elif kind == t.CHOOSE_DISCOUNT:
        construct.list_discounts(table, player, moves)
    elif kind == t.CHOOSE_LOSS:
        workers.list_losses(player, task.subject, moves)
    elif kind == t.CHOOSE_REMOVAL:
        m.offer_if(moves, player.paradoxes > 0, m.REMOVE)
    elif kind == t.CHOOSE_BUILD:
        construct.list_builds(table, rules, player, moves)
    elif kind == t.CHOOSE_BREAKTHROUGH:
        construct.list_breakthroughs(player, rules.items[task.subject], moves)
    elif kind == t.CHOOSE_OF_SHAPE:
        construct.list_of_shape(player, task.subject, moves)
    elif kind == t.CHOOSE_SUPERPROJECT_SPOT:
        m.offer_each(moves, m.SPOT, spots.superproject_spots(player))
    elif kind == t.CHOOSE_ANOMALY_SPOT:
        paradoxes.list_anomaly_spots(rules, player, moves)
    elif kind == t.CHOOSE_ACTION:
        worker, water = task.worker, payments.spendable_water(player)
        actions = capital.possible_actions(table, rules, player, task.subject, worker, water, n.NO_WORKER)
        m.offer_few(moves, m.ACTION, actions)
    elif kind == t.CHOOSE_RECRUIT:
        m.offer_few(moves, m.ENLIST, recruit.recruitable(table, rules, player, task.worker))
    elif kind == t.CHOOSE_BONUS:
        m.offer_few(moves, m.BONUS, recruit.ORDINARY_WORKERS)
    elif kind == t.CHOOSE_DIE:
        research.list_dice(table, rules, player, moves)
    elif kind == t.CHOOSE_REROLL:
        research.list_rerolls(table, moves)
    elif kind == t.CHOOSE_ICON:
        m.offer_each(moves, m.TAKE, research.shown(table))
    elif kind == t.CHOOSE_RESOURCE:
        m.offer_few(moves, m.DIG, workers.types_in(table.mine_pool))
    elif kind == t.CHOOSE_COPY:
        items.list_copies(table, rules, player, task.worker, moves)
    elif kind == t.CHOOSE_HIRE:
        m.offer_few(moves, m.HIRE, workers.types_in(rules.recruit_cards[table.recruit_card].counts))
    elif kind == t.CHOOSE_ANOMALY_TILE:
        anomaly_tiles.list_tiles(table, moves)
        paradoxes.list_sacrifices(player, moves)
    elif kind == t.CHOOSE_SLOT:
        m.offer_each(moves, m.COVER, anomaly_tiles.coverable_slots(table, rules, player))
    elif kind == t.CHOOSE_SLEEPER:
        m.offer_few(moves, m.LEAVE, task.subject)
    m.offer_if(moves, task.optional & (moves.count > 0), m.SKIP)


@kernel
def apply(game: Game, rules: Rules, move: int) -> None:
    table = game.table
    task = table.task
    player = table.players[task.seat]
    kind, subject, detail = m.kind_of(move), m.subject_of(move), m.detail_of(move)
    if kind == m.PASS:
        player.passed = True
    elif kind == m.PLACE:
        turns.place_worker(table, rules, player, subject, detail)
    elif kind == m.USE:
        if task.kind == t.CHOOSE_TRIGGER:
            triggers.accept(table, rules, player, task.subject)
        else:
            turns.use_without_worker(table, rules, player, subject, detail)
    elif kind == m.SKIP:
        if task.kind == t.CHOOSE_TRIGGER:
            triggers.decline(table, player, rules.triggers[task.subject])
    elif kind == m.FORCE:
        workers.force_workers(table, rules, player)
    elif kind == m.FREE_SUPPLY:
        workers.supply(table, rules, player)
    elif kind == m.KEEP:
        set_up.keep_card(game, subject)
    elif kind == m.BUY:
        power_up.buy_cores(rules, player, subject)
    elif kind == m.SELL:
        power_up.buy_cores(rules, player, -subject)
    elif kind == m.POWER:
        power_up.power_up(table, rules, player, subject)
    elif kind == m.WARP:
        time_travel.choose_warp(game, player, subject)
    elif kind == m.OPTION:
        items.take_option(table, rules, player, task.subject, subject, task.worker, 1)
    elif kind == m.TIMES:
        option = rules.items[task.subject].first_option
        items.take_option(table, rules, player, task.subject, option, task.worker, subject)
    elif kind == m.FOCUS:
        time_travel.shift_focus(table, player, subject)
    elif kind == m.REPAY:
        time_travel.travel(table, rules, player, subject)
    elif kind == m.RETURN:
        time_travel.take_back(player, subject)
    elif kind == m.GAIN:
        player.assets[subject] += 1
    elif kind == m.PAY:
        player.assets[subject] -= 1
    elif kind == m.DISCOUNT:
        table.bill[subject] -= 1
    elif kind == m.LOSE_ACTIVE:
        player.active[subject] -= 1
    elif kind == m.LOSE_TIRED:
        player.tired[subject] -= 1
    elif kind == m.REMOVE:
        player.paradoxes -= 1
    elif kind == m.BUILD:
        construct.begin_build(table, rules, player, subject)
    elif kind == m.SPOT:
        if task.kind == t.CHOOSE_ANOMALY_SPOT:
            paradoxes.choose_anomaly_spot(table, rules, player, subject)
        else:
            construct.finish_superproject(table, rules, player, subject)
    elif kind == m.GIVE_UP:
        paradoxes.give_up_building(game, rules, player, detail)
    elif kind == m.ACTION:
        capital.take_action(table, rules, player, subject, task.worker, n.NO_TILE)
    elif kind == m.ENLIST:
        recruit.recruit(table, rules, player, subject)
    elif kind == m.BONUS:
        effects.receive(table, rules, player, rules.recruit_bonuses[subject])
    elif kind == m.SET_SHAPE:
        research.roll_icon(game, rules, player, subject)
    elif kind == m.SET_ICON:
        research.roll_shape(game, rules, player, subject)
    elif kind == m.SET_BOTH:
        research.set_both_dice(table, rules, player, subject)
    elif kind == m.REROLL_SHAPE:
        research.roll_shape(game, rules, player, table.icon_die)
    elif kind == m.REROLL_ICON:
        research.roll_icon(game, rules, player, table.shape_die)
    elif kind == m.TAKE:
        research.discover(table, player, subject)
    elif kind == m.SPEND:
        construct.spend_breakthrough(table, rules, player, subject)
    elif kind == m.DIG:
        table.mine_pool[subject] -= 1
        player.assets[subject] += 1
    elif kind == m.COPY:
        items.copy_item(table, rules, player, subject)
    elif kind == m.HIRE:
        player.active[subject] += 1
    elif kind == m.SUFFER:
        anomaly_tiles.take_tile(game, rules, player, subject)
    elif kind == m.SWAP:
        table.bill[subject] -= 1
        table.bill[n.WATER] += 1
    elif kind == m.COVER:
        player.covered_slot = subject
    elif kind == m.LEAVE:
        player.active[subject] -= 1
        player.tired[subject] += 1


@kernel
def carry_on(table: Table, move: int) -> None:
    """Schedule what comes after a move: a turn, or the same decision again.

    This is done before the move is applied, so that it lies under all the tasks that the move schedules.
    """
    task, kind = table.task, m.kind_of(move)
    player = table.players[task.seat]
    if task.kind == t.TURN:
        then(table, t.NEXT_TURN if has(ENDING_A_TURN, kind) else t.TURN, player)
    elif task.count > 1:
        count = (task.count - 1) * (kind != m.SKIP)
        then(table, task.kind, player, task.subject, count, task.worker, task.tile, task.optional)


@kernel_apart
def perform(game: Game, rules: Rules) -> None:
    """Do a task that needs no decision, but for NEXT_TURN."""
    table = game.table
    task = table.task
    kind, player = task.kind, table.players[task.seat]
    if kind == t.RECEIVE:
        effects.receive(table, rules, player, task.subject, task.count, task.worker, task.optional)
    elif kind == t.EFFECT:
        effects.take_effect(game, rules, player)
    elif kind == t.PAY_BILL:
        construct.pay_bill(table, rules, player, task.subject)
    elif kind == t.FILL_SLOTS:
        power_up.fill_slots(table, rules, player, task.subject)
    elif kind == t.SET_UP:
        set_up.set_up(game, rules)
    elif kind == t.DRAFT:
        set_up.draft(game, rules)
    elif kind == t.PREPARATION:
        set_up.preparation(game, rules)
    elif kind == t.PARADOX_PHASE:
        paradoxes.paradox_phase(game, rules)
    elif kind == t.POWER_UP_PHASE:
        power_up.power_up_phase(table, rules)
    elif kind == t.WARP_PHASE:
        time_travel.warp_phase(game, rules)
    elif kind == t.ACTION_ROUNDS:
        turns.begin_turn(table, rules, player)
    elif kind == t.CLEAN_UP:
        clean_up.clean_up(table)
    elif kind == t.TRIGGERS or kind == t.MORE_TRIGGERS:
        triggers.answer_event(table, rules, player)
    elif kind == t.TRIGGERED:
        triggers.carry_out(table, rules, player, rules.triggers[task.subject], 1)
    elif kind == t.RETRIEVE:
        clean_up.retrieve(table, rules)
    elif kind == t.IMPACT:
        clean_up.impact(game, rules)
    elif kind == t.PAY_OFF:
        scoring.pay_off_warps(table, rules)
    elif kind == t.FINAL_SCORING:
        scoring.final_scoring(table, rules)
    elif kind == t.FINISH_BUILDING:
        construct.finish_building(game, rules, player, task.subject)
    elif kind == t.GIFT:
        gifts.give_item(table, rules, player)
    elif kind == t.OFFER_ANOMALY:
        anomaly_tiles.offer_anomaly(game, rules, player)
    elif kind == t.BOT_WARP:
        chronobot.warp(game, rules, player)
    elif kind == t.BOT_TURN:
        chronobot.take_turn(game, rules, player)


@kernel
def stack_new_tasks(table: Table, first: int) -> None:
    """Reverse the tasks just scheduled, so that the earliest is on top. `table.task` is used for the swap."""
    last = table.depth - 1
    while first < last:
        assign(table.task, table.stack[first])
        assign(table.stack[first], table.stack[last])
        assign(table.stack[last], table.task)
        first += 1
        last -= 1


@kernel_apart
def make_move(game: Game, rules: Rules, move: int) -> None:
    carry_on(game.table, move)
    depth = game.table.depth
    apply(game, rules, move)
    stack_new_tasks(game.table, depth)


@kernel
def play_on(game: Game, rules: Rules, moves: Moves, move: int, single_step: int) -> int:
    """Play a move (or NONE) and go on to the next decision with a choice, whose moves are left in `moves`.

    With `single_step`, stop after each move or task, and also at a decision with only one move.
    """
    table = game.table
    if move != n.NONE:
        make_move(game, rules, move)
        if single_step:
            return PAUSED
    for _ in range(MAX_STEPS):
        depth = table.depth - 1
        if depth < 0:
            return OVER if table.over else STUCK
        table.depth = depth
        assign(table.task, table.stack[depth])
        if table.task.kind == t.NEXT_TURN:  # the commonest step, which schedules only one task
            turns.next_turn(table, rules, table.task.seat)
        elif table.task.kind < t.FIRST_DECISION:
            perform(game, rules)
            stack_new_tasks(table, depth)
        else:
            legal_moves(table, rules, moves)
            if moves.count > 1 or (single_step and moves.count):
                table.decisions += moves.count > 1
                return DECISION
            if moves.count == 0:
                continue
            make_move(game, rules, moves.moves[0])
        if single_step:
            return PAUSED
    return STUCK


@entry
def advance(game: Game, rules: Rules, moves: Moves, move: int, single_step: int) -> int:
    """`play_on`, for Python and for a strategy's playouts."""
    return play_on(game, rules, moves, move, single_step)

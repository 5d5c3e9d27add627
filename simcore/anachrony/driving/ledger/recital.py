"""The compiled loop that plays stored choices a step at a time, and finds the source of each step.

A step that opens something, such as a placement or a trigger, has its own source. Any other has that of the
step that scheduled it, which is kept on a stack beside the game's tasks.
"""

import ctypes

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks as t
from simcore.anachrony.driving.game_loop import GameLoop, seat_players
from simcore.anachrony.driving.ledger import sources as s
from simcore.anachrony.driving.ledger.booking import Books, book, book_score, book_start, card_with, settle
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION, MAX_STEPS, OVER, PAUSED
from simcore.anachrony.play.workers import board_of, supply_cost
from simcore.anachrony.state import MAX_TASKS, Game, Moves, Player, Table, Task
from simcore.jit import call, entry, kernel
from simcore.jit.lanes import PLACES, block
from simcore.jit.primitives import assign, clear, has, record_at, set_of, size
from simcore.jit.record import BLOCK, Count, Record, Row, Short, Wide, row

_GUESSES = 3
ACTIONS = set_of(m.PLACE, m.USE, m.FORCE, m.FREE_SUPPLY)
FOR_EVERYONE = set_of(t.SET_UP, t.WARP_PHASE, t.PAY_OFF, t.PARADOX_PHASE)
IDLE = set_of(t.NEXT_TURN, t.ACTION_ROUNDS, t.CLEAN_UP, t.PREPARATION, t.POWER_UP_PHASE)


class Choice(Record):
    smaller: Count  # as in `ChoiceBlock`


class Script(Record):
    """One game to recite."""

    number: Wide
    start: Wide  # the addresses of its first `Choice`, and of the one after its last
    end: Wide


SCRIPT_SIZE = ctypes.sizeof(Script)


class Recital(Record):
    advance: Wide  # the address of the kernel, which is so not compiled a second time
    scripts: Wide  # the address of the first `Script`
    counts_more: bool  # whether to book ACTION and CARD too
    task: Task  # the one in hand
    origins: Row[Short] = row(MAX_TASKS)  # the source of each task on the stack
    books: Books


@kernel
def smaller_moves(moves: Moves, move: int) -> int:
    found = 0
    for start in range(0, moves.count, BLOCK):
        found += size((block(moves.moves, start) < move) & (moves.count - start > PLACES))
    return found


@kernel
def stored_move(moves: Moves, smaller: int) -> int:
    """The legal move that has so many smaller ones, or NONE.

    Moves are listed nearly in order, so a wrong guess tells about how far away the right one is.
    """
    if smaller >= moves.count:
        return n.NONE
    guess = smaller
    for _ in range(_GUESSES):
        found = smaller_moves(moves, moves.moves[guess])
        if found == smaller:
            return moves.moves[guess]
        guess = min(max(guess + smaller - found, 0), moves.count - 1)
    for place in range(moves.count):
        if smaller_moves(moves, moves.moves[place]) == smaller:
            return moves.moves[place]
    return n.NONE


@kernel
def source_of_space(player: Player, space: int) -> int:
    if space < n.COUNCIL_LEFT:
        return s.CONSTRUCT + space // n.HEXES
    if space < n.PURIFY:
        return s.COUNCIL
    if space == n.PURIFY:
        return s.PURIFY
    if space == n.TRADE:
        return n.TRADE_ITEM
    if space == n.EVACUATE:
        return s.CONDITION + player.condition
    if space == n.SUPPLY:
        return s.SUPPLY
    return player.spots[space - n.FIRST_SPOT] if space < n.FIRST_ANOMALY else n.SEAL_ITEM


@kernel
def source_of_move(rules: Rules, player: Player, move: int, origin: int) -> int:
    kind, subject = m.kind_of(move), m.subject_of(move)
    if kind == m.PLACE:
        return source_of_space(player, subject)
    if kind == m.USE:
        return subject
    if kind == m.FORCE:
        return s.FORCE_WORKERS
    if kind == m.FREE_SUPPLY:
        return s.SUPPLY
    if kind == m.POWER:
        return s.POWER_UP
    if kind == m.BUY or kind == m.SELL:
        return card_with(rules, player, n.CORE_EXCHANGE)
    if kind == m.BUILD:
        return s.CONSTRUCT
    return s.CONSTRUCT + subject if kind == m.ACTION and origin == s.COUNCIL else origin


@kernel
def source_of_task(table: Table, rules: Rules, task: Task, origin: int) -> int:
    """Call this after the task is done."""
    if task.kind == t.TRIGGERS or task.kind == t.MORE_TRIGGERS:
        trigger = rules.triggers[table.fired]
        if table.fired and trigger.item == n.NONE:
            return card_with(rules, table.players[task.seat], trigger.ability)
        return trigger.item
    if task.kind == t.SET_UP:
        return s.START
    if task.kind == t.PARADOX_PHASE:
        return s.PARADOX_PHASE
    if task.kind == t.WARP_PHASE:
        return s.WARP
    if task.kind == t.PAY_OFF:
        return s.PAY_OFF
    return s.CHRONOBOT if task.kind == t.BOT_TURN else origin


@kernel
def book_abilities(books: Books, table: Table, rules: Rules, player: Player, move: int) -> None:
    """Before a move: what passive abilities save or cost in it. Its own source is then charged as usual."""
    kind, subject, abilities = m.kind_of(move), m.subject_of(move), player.abilities
    if kind == m.FREE_SUPPLY or (kind == m.PLACE and subject == n.SUPPLY):
        saved = board_of(rules, player).supply_water[player.morale] - supply_cost(rules, player)
        book(books, player, card_with(rules, player, n.SUPPLY_HALVINGS), n.WATER, saved)
    elif kind == m.DISCOUNT and subject != n.ANY and table.task.count <= abilities[n.CONSTRUCT_DISCOUNT]:
        book(books, player, card_with(rules, player, n.CONSTRUCT_DISCOUNT), subject, 1)
    elif kind == m.SET_BOTH and not rules.tiles[table.task.tile].second_die:
        book(books, player, card_with(rules, player, n.SECOND_DIE), n.WATER, -rules.second_die_water)
    elif kind == m.PLACE and subject < n.SUPPLY and m.detail_of(move) == n.GENIUS:
        fee = abilities[n.GENIUS_EXOSUIT_VP]
        book(books, player, card_with(rules, player, n.GENIUS_EXOSUIT_VP), n.VP, -fee)


@kernel
def finish_step(recital: Recital, table: Table, rules: Rules, depth: int, source: int, saving: int) -> None:
    """Book the step's changes, and hand its source on to the tasks that it put on the stack from `depth`."""
    task, books = recital.task, recital.books
    player, heir = table.players[task.seat], source
    if player.water_saving < saving:
        book(books, player, card_with(rules, player, n.WATER_SAVING), n.WATER, saving - player.water_saving)
    if task.kind == t.FINISH_BUILDING or task.kind == t.CHOOSE_SUPERPROJECT_SPOT:
        source, heir = s.CAPITAL_TILE + task.tile, task.subject  # the tile's VP, and then "when built"
        book(books, player, heir, s.CARD, int(recital.counts_more))
    settle(books, player, source)
    for place in range(depth, table.depth):
        recital.origins[place] = heir


@kernel
def recite_move(recital: Recital, game: Game, rules: Rules, moves: Moves, move: int) -> None:
    table, books = game.table, recital.books
    assign(recital.task, table.task)
    player, depth, kind, subject = (
        table.players[table.task.seat],
        table.depth,
        m.kind_of(move),
        m.subject_of(move),
    )
    origin, saving = recital.origins[depth], player.water_saving
    source = source_of_move(rules, player, move, origin)
    if recital.counts_more:
        book(books, player, source, s.ACTION, int(has(ACTIONS, kind)))
        book(books, player, subject, s.CARD, int(kind == m.SUFFER))
    book_abilities(books, table, rules, player, move)
    call(recital.advance, game, rules, moves, move, 1)
    finish_step(recital, table, rules, depth, source, saving)
    if recital.task.count > 1 and kind != m.SKIP:  # the same decision comes again
        recital.origins[depth] = origin
    if kind == m.PLACE and subject < n.CAPITAL_SPACES:
        for place in range(depth, table.depth):
            if table.stack[place].kind == t.RECEIVE:
                recital.origins[place] = s.CAPITAL_TILE + table.tiles[subject]


@kernel
def finish_task(recital: Recital, game: Game, rules: Rules, depth: int, saving: int) -> None:
    table, task, books = game.table, recital.task, recital.books
    source = source_of_task(table, rules, task, recital.origins[depth])
    if task.kind == t.SET_UP:
        for seat in range(int(table.solo), table.player_count):
            book_start(books, game, rules, table.players[seat])
    if has(FOR_EVERYONE, task.kind):
        for seat in range(table.player_count):
            settle(books, table.players[seat], source)
    if not has(IDLE, task.kind):
        finish_step(recital, table, rules, depth, source, saving)
    if books.era != table.era:
        books.era, books.era_start = table.era, books.count


@kernel
def recite_game(recital: Recital, loop: GameLoop, rules: Rules, script: Script) -> bool:
    """Whether the choices are legal, and end with the game."""
    game, table, moves, books = loop.game, loop.game.table, loop.moves, recital.books
    seat_players(loop, rules, script.number)
    clear(books.held)
    books.era, books.era_start = 0, books.count
    place, steps = script.start, 0
    while steps < MAX_STEPS:
        depth = max(table.depth - 1, 0)
        while depth and table.stack[depth].kind >= t.FIRST_DECISION:
            depth -= 1  # to the task that is done if none of the decisions above it has a move
        assign(recital.task, table.stack[depth])
        saving = table.players[recital.task.seat].water_saving
        status = call(recital.advance, game, rules, moves, n.NONE, 1)
        steps += 1
        if status == PAUSED:
            finish_task(recital, game, rules, depth, saving)
        elif status == DECISION:
            move = moves.moves[0]
            if moves.count > 1:
                if place == script.end:
                    return False
                move = stored_move(moves, record_at(place, Choice).smaller)
                place, steps = place + 1, 0
            if move == n.NONE:
                return False
            recite_move(recital, game, rules, moves, move)
        else:
            for seat in range(table.player_count):
                book_score(books, table, rules, table.players[seat])
            return status == OVER and place == script.end
    return False


@entry
def recite_games(recital: Recital, loop: GameLoop, rules: Rules, count: int) -> int:
    """Returns how many games were recited before the first whose choices do not fit it."""
    clear(recital.books.latest)
    recital.books.count = 0
    for game in range(count):
        recital.books.game = game
        if not recite_game(recital, loop, rules, record_at(recital.scripts + game * SCRIPT_SIZE, Script)):
            return game
    return count

"""The compiled loop over a family's games: play the match's own, the trunk, and each arm from where it parts.

docs/contributing/architecture.md describes the method.
"""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.family import SUBJECT
from simcore.anachrony.driving.game_loop import (
    DONE,
    ILLEGAL_MOVE,
    MAX_DECISIONS,
    STOPPED,
    UNFINISHED,
    WAITING,
    Batch,
    GameLoop,
    record_game,
    seat_players,
)
from simcore.anachrony.driving.results import Ending
from simcore.anachrony.driving.strategy_state import StrategyState, copy_state, same_state
from simcore.anachrony.driving.tree import FORBIDDEN, GIVEN, Arm, Arms, Shadow, Tree
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION, MAX_STEPS, OVER, PAUSED, legal_moves, play_on
from simcore.anachrony.play.gifts import is_on_offer
from simcore.anachrony.play.scoring import win_share
from simcore.anachrony.play.spots import deck_of, is_anomaly_tile, is_building
from simcore.anachrony.state import Game, Moves, Table, Task
from simcore.jit import call, entry, kernel
from simcore.jit.lanes import lanes
from simcore.jit.primitives import assign, bit, has, overlay, record_at
from simcore.jit.record import Record, Row, Wide, row

NEVER = n.MAX_ERAS + 1  # as the Era at which to wait

ENDING_SIZE, TASK_SIZE = ctypes.sizeof(Ending), ctypes.sizeof(Task)
STACK, SECRETS, LOG = (getattr(*at).offset for at in ((Table, "stack"), (Game, "secrets"), (Game, "logged")))


class Words(Record):
    words: Row[Wide] = row(ctypes.sizeof(Game) // 8)


@kernel
def add(arms: Arms, number: int) -> None:
    arms.numbers[arms.count] = number
    arms.count += 1


@kernel
def take(arms: Arms, place: int) -> int:
    number = arms.numbers[place]
    arms.count -= 1
    arms.numbers[place] = arms.numbers[arms.count]
    return number


# ---- One game


@kernel
def same_bytes(one: Words, other: Words, start: int, stop: int) -> bool:
    for word in range(start // 8, (stop + 7) // 8):
        if one.words[word] != other.words[word]:
            return False
    return True


@kernel
def same_game(game: Game, other: Game) -> bool:
    """Finished tasks and the log of chance do not count."""
    ours, theirs, top = overlay(game, Words), overlay(other, Words), STACK + game.table.depth * TASK_SIZE
    return same_bytes(ours, theirs, 0, top) and same_bytes(ours, theirs, SECRETS, LOG)


@kernel
def put_back(table: Table, moves: Moves) -> None:
    """Return the decision at hand to the stack."""
    table.depth += 1
    table.decisions -= moves.count > 1


@kernel
def is_fresh(table: Table, moves: Moves) -> bool:
    """See `StrategyState.forgetful`."""
    return (moves.count > 1) & has(tasks.MAIN_DECISIONS, table.task.kind)


@kernel
def decide(table: Table, rules: Rules, moves: Moves, strategy: StrategyState) -> int:
    """The strategy's move, or NONE for an illegal one."""
    choice = call(strategy.choose, table, rules, moves, strategy)
    return moves.moves[choice] if 0 <= choice < moves.count else n.NONE


@kernel
def play_alone(loop: GameLoop, rules: Rules, move: int, era: int) -> int:
    """Play to the end; or until WAITING, before the first fresh decision of an Era."""
    table, moves = loop.game.table, loop.moves
    while play_on(loop.game, rules, moves, move, 0) == DECISION and table.decisions < MAX_DECISIONS:
        if table.era >= era and is_fresh(table, moves):
            put_back(table, moves)
            return WAITING
        move = decide(table, rules, moves, loop.strategies[loop.entrants[table.task.seat]])
        if move == n.NONE:
            return ILLEGAL_MOVE
    return DONE if table.over else UNFINISHED


@kernel
def set_out(loop: GameLoop, game: Game, trunk: GameLoop) -> None:
    """Give a loop this game, and the players as they are in the trunk."""
    assign(loop.game, game)
    loop.number = trunk.number
    for seat in range(trunk.player_count):
        entrant = loop.entrants[seat] = trunk.entrants[seat]
        copy_state(loop.strategies[entrant], trunk.strategies[entrant], seat)


@kernel
def record_ending(tree: Tree, number: int, loop: GameLoop) -> None:
    ending, table = record_at(tree.endings + tree.ending_count * ENDING_SIZE, Ending), loop.game.table
    ending.game, ending.branch = loop.number, number
    ending.win, ending.score = win_share(table, table.players[tree.seat]), table.players[tree.seat].score
    tree.ending_count += 1


@kernel
def play_twig(rules: Rules, tree: Tree, number: int, move: int, era: int) -> bool:
    """Play an arm on its own, and tell whether it waits in that Era."""
    status = play_alone(tree.twig, rules, move, era)
    if status == DONE:
        record_ending(tree, number, tree.twig)
    elif status != WAITING:
        tree.status = status
    return status == WAITING


@kernel
def card_of(table: Table, arm: Arm) -> int:
    """NONE while the Superproject of its place is face down."""
    return table.timeline[arm.place] if arm.item == n.NONE else arm.item


# ---- Gifts


@kernel
def part_for_gifts(trunk: GameLoop, rules: Rules, tree: Tree, start: Game, deciding: bool) -> None:
    """Play each arm whose gift is due, from a `start` since which nobody has decided anything.

    Before the Action rounds, a gift still to come is a task on the stack. Whoever is `deciding` can see that.
    """
    table = trunk.game.table
    powering = table.stack[0].kind == tasks.POWER_UP_PHASE
    for place in range(tree.gifts.count - 1, -1, -1):
        arm = tree.arms[tree.gifts.numbers[place]]
        item = card_of(table, arm)
        due = arm.place == table.era if is_anomaly_tile(item) else not powering and is_on_offer(table, item)
        if item != n.NONE and (due or deciding):
            set_out(tree.twig, start, trunk)
            handicap = tree.twig.game.table.players[tree.seat].handicap
            handicap.gift, handicap.gift_place = item + 1, arm.place
            play_twig(rules, tree, take(tree.gifts, place), n.NONE, NEVER)


@kernel
def watch_phases(trunk: GameLoop, rules: Rules, tree: Tree) -> None:
    """Call this before each step. It may begin the next phase, since a decision with no move takes none."""
    table = trunk.game.table
    if table.depth == 1 or (table.depth > 1 and table.stack[1].kind >= tasks.FIRST_DECISION):
        phase = table.stack[0].kind
        if phase == tasks.POWER_UP_PHASE:
            part_for_gifts(trunk, rules, tree, trunk.game, False)
        elif phase == tasks.WARP_PHASE:
            assign(tree.before_warp, trunk.game)
        elif phase == tasks.ACTION_ROUNDS:
            part_for_gifts(trunk, rules, tree, tree.before_warp, False)


# ---- Forbidden cards


@kernel
def is_in_sight(table: Table, item: int) -> bool:
    """Neither the rules nor a strategy ask whether any other card is forbidden."""
    if is_building(item):
        return is_on_offer(table, item)
    return (item != n.NONE) & ((lanes(table.superprojects) == item) != 0)


@kernel
def set_forbidden(table: Table, tree: Tree, arm: Arm, forbidden: bool) -> None:
    """Forbid the arm's card to the subject, or leave them only what their strategy forbids."""
    item = card_of(table, arm)
    usual = tree.twig.handicaps[SUBJECT].forbidden[deck_of(item)]
    table.players[tree.seat].handicap.forbidden[deck_of(item)] = usual | bit(item % n.DECK_SIZE) * forbidden


@kernel
def cast_shadows(trunk: GameLoop, tree: Tree, arms: Arms) -> None:
    """Before the subject decides: begin the shadows of the cards in sight, and end those that are no use."""
    table, strategy = trunk.game.table, trunk.strategies[SUBJECT]
    fresh = is_fresh(table, trunk.moves)
    forgetting = fresh & strategy.forgetful & (table.task.kind != tasks.CHOOSE_WARP)
    comparing = fresh & (table.task.kind != tasks.TURN)
    for place in range(arms.count):
        arm = tree.arms[arms.numbers[place]]
        shadow = record_at(arm.shadow, Shadow).strategy
        if is_in_sight(table, card_of(table, arm)):
            if not arm.shadowed:
                copy_state(shadow, strategy, tree.seat)
            arm.shadowed = True
        elif arm.shadowed and (forgetting or (comparing and same_state(shadow, strategy, tree.seat))):
            arm.shadowed = False


@kernel
def shadow_move(trunk: GameLoop, rules: Rules, tree: Tree, arm: Arm) -> int:
    """The subject's move in an arm; or NONE, if the decision is not the same there, for lack of moves."""
    table, moves = trunk.game.table, trunk.moves
    item = card_of(table, arm)
    set_forbidden(table, tree, arm, True)
    if is_on_offer(table, item) or table.superprojects[table.players[tree.seat].focus] == item:
        moves = tree.moves  # no other card could be built now
        legal_moves(table, rules, moves)
    if moves.count > 1:
        move = decide(table, rules, moves, record_at(arm.shadow, Shadow).strategy)
        if move == n.NONE:
            tree.status = ILLEGAL_MOVE
    else:
        move = moves.moves[0] if moves.count == trunk.moves.count else n.NONE
    set_forbidden(table, tree, arm, False)
    return move


@kernel
def part_for_forbids(trunk: GameLoop, rules: Rules, tree: Tree, arms: Arms, move: int, era: int) -> None:
    """Play each arm in which the subject would not make the trunk's `move`, and park it in that Era."""
    twig = tree.twig
    for place in range(arms.count - 1, -1, -1):
        number = arms.numbers[place]
        arm = tree.arms[number]
        own = shadow_move(trunk, rules, tree, arm) if arm.shadowed else move
        if own == move:
            continue
        shadow = record_at(arm.shadow, Shadow)
        set_out(twig, trunk.game, trunk)
        copy_state(twig.strategies[SUBJECT], shadow.strategy, tree.seat)
        set_forbidden(twig.game.table, tree, arm, True)
        if own == n.NONE:
            put_back(twig.game.table, trunk.moves)
        if play_twig(rules, tree, take(arms, place), own, era):
            set_forbidden(twig.game.table, tree, arm, False)
            assign(shadow.game, twig.game)
            arm.shadowed = False
            add(tree.parked, number)


# ---- Trunks


@kernel
def play_trunk(trunk: GameLoop, rules: Rules, tree: Tree, forbids: Arms, main: bool) -> int:
    """As `play_alone`, with arms that follow. Only the `main` one has gifts, and waits for parked arms.

    It goes a step at a time, since an arm may part where the trunk has no choice.
    """
    table, moves, move, steps = trunk.game.table, trunk.moves, n.NONE, 0
    era = max(table.era, 1) + 1 if main and tree.forgetful else NEVER
    while steps < MAX_STEPS and table.decisions < MAX_DECISIONS:
        if main and move == n.NONE:
            watch_phases(trunk, rules, tree)
        status = play_on(trunk.game, rules, moves, move, 1)
        move, steps = n.NONE, steps + 1
        if status == PAUSED:
            continue
        if status != DECISION:
            return DONE if status == OVER else UNFINISHED
        if table.era >= era and is_fresh(table, moves):
            put_back(table, moves)
            return WAITING
        if main and moves.count > 1 and table.stack[0].kind == tasks.ACTION_ROUNDS:
            part_for_gifts(trunk, rules, tree, tree.before_warp, True)
        entrant, move = trunk.entrants[table.task.seat], moves.moves[0]
        if entrant == SUBJECT:
            cast_shadows(trunk, tree, forbids)
        if moves.count > 1:
            move, steps = decide(table, rules, moves, trunk.strategies[entrant]), 0
            if move == n.NONE:
                return ILLEGAL_MOVE
        if entrant == SUBJECT:
            part_for_forbids(trunk, rules, tree, forbids, move, era)
            if not (main or forbids.count):
                return DONE
    return UNFINISHED


@kernel
def parked_game(tree: Tree, place: int) -> Game:
    return record_at(tree.arms[tree.parked.numbers[place]].shadow, Shadow).game


@kernel
def gather(tree: Tree, game: Game, arms: Arms) -> None:
    """Take the parked arms that have come to this game."""
    for place in range(tree.parked.count - 1, -1, -1):
        if same_game(parked_game(tree, place), game):
            add(arms, take(tree.parked, place))


@kernel
def play_parked(trunk: GameLoop, rules: Rules, tree: Tree) -> None:
    """The players have forgotten how they got here, so arms with the same game can go on together."""
    followers = tree.followers
    for place in range(tree.parked.count):
        parked_game(tree, place).table.decisions = trunk.game.table.decisions  # to suit the trunk's players
    gather(tree, trunk.game, tree.forbids)
    while tree.parked.count:
        game, followers.count = parked_game(tree, 0), 0
        gather(tree, game, followers)
        if followers.count == 1:
            set_out(tree.twig, game, trunk)
            set_forbidden(tree.twig.game.table, tree, tree.arms[followers.numbers[0]], True)
            play_twig(rules, tree, followers.numbers[0], n.NONE, NEVER)
            continue
        set_out(tree.bough, game, trunk)
        status = play_trunk(tree.bough, rules, tree, followers, False)
        tree.status = max(tree.status, status)
        for place in range(followers.count * (status == DONE)):
            record_ending(tree, followers.numbers[place], tree.bough)


@kernel
def begin_arms(trunk: GameLoop, rules: Rules, tree: Tree) -> None:
    for seat in range(trunk.player_count):
        if trunk.entrants[seat] == SUBJECT:
            tree.seat = seat
    tree.forbids.count = tree.gifts.count = tree.parked.count = 0
    for number in range(tree.arm_count):
        arm = tree.arms[number]
        arm.shadowed = False
        if trunk.number >= arm.end:
            continue
        if arm.kind == FORBIDDEN:
            add(tree.forbids, number)
        elif arm.kind == GIVEN:
            add(tree.gifts, number)
        else:
            set_out(tree.twig, trunk.game, trunk)
            assign(tree.twig.game.table.players[tree.seat].handicap, arm.handicap)
            play_twig(rules, tree, number, n.NONE, NEVER)


@entry
def play_family(trunk: GameLoop, rules: Rules, batch: Batch, tree: Tree) -> int:
    """Play a batch, as `play_games` does. An arm that ends as the trunk does may have no `Ending`."""
    tree.status, tree.ending_count = DONE, 0
    while batch.played < batch.count:
        if trunk.stop:
            return STOPPED
        seat_players(trunk, rules, batch.first + batch.played)
        begin_arms(trunk, rules, tree)
        while True:
            status = play_trunk(trunk, rules, tree, tree.forbids, True)
            play_parked(trunk, rules, tree)
            if status != WAITING:
                break
        if status != DONE or tree.status != DONE:
            return max(status, tree.status)
        record_game(trunk, rules, batch)
    return DONE

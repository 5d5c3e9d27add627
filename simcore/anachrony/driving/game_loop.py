"""The compiled loop over games: seat the players, play, record."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.results import (
    BLOCK_CHOICES,
    BuildResult,
    ChoiceBlock,
    GameResult,
    PlayerResult,
)
from simcore.anachrony.driving.strategy_state import StrategyState, give_chance
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION, OVER, play_on
from simcore.anachrony.play.evacuation import evacuation_points, evacuation_score
from simcore.anachrony.play.scoring import win_share
from simcore.anachrony.play.set_up import reveal_superproject
from simcore.anachrony.play.workers import owned
from simcore.anachrony.state import SEATING, STRATEGY, Game, Handicap, Moves, Player, Table
from simcore.jit import call, entry, kernel, kernel_apart
from simcore.jit.lanes import PLACES, block
from simcore.jit.primitives import assign, clear, each, lowest, size
from simcore.jit.record import BLOCK, Record, Row, Wide, row
from simcore.runtime.chance import derive, game_key, one_of

BATCH_GAMES = 1024
MAX_DECISIONS = 100_000
CHOICE_BLOCKS = 2048  # in a batch, beside the room for one more game of the greatest length

# What `play_games` stopped for.
DONE, WAITING, FULL, STOPPED, ILLEGAL_MOVE, UNFINISHED = range(6)


class GameLoop(Record):
    """A match as the kernel sees it, and the game that is on the table."""

    seed: Wide
    player_count: int
    paths: int  # bit sets of the Paths, Leaders and conditions that are in every game
    leaders: int
    conditions: int
    # A match's `places`, as bit sets that are empty without them.
    seated: int  # the entrants who keep one seat
    sitters: Row[int] = row(n.MAX_PLAYERS)  # by seat, the one of them who has it
    taken_paths: int  # the Paths that one entrant keeps
    own_paths: Row[int] = row(n.MAX_PLAYERS)  # by entrant, which of them
    stop: bool
    keeps_moves: bool
    number: Wide
    entrants: Row[int] = row(n.MAX_PLAYERS)  # by seat
    moves: Moves
    game: Game
    handicaps: Row[Handicap] = row(n.MAX_PLAYERS)  # by entrant, as are the strategies
    strategies: Row[StrategyState] = row(n.MAX_PLAYERS)


class Batch(Record):
    first: Wide
    count: int
    played: int
    build_count: int
    block_count: int
    games: Row[GameResult] = row(BATCH_GAMES)
    players: Row[PlayerResult] = row(BATCH_GAMES * n.MAX_PLAYERS)
    builds: Row[BuildResult] = row(BATCH_GAMES * n.MAX_PLAYERS * n.MAX_BUILDS)
    blocks: Row[ChoiceBlock] = row(CHOICE_BLOCKS + MAX_DECISIONS // BLOCK_CHOICES + 1)


@kernel
def seat_entrants(loop: GameLoop) -> None:
    """Go through every order of the entrants in turn, so that each has each seat and neighbour as often."""
    waiting, order = ((1 << loop.player_count) - 1) & ~loop.seated, loop.number
    for seat in range(loop.player_count):
        if loop.sitters[seat]:
            loop.entrants[seat] = lowest(loop.sitters[seat])
            continue
        later = waiting
        for _ in range(order % size(waiting)):
            later &= later - 1
        order //= size(waiting)
        loop.entrants[seat] = lowest(later)
        waiting &= ~(1 << lowest(later))
    if loop.handicaps[loop.entrants[n.HUMAN_SEAT]].chronobot:
        loop.entrants[0], loop.entrants[1] = loop.entrants[1], loop.entrants[0]
    loop.game.table.solo = loop.handicaps[loop.entrants[n.BOT_SEAT]].chronobot


@kernel
def deal_paths(loop: GameLoop, rules: Rules, key: int) -> None:
    paths, bots = loop.paths | loop.taken_paths, int(loop.game.table.solo)
    if bots:
        bot = loop.game.table.players[n.BOT_SEAT]
        bot.path = bot.leader = bot.condition = n.NONE
    while size(paths) < loop.player_count - bots:
        paths |= 1 << one_of(derive(derive(key, 0), size(paths)), 0b1111 & ~paths)
    for seat in range(bots, loop.player_count):
        player = loop.game.table.players[seat]
        own = loop.own_paths[loop.entrants[seat]]
        player.path = one_of(derive(derive(key, 1), seat), own if own else paths & ~loop.taken_paths)
        paths &= ~(1 << player.path)
        path = rules.paths[player.path]
        leaders = path.leaders & loop.leaders if path.leaders & loop.leaders else path.leaders
        player.leader = n.FIRST_LEADER + one_of(derive(derive(key, 2), player.path), leaders)
        fixed = path.conditions & loop.conditions
        player.condition = one_of(derive(derive(key, 3), player.path), fixed if fixed else path.conditions)


@kernel_apart
def seat_players(loop: GameLoop, rules: Rules, number: int) -> None:
    game = loop.game
    clear(game)
    loop.number = number
    game.secrets.key = game_key(loop.seed, number)
    game.table.player_count = loop.player_count
    seat_entrants(loop)
    deal_paths(loop, rules, derive(game.secrets.key, SEATING))
    for seat in range(loop.player_count):
        game.table.players[seat].seat = seat
        assign(game.table.players[seat].handicap, loop.handicaps[loop.entrants[seat]])
        strategy = loop.strategies[loop.entrants[seat]]
        give_chance(strategy, derive(derive(game.secrets.key, STRATEGY), seat))
        strategy.new_game = True
        clear(strategy.memory)
    tasks.next_phase(game.table, tasks.SET_UP)


@entry
def begin_game(loop: GameLoop, rules: Rules, number: int) -> int:
    """Seat the players for the game with this number. The first `advance` sets it up."""
    seat_players(loop, rules, number)
    return 0


@kernel
def record_player(table: Table, player: Player, result: PlayerResult) -> None:
    result.seat = player.seat + 1
    result.path, result.leader, result.condition = player.path, player.leader, player.condition
    result.score, result.rank, result.win = player.score, player.rank, win_share(table, player)
    assign(result.score_parts, player.score_parts)
    result.score_at_impact = player.score_at_impact
    result.evacuation_era, result.evacuation_slot = player.evacuation_era, player.evacuation_slot
    result.evacuation_uncapped = player.evacuation_uncapped
    result.condition_met_era, result.could_evacuate_era = player.condition_met_era, player.could_evacuate_era
    result.paradox_rolls = player.paradox_rolls
    result.anomalies_suffered, result.anomalies_sealed = player.anomalies_suffered, player.anomalies_sealed
    result.first_anomaly_era = player.first_anomaly_era
    result.warps_taken, result.warps_unpaid = 0, size(player.borrowed)
    for era in range(n.MAX_ERAS):
        result.warps_by_era[era] = player.warps_by_era[era + 1]
        result.warps_taken += player.warps_by_era[era + 1]
    result.time_travels, result.leader_uses = player.time_travel, player.leader_uses
    result.anomalies, result.morale = player.anomalies, player.morale
    for good in range(n.VP):
        result.goods[good] = player.assets[good]
    for worker in range(4):
        result.workers[worker] = owned(player, worker)
    assign(result.shapes, player.shapes)


@kernel
def missed_evacuation(table: Table, rules: Rules, player: Player) -> int:
    if player.evacuation_era or player.path == n.NONE or not table.impact:
        return 0
    return evacuation_score(table, rules, evacuation_points(rules, player))


@kernel_apart
def record_game(loop: GameLoop, rules: Rules, batch: Batch) -> None:
    table, result = loop.game.table, batch.games[batch.played]
    result.game, result.players = loop.number, table.player_count
    result.eras, result.decisions = table.era, table.decisions
    for era in range(table.era + 2, rules.eras + 1):
        reveal_superproject(loop.game, rules, era)
    for era in range(n.MAX_ERAS):
        result.timeline[era] = table.timeline[era + 1]
    for place in range(n.ENDGAME_COUNT):
        result.endgame[place] = table.endgame_order[place] if place < size(table.endgame) else n.NONE
    for deck in range(n.ROW_COUNT):
        result.offered[deck] = rules.decks[deck].cards & ~table.undrawn[deck]
    for seat in range(table.player_count):
        player, line = table.players[seat], batch.players[batch.played * table.player_count + seat]
        line.game, line.entrant = loop.number, loop.entrants[seat]
        record_player(table, player, line)
        line.evacuation_missed = missed_evacuation(table, rules, player)
        for place in range(player.build_count):
            build = batch.builds[batch.build_count]
            build.game, build.seat = loop.number, seat + 1
            build.era, build.item = player.built_eras[place], player.built_items[place]
            batch.build_count += 1
    batch.played += 1


@kernel
def begin_block(loop: GameLoop, batch: Batch) -> None:
    batch.blocks[batch.block_count].game = loop.number
    batch.blocks[batch.block_count].count = 0
    batch.block_count += 1


@kernel
def record_choice(loop: GameLoop, batch: Batch, move: int) -> None:
    """As `ChoiceBlock` describes it."""
    moves, smaller, start = loop.moves, 0, 0
    while start < moves.count:  # 64 moves at a time, so nearly always once, which the processor foresees
        for _ in each(4):
            smaller += size((block(moves.moves, start) < move) & (moves.count - start > PLACES))
            start += BLOCK
    if batch.blocks[batch.block_count - 1].count == BLOCK_CHOICES:
        begin_block(loop, batch)
    last = batch.blocks[batch.block_count - 1]
    last.choices[last.count] = smaller
    last.count += 1


@entry
def play_games(loop: GameLoop, rules: Rules, batch: Batch, move: int) -> int:
    """Play the rest of a batch.

    After WAITING, call again with the move of the strategy in plain Python. After FULL, take the blocks of
    choices away, and call again with NONE.
    """
    game, moves = loop.game, loop.moves
    while batch.played < batch.count:
        if move == n.NONE:
            if batch.block_count >= CHOICE_BLOCKS:
                return FULL
            seat_players(loop, rules, batch.first + batch.played)
            if loop.keeps_moves:
                begin_block(loop, batch)
        elif loop.keeps_moves:
            record_choice(loop, batch, move)
        status = play_on(game, rules, moves, move, 0)
        if status == OVER:
            record_game(loop, rules, batch)
            move = n.NONE
            continue
        if status != DECISION or game.table.decisions >= MAX_DECISIONS:
            return UNFINISHED
        strategy = loop.strategies[loop.entrants[game.table.task.seat]]
        if loop.stop:
            return STOPPED
        if strategy.choose == 0:
            return WAITING
        choice = call(strategy.choose, game.table, rules, moves, strategy)
        if not 0 <= choice < moves.count:
            return ILLEGAL_MOVE
        move = moves.moves[choice]
    return DONE

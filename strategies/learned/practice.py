"""Practice games: play with some daring, see how each decision turned out, and note what would do better.

A decision's advantage is how much the player's estimated score rose after it, less how much the rivals'
rose. Later rises count for less and less, since the decision had less to do with them.
"""

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving.game_loop import GameLoop, missed_evacuation
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.engine import DECISION
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.state import Moves, Table
from simcore.anachrony.tasks import MAIN_DECISIONS
from simcore.jit import call, entry, kernel
from simcore.jit.primitives import assign, clear, each, either, has, members, overlay
from simcore.jit.record import Real, Record, Row, Wide, row
from simcore.runtime.chance import below
from strategies.learned import inputs
from strategies.learned.layers import estimate, think
from strategies.learned.player import TERM, last_workers, rate_moves, tables_of
from strategies.learned.slopes import MOST_STEPS, Diary, Slopes, Step, Transposed, add_slopes
from strategies.learned.spaces import own_row
from strategies.learned.tables import SCORE_BITS, Head, Tables, Thought, View
from strategies.randomly import own_key

# Who plays a seat: the network; a strategy whose moves it imitates; one that it only plays against; or
# another network, from which it learns the chance of every move, and the estimate.
PUPIL, TEACHER, GUEST, MENTOR = range(4)

ODDS_STEPS, ODDS_BITS = 1024, 6  # `Lesson.odds` has this many entries, for score gaps in 64ths
LOTS = 1 << 22
PUPIL_LOTS = LOTS // 5  # in a teacher's seat the network moves so often, to learn how to mend its mistakes
SHUNNING = 0.9  # the share that this has in following a mentor
MENTORS_CRITIC = 1 / 3  # of the critic's usual weight, which leaves more of a small network to the policy
ONE = float(1 << SCORE_BITS)
ADVANTAGE_VP = 2.0  # an advantage of so many VP has a slope of 1
LARGEST_MISS = 12.0  # in VP


class Lesson(Record):
    first: Wide  # the number of its first game
    games: int
    begin_game: Wide  # the addresses of these two entries
    advance: Wide
    roles: Row[int] = row(n.MAX_PLAYERS)  # by entrant
    insured: int  # whether a pupil is credited with an Evacuation that it missed
    fading: float  # what is left of a later rise after each of the player's main decisions
    daring: float  # the reward for keeping several moves likely
    critic_weight: float
    odds: Row[Real] = row(ODDS_STEPS)  # a move's chance beside that of the best, by how much less it scores

    rises: Row[float] = row(n.MAX_PLAYERS)  # by seat, as are the next two
    own_rises: Row[float] = row(n.MAX_PLAYERS)
    latest: Row[float] = row(n.MAX_PLAYERS)
    estimated: int  # bit set of the seats that have a `latest` estimate; the Chronobot never has
    views: Row[View] = row(n.MAX_PLAYERS)
    diary: Diary


@kernel
def find_chances(lesson: Lesson, scores: Row[int], count: int, best: int, chances: Row[float]) -> None:
    total = 0.0
    for place in range(count):
        odds = lesson.odds[min(scores[best] - scores[place] >> SCORE_BITS - ODDS_BITS, ODDS_STEPS - 1)]
        chances[place] = odds
        total += odds
    share = 1 / total
    for place in range(count):
        chances[place] *= share


@kernel
def draw_move(step: Step, best: int, lot: int) -> int:
    left, drawn = (lot + 0.5) / LOTS, 0
    for place in range(step.moves):
        left -= step.chances[place]
        drawn += left > 0
    return drawn if drawn < step.moves else best


@kernel
def spell_out(table: Table, moves: Moves, thought: Thought) -> None:
    """Give every placement its own terms, in the place of those of its space."""
    place, last = int(m.kind_of(moves.moves[0]) != m.PLACE), last_workers(table)
    for space in members(moves.spaces):
        terms, workers = thought.terms[place], moves.workers[space]
        for worker in each(n.NO_WORKER):
            kept = thought.terms[place]
            thought.terms[place] = either(
                has(workers, worker), terms & ~TERM | own_row(terms, worker, last), kept
            )
            place += has(workers, worker)


@kernel
def follow(lesson: Lesson, step: Step, scores: Row[int], best: int) -> None:
    """Set the dues from a mentor's scores.

    Mostly the network is to shun what the mentor rates low, rather than to try all that it rates high.
    One that is too small to match its mentor then plays better.
    """
    own, mean = step.thought.scores, 0.0
    find_chances(lesson, scores, step.moves, best, step.dues)
    for place in range(step.moves):
        mean += step.chances[place] * (scores[place] - own[place])
    for place in range(step.moves):
        shunning = step.chances[place] * (1 + (scores[place] - own[place] - mean) / ONE)
        step.dues[place] += SHUNNING * (shunning - step.dues[place])


@kernel
def decide(loop: GameLoop, rules: Rules, tables: Tables, lesson: Lesson, step: Step) -> int:
    table, moves = loop.game.table, loop.moves
    view = lesson.views[table.task.seat]
    entrant = loop.entrants[table.task.seat]
    strategy, role = loop.strategies[entrant], lesson.roles[entrant]
    view.notes.seen[inputs.GUEST] = role == GUEST
    think(table, rules, tables, strategy.key, view, step.thought)
    assign(step.rows, view.rows)
    step.seat, step.role, step.main = table.task.seat, role, has(MAIN_DECISIONS, table.task.kind)
    to_come = estimate(tables, step.thought)
    step.estimate = standing_score(rules, table.players[step.seat]) + to_come / ONE
    if role == GUEST:
        step.moves = 0
        return call(strategy.choose, table, rules, moves, strategy)
    step.moves = moves.count
    best = rate_moves(table, rules, moves, tables, view.notes, step.thought)
    spell_out(table, moves, step.thought)
    find_chances(lesson, step.thought.scores, moves.count, best, step.chances)
    chosen = drawn = draw_move(step, best, below(own_key(strategy), LOTS))
    if role != PUPIL:
        chosen = call(strategy.choose, table, rules, moves, strategy)
    if role == MENTOR:
        thought = overlay(strategy.scratch, Head).thought
        follow(lesson, step, thought.scores, chosen)
        step.miss = (estimate(tables_of(rules, strategy), thought) - to_come) / ONE
    else:
        for place in range(moves.count):
            step.dues[place] = place == chosen
    return chosen if role == TEACHER and below(own_key(strategy), LOTS) >= PUPIL_LOTS else drawn


@kernel
def note_rise(table: Table, lesson: Lesson, seat: int, rise: float) -> None:
    for other in range(table.player_count):
        lesson.rises[other] += rise if other == seat else -rise / (table.player_count - 1)
    lesson.own_rises[seat] += rise


@kernel
def final_score(loop: GameLoop, rules: Rules, lesson: Lesson, seat: int) -> int:
    table = loop.game.table
    player = table.players[seat]
    if lesson.insured and lesson.roles[loop.entrants[seat]] == PUPIL:
        return player.score + missed_evacuation(table, rules, player)
    return player.score


@kernel
def judge(loop: GameLoop, rules: Rules, lesson: Lesson) -> None:
    """Go back over a finished game, and say of each step how hard to push its move and its estimate."""
    table, diary = loop.game.table, lesson.diary
    clear(lesson.rises)
    clear(lesson.own_rises)
    for seat in members(lesson.estimated):
        note_rise(table, lesson, seat, final_score(loop, rules, lesson, seat) - lesson.latest[seat])
    for back in range(diary.length):
        step = diary.steps[diary.length - 1 - back]
        seat = step.seat
        miss = step.miss if step.role == MENTOR else lesson.own_rises[seat]
        step.move_push = lesson.rises[seat] / ADVANTAGE_VP if step.role == PUPIL else 1.0
        step.daring = lesson.daring * (step.role == PUPIL)
        weight = lesson.critic_weight * (MENTORS_CRITIC if step.role == MENTOR else 1.0)
        step.estimate_push = weight * min(max(miss, -LARGEST_MISS), LARGEST_MISS)
        if step.main:
            lesson.rises[seat] *= lesson.fading
            lesson.own_rises[seat] *= lesson.fading
        note_rise(table, lesson, seat, step.rise)


@kernel
def play_game(loop: GameLoop, rules: Rules, tables: Tables, lesson: Lesson) -> bool:
    """False if it has more decisions than the diary holds."""
    game, moves, diary = loop.game, loop.moves, lesson.diary
    clear(lesson.views)
    move, lesson.estimated, diary.length = n.NONE, 0, 0
    while call(lesson.advance, game, rules, moves, move, 0) == DECISION:
        if diary.length == MOST_STEPS:
            return False
        step = diary.steps[diary.length]
        diary.length += 1
        move = moves.moves[decide(loop, rules, tables, lesson, step)]
        step.rise = step.estimate - lesson.latest[step.seat] if has(lesson.estimated, step.seat) else 0.0
        lesson.latest[step.seat] = step.estimate
        lesson.estimated |= 1 << step.seat
    return game.table.over


@entry
def practise(
    loop: GameLoop, rules: Rules, tables: Tables, links: Transposed, lesson: Lesson, slopes: Slopes
) -> int:
    """Play a lesson's games, and add to the slopes up which the network should move."""
    for number in range(lesson.first, lesson.first + lesson.games):
        call(lesson.begin_game, loop, rules, number)
        if play_game(loop, rules, tables, lesson):
            judge(loop, rules, lesson)
            add_slopes(tables, links, lesson.diary, slopes)
    return 0

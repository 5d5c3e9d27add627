"""Back-propagation: how every number in the tables should change, given how a game's steps are judged."""

from simcore.anachrony import names as n
from simcore.anachrony.state import MAX_MOVES
from simcore.jit import kernel
from simcore.jit.lanes import Lanes, lanes, put, put_block, where
from simcore.jit.primitives import clear, each, members
from simcore.record import Real, Record, Row, row
from strategies.learned.inputs import INPUTS
from strategies.learned.player import TERM, shared_rows, term_row
from strategies.learned.tables import (
    BANK,
    BANKS,
    CRITIC_UNITS,
    POLICY_UNITS,
    SCORE_BITS,
    TERM_ROW_BITS,
    UNIT_BITS,
    Tables,
    Thought,
)
from strategies.learned.terms import TERM_BITS, TERMS

MOST_STEPS = 1500
SECOND_UNITS = POLICY_UNITS + CRITIC_UNITS
UNIT, TERM_ROW, SCORE = 2.0**-UNIT_BITS, 2.0**-TERM_ROW_BITS, 2.0**-SCORE_BITS
NEGLIGIBLE = 1e-4  # a move with less of a chance is left as it is


class Reals(Record):
    units: Row[Real] = row(BANK)


class RealLayer(Record):
    banks: Row[Reals] = row(BANKS)


class Transposed(Record):
    """The links between the layers, at bank * SECOND_UNITS + unit of the second layer."""

    rows: Row[Reals] = row(BANKS * SECOND_UNITS)


class Slopes(Record):
    inputs: Row[RealLayer] = row(INPUTS.rows)
    terms: Row[Reals] = row(TERMS.rows)
    links: Transposed
    policy_biases: Row[Real] = row(POLICY_UNITS)
    critic_biases: Row[Real] = row(CRITIC_UNITS)
    verdict: Row[Real] = row(CRITIC_UNITS)


class Step(Record):
    """One decision of a practice game."""

    seat: int
    role: int
    main: bool
    moves: int  # 0 if they were not rated
    chosen: int
    estimate: float  # of the seat's final score
    rise: float  # since the seat's last estimate

    # What is to be raised: these times the log of the chosen move's chance, the entropy, and the estimate.
    move_push: float
    daring: float
    estimate_push: float

    blames: Row[Real] = row(SECOND_UNITS)  # the slopes of the second layer's sums
    chances: Row[Real] = row(MAX_MOVES)
    thought: Thought


class Diary(Record):
    length: int
    owed: Row[Reals] = row(n.MAX_PLAYERS)  # by seat, the slopes of one bank's sums, added up over later steps
    steps: Row[Step] = row(MOST_STEPS)


@kernel
def add_to(reals: Row[float], more: Lanes) -> None:
    put(reals, lanes(reals) + more)


@kernel
def blame_policy(tables: Tables, step: Step, slopes: Slopes) -> None:
    thought, mean = step.thought, 0.0
    for place in range(step.moves):
        mean += step.chances[place] * thought.scores[place]
    policy = lanes(thought.policy) * UNIT
    blames = lanes(thought.policy) * 0 * UNIT
    for place in range(step.moves):
        chance, terms = step.chances[place], thought.terms[place]
        if (chance < NEGLIGIBLE) & (place != step.chosen):
            continue
        push = step.move_push * ((place == step.chosen) - chance)
        push -= step.daring * chance * (thought.scores[place] - mean) * SCORE
        blames += (term_row(tables, terms, 0) + shared_rows(tables, terms)) * push
        pushed = policy * push
        for term in each(5):
            add_to(slopes.terms[terms >> term * TERM_BITS & TERM].units, pushed)
    blames = where((policy > 0) * (step.moves > 0), blames * TERM_ROW, 0.0)
    put(step.blames, blames)
    add_to(slopes.policy_biases, blames)


@kernel
def blame_critic(tables: Tables, step: Step, slopes: Slopes) -> None:
    critic = lanes(step.thought.critic)
    add_to(slopes.verdict, critic * (UNIT * step.estimate_push))
    blames = where(critic > 0, lanes(tables.verdict) * (TERM_ROW * step.estimate_push), 0.0)
    put_block(step.blames, POLICY_UNITS, blames)
    add_to(slopes.critic_biases, blames)


@kernel
def blame_links(links: Transposed, step: Step, slopes: Slopes, bank: int, start: int, units: int) -> Lanes:
    """For a bit set of the second layer's units from `start` on. Returns the slopes of a bank's units."""
    first = lanes(step.thought.first.banks[bank].units) * UNIT
    blames = lanes(step.thought.first.banks[bank].units) * 0 * UNIT
    for unit in members(units):
        blame, at = step.blames[start + unit], bank * SECOND_UNITS + start + unit
        blames += lanes(links.rows[at].units) * blame
        add_to(slopes.links.rows[at].units, first * blame)
    return blames


@kernel
def blame_bank(links: Transposed, diary: Diary, slopes: Slopes, bank: int) -> None:
    """A row of inputs is to blame for all steps from when it came into a view until it left."""
    clear(diary.owed)
    for back in range(diary.length):
        step = diary.steps[diary.length - 1 - back]
        thought = step.thought
        blames = blame_links(links, step, slopes, bank, 0, (lanes(thought.policy) > 0) * (step.moves > 0))
        blames += blame_links(links, step, slopes, bank, POLICY_UNITS, lanes(thought.critic) > 0)
        owed = lanes(diary.owed[step.seat].units) + where(lanes(thought.first.banks[bank].units) > 0, blames, 0.0)
        put(diary.owed[step.seat].units, owed)
        for change in range(thought.changes):
            add_to(slopes.inputs[thought.fresh[change]].banks[bank].units, owed)
            add_to(slopes.inputs[thought.stale[change]].banks[bank].units, owed * -1.0)


@kernel
def add_slopes(tables: Tables, links: Transposed, diary: Diary, slopes: Slopes) -> None:
    for place in range(diary.length):
        blame_policy(tables, diary.steps[place], slopes)
        blame_critic(tables, diary.steps[place], slopes)
    for bank in range(BANKS):
        blame_bank(links, diary, slopes, bank)

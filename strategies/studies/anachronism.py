"""The trials of Anachronism: a duel of careful players, and the same duel again with one thing changed."""

from simcore.config.schema import Table
from simcore.jit import entry, kernel
from simcore.jit.primitives import assign, clear, has, size
from simcore.jit.record import Record, Row, Wide, row
from simcore.runtime.chance import below, derive, game_key
from simcore.studies.anachronism import duel as d
from simcore.studies.anachronism import state as s
from simcore.studies.anachronism.packing import card_names, pack
from simcore.studies.anachronism.state import NONE, ROUNDS, SUPPORTS, Duel
from simcore.studies.trials import BATCH_TRIALS, NULL, Trials
from strategies.studies import duellist
from strategies.studies.duellist import CAREFUL, STYLES

EXPERIMENTS = (*(f"Round {round + 1}" for round in range(ROUNDS)), "Every round", "Styles")
_EVERY_ROUND, _STYLES = ROUNDS, ROUNDS + 1
_STYLE_COUNT = len(STYLES)
ORDERS = 24


class Setting(Record):
    rules: s.Rules
    habits: duellist.Habits


class GameRow(Record):
    game: Wide
    rounds: int
    knockout: int
    experiment: int


class PlayerRow(Record):
    game: Wide
    warrior: int
    opponent: int
    order: int
    card: Row[int] = row(SUPPORTS)
    initiatives: int
    life: int
    win: float
    initiative_worth: float
    style: int
    opponent_style: int
    style_win: float


class Trial(Record):
    games: GameRow
    players: Row[PlayerRow] = row(2)


class Batch(Record):
    trials: Row[Trial] = row(BATCH_TRIALS)
    dealt: Duel
    duel: Duel
    styles: Row[int] = row(2)
    strategy: duellist.StrategyState


@kernel
def arrange(slots: Row[int], order: int) -> None:
    """Put four supports in one of their 24 orders."""
    for slot in range(SUPPORTS - 1):
        other = slot + order % (SUPPORTS - slot)
        slots[slot], slots[other] = slots[other], slots[slot]
        order //= SUPPORTS - slot


@kernel
def _deal_supports(rules: s.Rules, duel: Duel, fighter: s.Fighter) -> int:
    """Lay four supports face down, and give their order: NULL if they are any four."""
    listed = d.own(rules, fighter).supports
    for slot in range(SUPPORTS):
        fighter.slots[slot] = listed[slot]
        while fighter.slots[slot] == NONE:
            fighter.slots[slot] = rules.supports[d.draw(duel, rules.support_count)]
            for earlier in range(slot):
                if fighter.slots[earlier] == fighter.slots[slot]:
                    fighter.slots[slot] = NONE
    order = d.draw(duel, ORDERS)
    arrange(fighter.slots, order)
    return NULL if listed[0] == NONE else order


@kernel
def _deal(setting: Setting, batch: Batch, key: int, trial: Trial) -> None:
    rules, duel = setting.rules, batch.dealt
    clear(duel)
    duel.key = key
    one = d.draw(duel, rules.warrior_count)
    other = (one + 1 + d.draw(duel, rules.warrior_count - 1)) % rules.warrior_count
    for side in range(2):
        duel.fighters[side].slots[s.OWN_SLOT] = rules.warriors[other if side else one]
        trial.players[side].order = _deal_supports(rules, duel, duel.fighters[side])
    d.refresh(rules, duel)
    for side in range(2):  # the sides are dealt at random, so side 0 is the low roller
        duellist.enter(rules, setting.habits, batch.strategy, duel, side, side == 1)


@kernel
def fight(setting: Setting, batch: Batch, forced: int, favoured: int) -> int:
    """Play the dealt duel, with one side first in the `forced` rounds. Gives the rounds that side 1 began."""
    rules, duel, began = setting.rules, batch.duel, 0
    assign(duel, batch.dealt)
    for round in range(ROUNDS):
        d.reveal(rules, duel, round)
        first = favoured if has(forced, round) else d.first_side(rules, duel)
        began |= first << round
        for turn in range(2):
            duellist.discard_illegal(rules, duel, first ^ turn)
        for turn in range(2):
            side = first ^ turn
            duellist.take_turn(
                rules, setting.habits, batch.strategy, duel, side, batch.styles[side], turn == 0
            )
            if d.has_fallen(duel):
                return began
    return began


@kernel
def _try_initiative(setting: Setting, batch: Batch, trial: Trial, began: int) -> None:
    """Each side's win if it goes first in the experiment's rounds, less its win if the other does."""
    experiment = trial.games.experiment
    forced = (1 << ROUNDS) - 1 if experiment == _EVERY_ROUND else 1 << experiment
    played, worth = forced & (1 << trial.games.rounds) - 1, 0.0
    for side in range(2):
        if began & played == played * side:  # so it went already
            worth += trial.players[side].win
        else:
            fight(setting, batch, forced, side)
            worth += d.share_of_win(setting.rules, batch.duel, side)
    for side in range(2):
        trial.players[side].initiative_worth = worth - 1


@kernel
def _try_styles(setting: Setting, batch: Batch, trial: Trial, key: int) -> None:
    for side in range(2):
        batch.styles[side] = below(derive(key, side), _STYLE_COUNT)
    fight(setting, batch, 0, 0)
    for side in range(2):
        player = trial.players[side]
        player.style, player.opponent_style = batch.styles[side], batch.styles[1 - side]
        player.style_win = d.share_of_win(setting.rules, batch.duel, side)


_NOT_TRIED = float("nan")


@kernel
def _play_trial(setting: Setting, batch: Batch, key: int, trial: Trial) -> None:
    _deal(setting, batch, derive(key, 0), trial)
    batch.styles[0] = batch.styles[1] = CAREFUL
    began, duel = fight(setting, batch, 0, 0), batch.duel
    trial.games.rounds, trial.games.knockout = duel.round + 1, d.has_fallen(duel)
    for side in range(2):
        player, fighter = trial.players[side], duel.fighters[side]
        player.warrior, player.opponent = fighter.slots[s.OWN_SLOT], duel.fighters[1 - side].slots[s.OWN_SLOT]
        for slot in range(SUPPORTS):
            player.card[slot] = fighter.slots[slot]
        player.initiatives = size(began) if side else duel.round + 1 - size(began)
        player.life, player.win = fighter.life, d.share_of_win(setting.rules, duel, side)
        player.style = player.opponent_style = NONE
        player.initiative_worth = player.style_win = _NOT_TRIED
    trial.games.experiment = below(derive(key, 1), _STYLES + 1)
    if trial.games.experiment == _STYLES:
        _try_styles(setting, batch, trial, derive(key, 2))
    else:
        _try_initiative(setting, batch, trial, began)


@entry
def play(setting: Setting, batch: Batch, seed: int, first: int, count: int) -> int:
    for place in range(count):
        _play_trial(setting, batch, game_key(seed, first + place), batch.trials[place])
    return count


def trials(values: Table) -> Trials:
    labels = dict.fromkeys(("warrior", "opponent", "card"), tuple(card_names(values)))
    labels |= {"experiment": EXPERIMENTS, "style": STYLES, "opponent_style": STYLES}
    return Trials(play, Setting(pack(values), duellist.habits_of(values)), Batch, labels)

"""Writing a ledger's rows. What a rule can name is booked first, and `settle` books all else that changed."""

import ctypes

from simcore.anachrony import names as n
from simcore.anachrony.driving.ledger import sources as s
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import lead_on
from simcore.anachrony.play.spots import built_on, is_anomaly_tile
from simcore.anachrony.play.triggers import LEADER, PLACE_COUNT, card_at
from simcore.anachrony.play.workers import board_of
from simcore.anachrony.state import START_BREAKTHROUGH, Game, Player, Table, is_chronobot
from simcore.jit import kernel, kernel_apart
from simcore.jit.primitives import BitSet, bit_if, each, members, record_at
from simcore.jit.record import Byte, Record, Row, Short, Wide, row


class LedgerRow(Record):
    game: int  # counted from the first that is recited
    amount: int
    source: Short
    seat: Byte  # from 1
    era: Byte
    good: Byte


ROW_SIZE = ctypes.sizeof(LedgerRow)


class Books(Record):
    rows: Wide  # the address of the first `LedgerRow`
    room: int
    count: int  # above `room`, rows have been lost
    game: int
    era: int
    era_start: int  # the first row of this Era
    changes: Row[int] = row(s.COUNTED)  # by good, in the step that is being settled
    held: Row[int] = row(n.MAX_PLAYERS * s.COUNTED)  # by seat and good, the sum of this game's rows
    latest: Row[int] = row(n.MAX_PLAYERS * s.SOURCE_COUNT * s.COUNTED * 2)  # 1 + the last row of each account


@kernel_apart
def book(books: Books, player: Player, source: int, good: int, amount: int) -> None:
    """In an Era, a source has one row for what it gave of a good, and one for what it took."""
    if amount == 0:
        return
    books.held[player.seat * s.COUNTED + good] += amount
    account = ((player.seat * s.SOURCE_COUNT + source) * s.COUNTED + good) * 2 + int(amount < 0)
    if books.era_start < books.latest[account]:
        record_at(books.rows + (books.latest[account] - 1) * ROW_SIZE, LedgerRow).amount += amount
        return
    books.count += 1
    if books.count <= books.room:
        books.latest[account] = books.count
        new = record_at(books.rows + (books.count - 1) * ROW_SIZE, LedgerRow)
        new.game, new.seat, new.era = books.game, player.seat + 1, books.era
        new.source, new.good, new.amount = source, good, amount


@kernel
def note_change(books: Books, player: Player, good: int, holding: int) -> BitSet:
    """The good, if the player's holding is not what their rows add up to."""
    change = books.changes[good] = holding - books.held[player.seat * s.COUNTED + good]
    return bit_if(change != 0, good)


@kernel_apart
def settle(books: Books, player: Player, source: int) -> None:
    """A Worker that will die at Clean up is lost already, so that the card that kills it is charged."""
    changed = note_change(books, player, n.VP, player.assets[n.VP] + player.evacuation_vp)
    for good in each(n.VP):
        changed |= note_change(books, player, good, player.assets[good])
    for worker in each(4):
        placed = player.busy[n.TIRES * 4 + worker] + player.busy[n.MOTIVATED * 4 + worker]
        living = player.active[worker] + player.tired[worker] + placed
        changed |= note_change(books, player, s.FIRST_WORKER + worker, living)
    for shape in each(n.SHAPE_COUNT):
        changed |= note_change(books, player, s.FIRST_SHAPE + shape, player.shapes[shape])
    changed |= note_change(books, player, s.MORALE, player.morale)
    changed |= note_change(books, player, s.TIME_TRAVELS, player.time_travel)
    changed |= note_change(books, player, s.ANOMALIES, player.anomalies)
    for good in members(changed):
        book(books, player, source, good, books.changes[good])


@kernel
def card_with(rules: Rules, player: Player, ability: int) -> int:
    """The first of the player's cards that has an ability, or else their board."""
    for place in range(LEADER, PLACE_COUNT):
        item = card_at(player, place)
        if item != n.NONE and rules.items[item].abilities[ability]:
            return item
    return n.FIRST_BOARD + player.path


@kernel
def book_start(books: Books, game: Game, rules: Rules, player: Player) -> None:
    """What the seat and the Leader add to the Path's start."""
    book(books, player, s.SEAT, n.WATER, rules.seat_water[player.seat])
    if player.handicap.no_leader:
        return
    path, extra = rules.paths[player.path], rules.starts[player.leader - n.FIRST_LEADER]
    for good in range(n.ANY):
        book(books, player, player.leader, good, max(extra.goods[good], -path.goods[good]))
    for worker in range(4):
        book(
            books, player, player.leader, s.FIRST_WORKER + worker, extra.active[worker] + extra.tired[worker]
        )
    drawn = 0
    for place in range(game.logged):
        outcome = game.log[place]
        if outcome.source == START_BREAKTHROUGH and outcome.seat == player.seat:
            drawn += 1
            if drawn > path.breakthroughs:
                book(books, player, player.leader, s.FIRST_SHAPE + outcome.value // n.ICON_COUNT, 1)


@kernel
def score_ability(books: Books, rules: Rules, player: Player, ability: int, times: int) -> int:
    """Book what each card's ability adds to a part of the score, and return the sum."""
    total = left = player.abilities[ability] * times
    if total:
        for place in range(LEADER, PLACE_COUNT):
            item = card_at(player, place)
            if item != n.NONE:
                book(books, player, s.ABILITY_VP + item, n.VP, rules.items[item].abilities[ability] * times)
                left -= rules.items[item].abilities[ability] * times
        book(books, player, s.ABILITY_VP + n.FIRST_BOARD + player.path, n.VP, left)
    return total


@kernel
def score_card(books: Books, rules: Rules, player: Player, item: int) -> int:
    vp = 0 if item == n.NONE else rules.items[item].vp
    book(books, player, s.PRINTED_VP + item, n.VP, vp)
    return vp


@kernel
def book_score(books: Books, table: Table, rules: Rules, player: Player) -> None:
    """The final scoring. VP tokens and the Evacuation were booked when they came."""
    parts = player.score_parts
    anomalies, morale = parts[n.VP_ANOMALIES], parts[n.VP_MORALE]
    if is_chronobot(player):
        for place in range(player.build_count):
            score_card(books, rules, player, player.built_items[place])
    else:
        for spot in members(player.occupied):
            score_card(books, rules, player, built_on(player, spot))
            if is_anomaly_tile(player.spots[spot]):
                anomalies -= score_card(books, rules, player, player.spots[spot])
        morale = board_of(rules, player).morale_vp[player.morale]
        spared_by = card_with(rules, player, n.NO_MORALE_PENALTY)
        book(books, player, s.ABILITY_VP + spared_by, n.VP, parts[n.VP_MORALE] - morale)
    score_ability(books, rules, player, n.SUPERPROJECT_VP, player.superprojects)
    anomalies -= score_ability(books, rules, player, n.ANOMALY_VP, player.anomalies)
    travel = parts[n.VP_TIME_TRAVEL] - score_ability(
        books, rules, player, n.TIME_TRAVEL_VP, player.time_travel
    )
    book(books, player, s.ANOMALY_VP, n.VP, anomalies)
    book(books, player, s.TIME_TRAVEL_VP, n.VP, travel)
    book(books, player, s.MORALE_VP, n.VP, morale)
    book(books, player, s.BREAKTHROUGH_VP, n.VP, parts[n.VP_BREAKTHROUGHS])
    book(books, player, s.UNPAID_WARP_VP, n.VP, parts[n.VP_WARPS])
    for card in members(table.endgame):
        if lead_on(table, rules, player, rules.endgame_counted[card]) >= 0:
            book(books, player, s.ENDGAME_CARD + card, n.VP, rules.endgame_vp[card])

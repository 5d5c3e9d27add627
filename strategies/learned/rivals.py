"""What the network notices of the rivals: their totals, and the player's lead on each Endgame card."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.evacuation import count_of, lead_on
from simcore.anachrony.play.payments import ore
from simcore.anachrony.play.workers import counting_as, types_in
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import (
    EIGHT,
    Lanes,
    constant,
    greater,
    lanes,
    lanes_of,
    lesser,
    put_block,
    summed,
    where,
)
from simcore.jit.primitives import each, lowest, members, size
from strategies.learned import inputs as i
from strategies.learned.cards import EVEN, MARGINS
from strategies.learned.layout import BLANK
from strategies.learned.tables import FOR_ENDGAME, Notes

CARD_THINGS = constant(1 << thing for thing in n.CARD_COUNTS)


@kernel
def see_who_plays(table: Table, player: Player, notes: Notes) -> None:
    playing = powered = 0
    for seat in each(n.MAX_PLAYERS):
        rival = table.players[seat]
        plays = (seat != player.seat) & (seat < table.player_count) & (not rival.passed)
        playing += plays
        powered += rival.powered * plays
    notes.seen[i.RIVALS_PLAYING], notes.seen[i.RIVALS_POWERED] = playing, powered


@kernel
def card_counts(rules: Rules, player: Player) -> Lanes:
    """What each Endgame card counts, in the order of CARD_COUNTS."""
    return lanes_of(
        count_of(rules, player, n.COUNT_WORKERS),
        count_of(rules, player, n.WATER),
        count_of(rules, player, n.COUNT_BREAKTHROUGHS),
        count_of(rules, player, n.COUNT_SPOTS),
        count_of(rules, player, n.COUNT_MORALE),
        count_of(rules, player, n.COUNT_SUPERPROJECTS),
        count_of(rules, player, n.COUNT_TIME_TRAVEL),
        count_of(rules, player, n.COUNT_RANGE),
    )


@kernel
def see_rivals(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    seen, most, together = notes.seen, EIGHT * 0, EIGHT * 0
    active = cores = borrowed = leaving = staying = building = researching = 0
    for seat in members((1 << table.player_count) - 1 & ~(1 << player.seat)):
        rival = table.players[seat]
        counts, exosuits = card_counts(rules, rival), rival.powered * (not rival.passed)
        most, together = greater(most, counts), together + counts
        active += summed(lanes(rival.active)) * (not rival.passed)
        cores += rival.assets[n.ENERGY]
        borrowed += size(rival.borrowed)
        staying += rival.evacuation_era == 0
        leaving += (rival.evacuation_era == 0) & (rival.condition_met_era > 0)
        building += (exosuits > 0) & (ore(rival.assets) >= 2) & (rival.assets[n.TITANIUM] > 0)
        researchers = types_in(rival.active) & counting_as(rival, rules.action_workers[n.RESEARCH])
        researching += (exosuits > 0) & (researchers != 0)
    seen[i.RIVALS_ACTIVE] = active
    seen[i.RIVALS_CORES], seen[i.RIVALS_BORROWED] = cores, borrowed
    seen[i.RIVALS_WORKERS], seen[i.RIVALS_SPOTS] = together[0], together[3]
    seen[i.RIVALS_TO_LEAVE], seen[i.RIVALS_STAYING] = leaving, staying
    seen[i.RIVALS_BUILDING], seen[i.RIVALS_RESEARCHING] = building, researching

    lead = card_counts(rules, player) - most
    lead = where(CARD_THINGS == 1 << n.WATER, lead >> 1, lead)  # Water comes and goes by twos and threes
    rows = i.ENDGAME_LEAD + EIGHT * MARGINS + lesser(greater(lead + EVEN, 0), MARGINS - 1)
    usual = table.endgame & rules.usual_cards
    put_block(seen, i.ENDGAME_LEADS, where(usual, rows, BLANK))
    notes.wants[FOR_ENDGAME] = summed(where(usual & (lead >= -1) & (lead <= 0), CARD_THINGS, 0))
    notes.needs[FOR_ENDGAME] = summed(where(usual & (lead >= 0) & (lead <= 1), CARD_THINGS, 0))
    if table.endgame != usual:
        see_other_cards(table, rules, player, notes)


@kernel
def see_other_cards(table: Table, rules: Rules, player: Player, notes: Notes) -> None:
    """The Endgame cards that are not the printed ones take the slots that those leave free."""
    free = ~(table.endgame & rules.usual_cards)
    for card in members(table.endgame & ~rules.usual_cards):
        thing = rules.endgame_counted[card]
        lead = lead_on(table, rules, player, thing) >> int(thing == n.WATER)
        row = i.ENDGAME_LEAD + card * MARGINS + min(max(lead + EVEN, 0), MARGINS - 1)
        notes.seen[i.ENDGAME_LEADS + lowest(free)] = row
        free &= free - 1
        notes.wants[FOR_ENDGAME] |= (-1 <= lead <= 0) << thing
        notes.needs[FOR_ENDGAME] |= (0 <= lead <= 1) << thing

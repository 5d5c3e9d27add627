"""What the deciding player's triggers would make of each event now, and what they count."""

from simcore.anachrony import names as n
from simcore.anachrony.packed_rules import Rules, Trigger
from simcore.anachrony.play.evacuation import complete_sets, count_of
from simcore.anachrony.play.triggers import BOARD, LEADER_USE, PLACE_COUNT, card_at, times_due
from simcore.anachrony.state import Player, Table
from simcore.jit import kernel
from simcore.jit.lanes import constant
from simcore.jit.primitives import bit_if, clear, members
from strategies.learned import inputs as i
from strategies.learned import terms as t
from strategies.learned.layout import BLANK
from strategies.learned.tables import FOR_TRIGGER, Notes, Tables

_SLOTS = {event: slot for slot, events in enumerate(i.STAKED.values(), i.STAKES) for event in events}
_OTHER = i.STAKES + list(i.STAKED).index("other actions")
SLOT_OF_EVENT = constant([*(_SLOTS.get(event, _OTHER) for event in n.EVENTS), *[0] * (32 - n.EVENT_COUNT)])
STAKE_SLOTS = len(i.STAKED)


@kernel
def see_counted(rules: Rules, player: Player, trigger: Trigger, worth: int, notes: Notes) -> None:
    """More of what a good trigger counts would help, and less would hurt. A bad one is not noted."""
    if worth <= 0 or player.spent & trigger.mark & ~rules.era_marks:
        return
    for term in range(trigger.requires.length):
        thing = trigger.requires.counted[term]
        lack = trigger.requires.amounts[term] - count_of(rules, player, thing)
        notes.wants[FOR_TRIGGER] |= bit_if(lack > 0, thing)
        notes.needs[FOR_TRIGGER] |= bit_if(lack == 0, thing)
    sets = complete_sets(rules, player, trigger.per) - trigger.beyond
    for term in range(trigger.per.length):
        notes.wants[FOR_TRIGGER] |= bit_if(sets < trigger.at_most, trigger.per.counted[term])
        notes.needs[FOR_TRIGGER] |= bit_if(0 < sets <= trigger.at_most, trigger.per.counted[term])


@kernel
def see_stakes(table: Table, rules: Rules, tables: Tables, player: Player, notes: Notes) -> None:
    clear(notes.stakes)
    clear(notes.answers)
    notes.wants[FOR_TRIGGER] = notes.needs[FOR_TRIGGER] = 0
    notes.staked, seen = rules.events != 0, notes.seen
    past = bit_if(table.impact, n.ON_IMPACT) | bit_if(player.evacuation_era > 0, n.ON_EVACUATE)
    for slot in range(i.STAKES, i.STAKES + STAKE_SLOTS):
        seen[slot] = 0
    seen[i.BOARD] = BLANK
    for place in range(BOARD, PLACE_COUNT):
        item = card_at(player, place)
        if item == n.NONE or place == LEADER_USE:
            continue
        for event in members(rules.items[item].events & rules.events & ~past):
            number = rules.triggers_of[item].by_event[event]
            if number == 0:
                continue
            trigger, worth = rules.triggers[number], tables.trigger_worths[number]
            times = times_due(rules, player, trigger)
            notes.stakes[event] += worth * times
            notes.answers[event] |= tables.option_gives[trigger.option] * (times > 0)
            seen[SLOT_OF_EVENT[event]] += halves(worth * times)
            see_counted(rules, player, trigger, worth, notes)
            if place == BOARD:
                seen[i.BOARD] = i.AS_LEADER + item


@kernel
def halves(quarters: int) -> int:
    return (quarters + (quarters > 0)) >> 1


@kernel
def stake_row(quarters: int) -> int:
    return t.STAKE + min(max(halves(quarters), i.LEAST_STAKE), i.MOST_STAKE)

"""The steps that happen to the whole table, as events."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from analysis.commands.replay import actions, views, words
from analysis.commands.replay.story import Event, Inventory
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.step_accounts import WORKER_KEYS, Step, endgame_card_results
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Player, Table
from simcore.jit.primitives import members

Events = Iterator[Event]


def own(step: Step, phase: str, player: Player, text: str, notes: Sequence[str] = ()) -> Event:
    """An event with one player's share of a step."""
    paid, gained = actions.account([step], player.seat)
    return Event(step.before.era, phase, player.seat + 1, text, list(notes), paid=paid, gained=gained)


def _listing(event: Event) -> Event:
    return Inventory(**vars(event))


def _laid_out(step: Step, phase: str, lines: Sequence[str], era: int) -> Events:
    """An event for each line. The first has all that was drawn."""
    for place, line in enumerate(lines):
        yield Event(era, phase, None, line, chance=[] if place else step.chance)


def _superprojects(rulebook: Rulebook, step: Step) -> list[str]:
    return [
        f"Superproject of Era {era}: {words.card(rulebook, item)}"
        for era, item in enumerate(step.after.timeline)
        if item != n.NONE and (step.task.kind == tasks.SET_UP or item != step.before.timeline[era])
    ]


def set_up(rulebook: Rulebook, step: Step, strategies: Sequence[str]) -> Events:
    table = step.after
    for player, strategy in zip(views.players(table), strategies, strict=True):
        first = ", First Player" * (player.seat == table.first_player)
        notes = views.identity(rulebook, step.rules, player)
        notes += [views.goods_and_tracks(player), views.columns(player)]
        text = f"seat {player.seat + 1}{first}, played by {strategy}"
        yield _listing(own(step, "setup", player, text, notes))
    lines = [views.stacks(rulebook, table, secondary=False), *views.anomaly_stacks(rulebook, table)[:1]]
    lines += _superprojects(rulebook, step)
    yield from map(_listing, _laid_out(step, "setup", lines, 0))
    if table.endgame:
        yield _endgame_cards(rulebook, table)


def _endgame_cards(rulebook: Rulebook, table: Table) -> Event:
    notes = views.endgame_sentences(rulebook, table)
    return Inventory(0, "setup", None, views.endgame_cards(rulebook, table), notes)


def draft(rulebook: Rulebook, step: Step) -> Events:
    if step.after.hand:
        hand = ", ".join(words.endgame_card(rulebook, card) for card in members(step.after.hand))
        yield Event(0, "setup", step.chance[0][1], f"is dealt the Endgame cards {hand}", chance=step.chance)
    else:
        yield replace(_endgame_cards(rulebook, step.after), chance=step.chance)


def preparation(rulebook: Rulebook, step: Step) -> Events:
    table = step.after
    stacks = [views.stacks(rulebook, table, secondary) for secondary in (False, True)]
    stacks += views.anomaly_stacks(rulebook, table)
    lines = [*_superprojects(rulebook, step), *stacks, *views.pools(table)]
    return map(_listing, _laid_out(step, "preparation", lines, table.era))


def paradox_phase(rulebook: Rulebook, step: Step) -> Events:
    rolls = list(step.paradox_rolls())
    if not rolls:
        yield Event(step.before.era, "paradox", None, "No Warp tiles on the Timeline")
    for roll in rolls:
        paid = {"paradoxes": roll.returned} if roll.returned else {}
        gained = {"paradoxes": roll.paradoxes} if roll.paradoxes else {}
        deed = f"has the most Warp tiles on Era {roll.era}" + f", rolls {roll.paradoxes}" * bool(roll.chance)
        text = actions.sentence(deed, paid, gained) + " for an Anomaly" * bool(paid)
        yield Event(
            step.before.era, "paradox", roll.seat + 1, text, chance=roll.chance, paid=paid, gained=gained
        )
    before, bot = step.before.players[n.BOT_SEAT], step.after.players[n.BOT_SEAT]
    if bot.anomalies > before.anomalies:
        text = ", ".join(["takes an Anomaly", *words.tiles_taken_back(before, bot)])
        yield Event(step.before.era, "paradox", bot.seat + 1, text, gained={"anomalies": 1})


def warp(step: Step, choices: Sequence[Step]) -> Events:
    """The choices, which are told once they are revealed."""
    for choice in choices:
        player = step.after.players[choice.task.seat]
        event = own(step, "warp", player, "")
        tiles = words.warp_tiles(player.warps[step.after.era])
        event.text = actions.sentence(f"warps {tiles}", event.paid, event.gained)
        event.moves = actions.moves([choice])
        yield event


def retrieve(rulebook: Rulebook, step: Step) -> Events:
    era = step.before.era
    yield Inventory(era, "clean_up", None, "Workers and Exosuits return. The players now have:")
    for player in views.players(step.after):
        notes = [*views.warps(player), *views.anomaly_tiles(rulebook, player)]
        event = own(step, "clean_up", player, views.goods_and_tracks(player), notes)
        dead = words.amounts({key: event.paid.get(key, 0) for key in WORKER_KEYS})
        event.notes.insert(0, views.columns(player) + f"; died: {dead}" * bool(dead))
        yield _listing(event)
    if flipped := step.after.collapsed & ~step.before.collapsed:
        yield Event(era, "clean_up", None, f"Now unavailable: {views.spaces(flipped)}")


def impact(rulebook: Rulebook, step: Step) -> Events:
    late = step.rules.late_slot[step.after.player_count]
    opening = f"Evacuation opens, with the -{step.rules.late_penalty} marker on slot {late}"
    lines = [opening, "Exosuit slots are covered", *views.capital_tiles(rulebook, step.after)]
    return _laid_out(step, "impact", lines, step.rules.impact_era)


def pay_off(rulebook: Rulebook, step: Step) -> Events:
    table, players = step.after, views.players(step.after)
    cause = "The last Era is over" if table.era == step.rules.eras else "The Capital has collapsed"
    yield Event(table.era, "scoring", None, cause)
    for player in players[table.solo :]:
        if borrowed := step.before.players[player.seat].borrowed:
            tiles = {"pays off": borrowed & ~player.borrowed, "cannot pay off": player.borrowed}
            deed = "; ".join(f"{verb} {words.warp_tiles(bits)}" for verb, bits in tiles.items() if bits)
            event = own(step, "scoring", player, "")
            event.text = actions.sentence(f"Warp tiles: {deed}", event.paid, event.gained)
            yield event


def final_scoring(rulebook: Rulebook, step: Step) -> Events:
    table, players = step.after, views.players(step.after)
    for card in members(table.endgame):
        results = [
            f"{words.player_name(player)} {count}" + f" ({vp:+} VP)" * bool(vp)
            for player, (count, vp) in zip(
                players, endgame_card_results(table, step.rules, card), strict=True
            )
        ]
        text = f"Endgame card, {words.endgame_card(rulebook, card)}: {', '.join(results)}"
        yield Event(table.era, "scoring", None, text)


SCENES: dict[int, Callable[[Rulebook, Step], Events]] = {
    tasks.DRAFT: draft,
    tasks.PREPARATION: preparation,
    tasks.PARADOX_PHASE: paradox_phase,
    tasks.RETRIEVE: retrieve,
    tasks.IMPACT: impact,
    tasks.PAY_OFF: pay_off,
    tasks.FINAL_SCORING: final_scoring,
}

"""The Chronobot's steps, as events."""

from collections.abc import Callable, Iterator

from analysis.commands.replay import words
from analysis.commands.replay.actions import sentence
from analysis.commands.replay.clauses import uncovered
from analysis.commands.replay.scenes import Events, own
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.step_accounts import Step
from simcore.anachrony.rulebook import Rulebook
from simcore.jit.primitives import members


def power_up(rulebook: Rulebook, step: Step) -> Events:
    if step.after.solo:
        bot = step.after.players[n.BOT_SEAT]
        yield own(
            step, "power_up", bot, f"powers up {words.amounts({'exosuits': bot.powered}) or 'no Exosuit'}"
        )


def warp(rulebook: Rulebook, step: Step) -> Events:
    bot = step.after.players[n.BOT_SEAT]
    tiles = bot.warps_by_era[step.after.era]
    event = own(step, "warp", bot, f"rolls {step.chance[0][2]}, places {tiles} Warp tile{'s' * (tiles != 1)}")
    event.chance = step.chance
    yield event


def turn(rulebook: Rulebook, step: Step) -> Events:
    before, bot = step.before.players[n.BOT_SEAT], step.after.players[n.BOT_SEAT]
    built = [bot.built_items[place] for place in range(before.build_count, bot.build_count)]
    event = own(step, "actions", bot, "", [words.card(rulebook, item) for item in built])
    said = [
        *_deeds(step),
        *(f"builds {words.item(rulebook, item)}" for item in built),
        *uncovered(rulebook, step),
    ]
    event.text = sentence(", ".join(said), event.paid, event.gained) + "; passes" * bot.passed * bool(said)
    event.text, event.chance = event.text or "stops, as its rival has passed", step.chance
    yield event


def _deeds(step: Step) -> Iterator[str]:
    before, bot = step.before.players[n.BOT_SEAT], step.after.players[n.BOT_SEAT]
    if step.after.chronobot.actions == step.before.chronobot.actions:
        return
    if step.chance:
        token = int(step.chance[0][2])
        action = step.rules.chronobot.actions[step.before.chronobot.steps[token - n.FIRST_TOKEN]]
        yield f"rolls {token} for {words.bot_action(action)}"
    else:
        yield "out of Exosuits, Time Travel"
    for space in members(step.after.taken & ~step.before.taken):
        yield f"Exosuit on {words.public_space(space)}"
    if step.after.first_player != step.before.first_player:
        yield "becomes First Player"
    yield from (f"rolls {shape}" for source, _, shape in step.chance if source == "shape_die")
    yield from words.tiles_taken_back(before, bot)
    if bot.time_travel != before.time_travel:
        yield f"Time Travel to {bot.time_travel}"
    if bot.anomalies < before.anomalies:
        yield "removes an Anomaly"
    paid, gained = step.account(n.BOT_SEAT)
    if not paid and set(gained) == {"vp_tokens"}:
        yield "fails"


SCENES: dict[int, Callable[[Rulebook, Step], Events]] = {
    tasks.POWER_UP_PHASE: power_up,
    tasks.BOT_WARP: warp,
    tasks.BOT_TURN: turn,
}

"""What is being decided, and how to do it, in words for the player."""

from typing import NamedTuple

from analysis.commands.replay import words
from analysis.commands.replay.picture import deed
from analysis.commands.replay.tabletop.labels import space_label
from analysis.commands.replay.tabletop.things import things_of, worker_in
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.play.paradoxes import paradox_limit

HOW = {
    tasks.TURN: "Click a Worker and a space, in either order. {exosuits} "
    "A Free Action does not end your turn.",
    tasks.CHOOSE_CARD: "Each card that is kept scores for everyone. All are shown once all have chosen.",
    tasks.CHOOSE_EXCHANGE: "Before you power up, you may trade Water for Energy Cores, or back.",
    tasks.CHOOSE_POWER: "Each Worker that you send to the Main board in this Era needs an Exosuit.",
    tasks.CHOOSE_WARP: "Borrow up to {rules.warp_limit}, then confirm. "
    "A Worker costs {rules.warp_worker_water} Water. Tiles risk Paradoxes, "
    "and score {rules.unpaid_warp_vp} VP if never repaid.",
    tasks.CHOOSE_PLACEMENT: "This one is extra. Click a Worker and a space, in either order.",
    tasks.CHOOSE_TRIGGER: "{trigger}",
    tasks.CHOOSE_OPTION: "Only those that you can pay for are shown.",
    tasks.CHOOSE_TIMES: "{item}: {card}",
    tasks.CHOOSE_FOCUS: "Click a past Era on the Timeline. You may then repay one of your Warp tiles there.",
    tasks.CHOOSE_REPAYMENT: "Click your tile on Era {player.focus} of the Timeline. You pay what it shows, "
    "and take a step of Time Travel.",
    tasks.CHOOSE_RETURN: "{anomaly}Click one of your tiles on the Timeline. "
    "It costs nothing, and is no Time Travel.",
    tasks.CHOOSE_GAIN: "You gain a Resource of your choice.",
    tasks.CHOOSE_PAYMENT: "{slots}Click the Resource on your board that you want to give.",
    tasks.CHOOSE_DISCOUNT: "{discount} So far it costs {bill}.",
    tasks.CHOOSE_LOSS: "Click a Worker on your board. It leaves the game.",
    tasks.CHOOSE_REMOVAL: "Click your Paradoxes to return one. At {limit} you would suffer an Anomaly.",
    tasks.CHOOSE_BUILD: "Click a lit card. Each shows what it costs you now.",
    tasks.CHOOSE_BREAKTHROUGH: "Click the one on your board that {item} names, or one of each other shape.",
    tasks.CHOOSE_OF_SHAPE: "The Superproject takes a {shape}. Click one on your board.",
    tasks.CHOOSE_SUPERPROJECT_SPOT: "{item} covers two spots of your board. Click the left one.",
    tasks.CHOOSE_ANOMALY_SPOT: "Your Paradoxes have become an Anomaly. Click the spot that it blocks.",
    tasks.CHOOSE_ACTION: "You take it without one of its spaces.",
    tasks.CHOOSE_RECRUIT: "Click a Worker in the Recruit pool. It comes Active, with its bonus.",
    tasks.CHOOSE_BONUS: "A Genius brings the bonus of any other Worker.",
    tasks.CHOOSE_DIE: "The other is rolled, and you take what they show.{both}",
    tasks.CHOOSE_REROLL: "No {dice} is left in the supply.",
    tasks.CHOOSE_ICON: 'You rolled "?". Click a lit Breakthrough in the supply.',
    tasks.CHOOSE_RESOURCE: "Click one in the pool beside the Mine.",
    tasks.CHOOSE_COPY: "Click a lit card on any player's board. Your Worker acts as if it stood there.",
    tasks.CHOOSE_HIRE: "It is of a type on this Era's Recruit card, and brings no bonus.",
    tasks.CHOOSE_ANOMALY_TILE: "Your Paradoxes have become an Anomaly. Click the top tile of either stack.",
    tasks.CHOOSE_SLOT: "Click the slot on your board that the Anomaly blocks for as long as you have it.",
    tasks.CHOOSE_SLEEPER: "Supply does not wake them all. Click the Worker that goes back to Tired.",
}


class Prompt(NamedTuple):
    title: str
    how: str


def prompt(live: LiveGame, held: tuple[str, ...] = ()) -> Prompt:
    """`held` is what the player has clicked so far."""
    task, placements = live.table.task, [move for move in live.legal() if m.kind_of(move) == m.PLACE]
    if (worker := worker_in(held)) != n.NO_WORKER:
        return Prompt(f"Where does the {words.title(n.WORKERS[worker])} go?", "Click a lit space.")
    for move in placements:
        if things_of(live.table, move)[1] in held:
            space = space_label(live, m.subject_of(move))
            return Prompt(f"Which Worker goes on {space}?", "Click a lit Worker on your board.")
    title = deed(live)
    title = title[0].upper() + title[1:] + f" ({task.count} to go)" * (task.count > 1)
    if task.kind == tasks.TURN and not placements:
        return Prompt(title, "You cannot place a Worker. Take a lit Free Action, or pass.")
    return Prompt(title, HOW[task.kind].format_map(_Facts(live)))


class _Facts:
    """The fields of `HOW`. Each makes sense only in its own decisions, so it is worked out when asked."""

    def __init__(self, live: LiveGame) -> None:
        self._live = live

    def __getitem__(self, field: str) -> object:
        live, rulebook, table = self._live, self._live.match.rulebook, self._live.table
        task, player = table.task, table.players[table.task.seat]
        match field:
            case "rules":
                return live.rules
            case "player":
                return player
            case "limit":
                return paradox_limit(live.rules, player)
            case "item":
                return words.item(rulebook, task.subject)
            case "card":
                return rulebook.describe(task.subject)
            case "anomaly":
                is_due = table.stack[table.depth - 1].kind == tasks.CHOOSE_ANOMALY_SPOT
                return "You suffer an Anomaly, which lets you do this first. " * is_due
            case "slots":
                is_due = table.stack[table.depth - 1].kind == tasks.FILL_SLOTS
                return "This pays for your Exosuit slots. " * is_due
            case "shape":
                return n.SHAPES[task.subject]
            case "exosuits":
                return f"The Main board takes an Exosuit, and you have {player.powered or 'none'} left."
            case "trigger":
                trigger = live.rules.triggers[task.subject]
                return words.trigger(rulebook, live.rules, trigger.item, trigger.event)
            case "discount":
                return "You may pay Water in place of a Resource." if task.subject else "You pay one less."
            case "bill":
                return words.cost(table.bill)
            case "dice":
                icon = (*map(words.title, n.ICONS), "")[table.icon_die]
                return f"{icon} {n.SHAPES[table.shape_die]}".strip()
            case "both":
                if all(m.kind_of(move) != m.SET_BOTH for move in live.legal()):
                    return ""
                water = 0 if live.rules.tiles[task.tile].second_die else live.rules.second_die_water
                return f" Or click one in the supply to set both{f', for {water} Water' * bool(water)}."
        raise KeyError(field)

"""An item's effect in one line."""

from simcore.anachrony.rulebook.card_keys import ABILITIES, SWITCH
from simcore.anachrony.rulebook.phrases import NOTHING, option_text, options, say
from simcore.config.lookup import either
from simcore.config.schema import Table

_SCALINGS = {"cost": "the cost", "cost and gain": "the cost and the gain"}


def _workers(workers: str) -> str:
    return {"any": "any Worker", "none": "no Worker"}.get(workers) or either(workers.title().split(", "))


def _user(item: Table) -> str:
    if item["use"] != "worker":
        return "Free Action" if item["use"] == "free" else "at Clean up"
    who = _workers(item["workers"])
    if item.get("dies"):
        return f"{who}, dies"
    if item["motivated"] == "none":
        return who
    return (
        f"{who}, Motivated"
        if item["motivated"] == "any"
        else f"{who}, {_workers(item['motivated'])} Motivated"
    )


def _time_travel(item: Table) -> str:
    text = f"Time Travel with range {item['range']}"
    if item["scaling"] != "none":
        text += f", or further by multiplying {_SCALINGS[item['scaling']]}"
    return text if item["trips"] == 1 else f"{text}, {item['trips']} times"


def _action(item: Table) -> str:
    choices = [
        f"pay {cost}" if gain == NOTHING != cost else option_text(cost, gain)
        for cost, gain in options(item["cost"], item["gain"])
    ]
    steps = [" or ".join(choices)]
    if item.get("range"):
        steps = [*([] if choices == [NOTHING] else steps), _time_travel(item)]
    return f"{_user(item)}: {', then '.join(steps)}"


def _ability(name: str, amount: int) -> str:
    kind, meaning = ABILITIES[name]
    if name == "supply_halvings":
        return "Supply costs half, rounded up" if amount == 1 else "Supply costs nothing"
    if name == "paradox_limit":
        return f"an Anomaly takes {say({'paradox': amount})} more"
    return meaning if kind is SWITCH else f"{amount} {meaning}"


def describe(item: Table) -> str:
    """What a building, Superproject or Leader does."""
    parts = [_ability(name, amount) for name, amount in item["passive"].items()]
    if item["use"] != "passive":
        parts.append(_action(item))
    if item.get("when_built", NOTHING) != NOTHING:
        parts.append(f"when built: {item['when_built']}")
    return "; ".join(parts) or "no effect"

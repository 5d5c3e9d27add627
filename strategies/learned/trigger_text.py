"""What cards' triggers say, as features of their items. The functions take the packed rules `as_numbers`.

A trigger is read as the flow of goods and effects that it brings an ordinary player, in the features that a
card's own use has too. So what a network knows of uses carries over.
"""

from typing import Any, NamedTuple

import numpy as np

from simcore.anachrony import names as n
from strategies.expectations import HELD, TIMES_AN_ERA
from strategies.learned.layout import Columns

QUARTERS = 4  # rough worths are in quarters of a VP
_GOOD_WORTHS = np.array([4, 4, 4, 7, 2, 5, 4, 4])
_WORTHS = {
    **dict.fromkeys((*n.WORKERS, "worker", "hire", "wake"), 8),
    **{"genius": 11, "exosuit": 6, "morale": 7, "random ore": 4, "paradox removed": 3, "warp returned": 6},
    **{"paradox": -4, "research": 10, "recruit": 12, "construct": 12, "superproject construct": 4},
    "capital action": 14,
}
_EFFECT_WORTHS = np.array([_WORTHS.get(effect, 0) for effect in n.EFFECTS])
_UNMET = 0.5  # how often an `if` is taken to hold


class Flows(NamedTuple):
    """By item and trigger, how many times the one is expected to get the other's cost and gain."""

    each_era: np.ndarray
    once: np.ndarray


def _worth(bundles: Any) -> np.ndarray:
    return bundles["goods"] @ _GOOD_WORTHS + bundles["counts"][..., : len(n.EFFECTS)] @ _EFFECT_WORTHS


def margins(rules: Any) -> np.ndarray:
    """By trigger, roughly how much better it is to use it once than to decline."""
    trigger = rules["triggers"]
    option = rules["options"][trigger["option"]]
    gained = _worth(option["gain"]) - _worth(option["cost"]) - _worth(trigger["loss"])
    return gained + _worth(trigger["otherwise"])


def worths(rules: Any) -> np.ndarray:
    """By trigger, roughly what it is worth each time that it comes."""
    trigger, margin = rules["triggers"], margins(rules)
    return np.where(trigger["asks"], np.maximum(margin, 0) - _worth(trigger["otherwise"]), margin)


def _owners(rules: Any) -> np.ndarray:
    """By item and trigger, whether the one has the other. Short forms are read from their own keys."""
    owned = np.zeros((n.ITEM_COUNT, len(rules["triggers"])))
    owned[np.arange(n.ITEM_COUNT)[:, None], rules["triggers_of"]["by_event"]] = 1
    owned[:, 0] = 0
    return owned


def _usual_times(trigger: Any) -> np.ndarray:
    """By trigger, how many times it comes at one event."""
    per, used = trigger["per"], np.arange(n.MAX_TERMS) < trigger["per"]["length"][:, None]
    sets = np.where(used, np.take(HELD, per["counted"]) / np.maximum(per["amounts"], 1), 99).min(axis=1)
    times = np.where(per["length"] > 0, np.clip(sets - trigger["beyond"], 0.25, trigger["at_most"]), 1)
    return _sixteenths(times * np.where(trigger["requires"]["length"] > 0, _UNMET, 1))


def _sixteenths(reals: np.ndarray) -> np.ndarray:
    """Sums of these are exact, and so the same on any processor."""
    return np.round(reals * 16) / 16


def flows(rules: Any) -> Flows:
    trigger = rules["triggers"]
    rate, times = np.take(TIMES_AN_ERA, trigger["event"]), _usual_times(trigger)
    once = (rate == 0) | (trigger["mark"] & ~rules["era_marks"] != 0)
    owned = _owners(rules)
    return Flows(owned * _sixteenths(rate * times * ~once), owned * (times * once))


def features(rules: Any) -> Columns:
    """What the flows leave out: when the triggers come, and what they count."""
    trigger, owned = rules["triggers"], _owners(rules)
    worth = worths(rules) / (2 * QUARTERS)
    each, per = worth * _usual_times(trigger), trigger["per"]
    used = np.arange(n.MAX_TERMS) < per["length"][:, None]
    shares = _sixteenths(worth[:, None] * used / np.maximum(per["amounts"], 1))
    by_trigger = {
        **{f"on {event}": each * (trigger["event"] == at) for at, event in enumerate(n.EVENTS)},
        **{
            f"per {thing}": (shares * (per["counted"] == at)).sum(axis=1) for at, thing in enumerate(n.COUNTS)
        },
        "has trigger": np.ones_like(each),
        "trigger has if": each * (trigger["requires"]["length"] > 0),
        "trigger asks": trigger["asks"],
        "trigger is limited": each * (trigger["mark"] != 0),
        "trigger takes": np.minimum(each, 0),
    }
    return {name: owned @ sizes for name, sizes in by_trigger.items()}

"""The experiments of the risk study: who is changed, and how."""

from dataclasses import dataclass, replace
from itertools import starmap

from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.phrases import NOTHING, amounts
from simcore.config.schema import Table
from simcore.errors import BadInput
from simcore.jit.primitives import has

PLAYED, INSURED, AS_GIVEN = "played", "played, insured", "as given"

IMMUNE = HandicapSpec(immune=True)
BORROWING = {
    "none": HandicapSpec(most_warps=0),
    "at most one": HandicapSpec(most_warps=1),
    "at least one": HandicapSpec(least_warps=1),
    "all": HandicapSpec(least_warps=n.WARP_TILE_COUNT),
}
OPPONENTS = {"cautious": BORROWING["none"], "reckless": BORROWING["all"]}

MAIN_ARMS = {
    "immune": IMMUNE,
    "at once": HandicapSpec(evacuate_at_once=True),
    "never": HandicapSpec(no_evacuation=True),
    "none": BORROWING["none"],
    "all": BORROWING["all"],
}
_CURVE_ARMS = {**BORROWING, "immune": IMMUNE, "all, immune": replace(BORROWING["all"], immune=True)}

# Each comparison is its second arm less its first. "Insured" arms are worked out, not played.
MAIN_PAIRS = {
    "evacuation risk": (PLAYED, INSURED),
    "anomaly risk": (PLAYED, "immune"),
    "anomaly less evacuation risk": (INSURED, "immune"),
    "at once against waiting": (PLAYED, "at once"),
    "at once against never": ("never", "at once"),
    "waiting against never": ("never", PLAYED),
    "never evacuating": (PLAYED, "never"),
    "borrowing none": (PLAYED, "none"),
    "borrowing all": (PLAYED, "all"),
}
_COST_PAIR = {"anomaly risk": (PLAYED, "immune")}
_CURVE_PAIRS = {
    **{f"curve: {arm}": ("none", arm) for arm in (PLAYED, *_CURVE_ARMS)},
    **_COST_PAIR,
    "anomaly risk, borrowing all": ("all", "all, immune"),
}


@dataclass(frozen=True)
class Design:
    """A match, its arms, and which of them are compared."""

    match: Match
    games: int
    handicaps: dict[str, HandicapSpec]
    pairs: dict[str, tuple[str, str]]
    opponents: str = AS_GIVEN
    gift: str = ""


def check_match(match: Match) -> None:
    if any(entrant.chronobot for entrant in match.entrants):
        raise BadInput("the risk study changes how all players borrow, so the Chronobot cannot take part")


def designs(match: Match, games: int) -> list[Design]:
    """The main experiment, and then those that get half as many games."""
    subject, *others = match.entrants
    half, rulebook = (games + 1) // 2, match.rulebook
    found = [Design(match, games, MAIN_ARMS, MAIN_PAIRS)]
    for name, handicap in OPPONENTS.items():
        against = replace(match, entrants=(subject, *(handicapped(other, handicap) for other in others)))
        found.append(Design(against, half, _CURVE_ARMS, _CURVE_PAIRS, opponents=name))
    for item in seeking_items(rulebook):
        deal = f"{rulebook.rule_key(item)}.deal"
        if item < n.FIRST_SUPERPROJECT and rulebook.get(deal) != "never":
            gifted = replace(
                match,
                rulebook=rulebook.changed({deal: "always"}),
                entrants=(handicapped(subject, HandicapSpec(gift=item)), *others),
            )
            name = f"{n.ROWS[item // n.DECK_SIZE].replace('_', ' ').title()} {rulebook.item_names[item]}"
            found.append(Design(gifted, half, {"immune": IMMUNE}, _COST_PAIR, gift=name))
    return found


def seeking_items(rulebook: Rulebook) -> list[int]:
    """The items, Leaders among them, that pay for taking a Paradox or for holding an Anomaly."""
    rules = rulebook.pack()

    def seeks(number: int) -> bool:
        item = rules.items[number]
        options = range(item.first_option, item.first_option + item.option_count)
        gives_paradox = any(has(rules.options[option].gain.kinds, n.GAIN_PARADOX) for option in options)
        triggers = rulebook.get(rulebook.rule_key(number))["on"].items()
        return gives_paradox or item.abilities[n.ANOMALY_VP] > 0 or any(starmap(_rewards_risk, triggers))

    return [item for item in sorted(rulebook.item_names) if item < n.FIRST_BOARD and seeks(item)]


def _rewards_risk(event: str, trigger: Table) -> bool:
    """Whether a trigger gives something with a Paradox, or for Paradoxes or Anomalies."""
    gain, *counted = (amounts(trigger.get(key, NOTHING)).keys() for key in ("gain", "if", "per"))
    risky = event in ("anomaly", "seal") or any(words & {"anomaly", "paradox"} for words in (gain, *counted))
    return risky and bool(gain - {"paradox", "paradox removed"})


def seekers(rulebook: Rulebook) -> dict[str, list[str]]:
    """The Leaders and the Evacuation conditions that want Paradoxes or Anomalies, by column."""
    leaders = [rulebook.item_names[item] for item in seeking_items(rulebook) if item in rulebook.leader_paths]
    conditions = [
        name
        for name, condition in zip(rulebook.condition_names, rulebook.pack().conditions, strict=False)
        for terms in (condition.requires, condition.bonus_per)
        if n.COUNT_ANOMALIES in list(terms.counted)[: terms.length]
    ]
    return {"condition": conditions, "leader": leaders}

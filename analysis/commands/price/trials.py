"""A card in every game, against its absence, and the printed cards that it is set against."""

from analysis.commands.whatif.answer import with_changes
from analysis.commands.whatif.measures import items_built
from analysis.engine.collecting import Branched, Experiment, Played
from analysis.estimates.groups import rates
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook, load_rules

FEWEST_PEERS = 3


def _deck_of(rulebook: Rulebook, item: int) -> list[int]:
    return [other for other in sorted(rulebook.item_names) if other // n.DECK_SIZE == item // n.DECK_SIZE]


def _is_printed(rulebook: Rulebook, item: int) -> bool:
    section, key = rulebook.rule_key(item).split(".")
    return key in load_rules().values[section]


def printed_peers(rulebook: Rulebook, item: int) -> list[int]:
    return [
        other
        for other in _deck_of(rulebook, item)
        if other != item and _is_printed(rulebook, other) and _deal(rulebook, other) != "never"
    ]


def _deal(rulebook: Rulebook, item: int) -> str:
    return rulebook.get(f"{rulebook.rule_key(item)}.deal")


def forced(match: Match, item: int, subject: int, changes: dict[str, object]) -> Match:
    """The match with this item forced, and no other of its deck. A new item stays out of its peers' games."""
    rulebook = match.rulebook
    deals = {other: "random" for other in _deck_of(rulebook, item) if _deal(rulebook, other) == "always"}
    if not _is_printed(rulebook, subject):
        deals[subject] = "never"
    deals[item] = "always"
    return with_changes(
        match, {f"{rulebook.rule_key(each)}.deal": deal for each, deal in deals.items()} | changes
    )


def trial_experiment(item: int, match: Match, games: int, place: int) -> Experiment:
    """How often anyone builds the item, and the VP that one player loses when it is forbidden to them."""
    name = match.rulebook.item_names[item]

    def measure(totals: Totals, allowed: Played, forbidden: Branched) -> None:
        totals.add("built", rates, items_built(allowed.games, allowed.builds, [name]), f"built {name}")
        totals.add("worth", paired, forbidden.own, allowed.own, "score")

    return Experiment([match], games, measure, place, branch=HandicapSpec(forbid=(item,)))


def trial_row(name: str, tables: Tables) -> dict[str, object]:
    row: dict[str, object] = {"item": name}
    for (measure, table), value in zip(tables.items(), ("rate", "difference"), strict=True):
        names = (measure, f"{measure}_low", f"{measure}_high")
        row |= zip(names, table.loc[0, [value, "low", "high"]], strict=True)
    return row

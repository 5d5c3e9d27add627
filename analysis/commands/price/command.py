"""`anasim price`: the VP, cost or amount at which a card is like the others of its kind."""

import pandas as pd

from analysis.commands.price import page
from analysis.commands.price.leader import price_leader
from analysis.commands.price.price_axis import read_axis
from analysis.commands.whatif.answer import Answer, about, read_games, with_changes, write_folder
from analysis.commands.whatif.measures import items_built
from analysis.engine.collecting import Branched, Experiment, Played, collect
from analysis.engine.command import command
from analysis.engine.options import Number
from analysis.engine.workspace import Workspace
from analysis.estimates.groups import rates
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.pages.caveats import match_caveats
from simcore.anachrony import names as n
from simcore.anachrony.driving.family import SUBJECT
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.errors import BadInput

GAMES = 15_000
_FEWEST_PEERS = 3


@command(arguments=["item"])
def price(
    work: Workspace, item: str | int | None = None, games: Number | None = None, *, vary: str = "vp"
) -> Answer:
    """Force an item into the game at each VP or cost, and set it against the printed ones of its kind.

    The table has a row for each `value`: how often the item is `built`, what it is `worth` in VP, their
    intervals, and a `verdict`. For a Leader it has the `win_rate`, and its `gap` to the Path's other Leaders.
    """
    if item is None:
        raise BadInput("name the ITEM to price: a building, a Superproject or a Leader")
    count, match = read_games(GAMES if games is None else games), work.setup.match()
    rulebook = match.rulebook
    subject = rulebook.find_item(str(item))
    name, deck = rulebook.item_names[subject], subject // n.DECK_SIZE
    if subject in rulebook.leader_paths:
        return price_leader(work, match, subject, read_axis(vary, rulebook, subject), count)
    if subject >= n.FIRST_ANOMALY_TILE:
        raise BadInput(f"{name} is an Anomaly tile, which has no price: anasim risk tells what it costs")
    if match.entrants[SUBJECT].chronobot:
        raise BadInput("the Chronobot pays no prices: name the other strategy first")
    axis, kind = read_axis(vary, rulebook, subject), n.DECKS[deck].replace("_", " ").title()
    peers = _printed_peers(rulebook, subject)
    if len(peers) < _FEWEST_PEERS:
        raise BadInput(
            f"these rules leave fewer than {_FEWEST_PEERS} other printed ones to set {name} against"
        )
    trials = [(subject, _forced(match, subject, subject, axis.setting(value))) for value in axis.values]
    trials += [(peer, _forced(match, peer, subject, {})) for peer in peers]

    work.begin(match, subject, axis.spelt, count, item=name, vary=axis.spelt, games=count)
    found = collect(work, [_experiment(*trial, count, place) for place, trial in enumerate(trials)])
    rows = [_row(rulebook.item_names[each], found[place]) for place, (each, _) in enumerate(trials)]
    table = pd.DataFrame(rows).round(12)  # so that equal figures compare as equal
    own, printed = table[: len(axis.values)].drop(columns="item"), table[len(axis.values) :]
    own.insert(0, "value", list(axis.values))
    called = f"{kind} {name}" if name.isdigit() else name
    priced = page.Priced(called, kind, rulebook.describe(subject), axis, own, printed)
    played = f"{count:,} pairs of games for each of {len(own)} values and {len(peers)} printed items"
    played += f", seed {match.seed}"
    notes = match_caveats(match, *(each for _, each in trials[: len(own)]))
    tables, report = {"price": priced.judged}, None
    if work.folder:
        sections = [*page.sections(priced, notes), about(work.describe(match), played)]
        report = write_folder(work.folder, tables, f"The price of {called}", played, sections)
    return Answer("\n\n".join([f"{played}.", page.summary(priced), *notes]), tables, report)


def _deck_of(rulebook: Rulebook, item: int) -> list[int]:
    return [other for other in sorted(rulebook.item_names) if other // n.DECK_SIZE == item // n.DECK_SIZE]


def _is_printed(rulebook: Rulebook, item: int) -> bool:
    section, key = rulebook.rule_key(item).split(".")
    return key in load_rules().values[section]


def _printed_peers(rulebook: Rulebook, item: int) -> list[int]:
    return [
        other
        for other in _deck_of(rulebook, item)
        if other != item and _is_printed(rulebook, other) and _deal(rulebook, other) != "never"
    ]


def _deal(rulebook: Rulebook, item: int) -> str:
    return rulebook.get(f"{rulebook.rule_key(item)}.deal")


def _forced(match: Match, item: int, subject: int, changes: dict[str, object]) -> Match:
    """The match with this item forced, and no other of its deck. A new item stays out of its peers' games."""
    rulebook = match.rulebook
    deals = {other: "random" for other in _deck_of(rulebook, item) if _deal(rulebook, other) == "always"}
    if not _is_printed(rulebook, subject):
        deals[subject] = "never"
    deals[item] = "always"
    return with_changes(
        match, {f"{rulebook.rule_key(each)}.deal": deal for each, deal in deals.items()} | changes
    )


def _experiment(item: int, match: Match, games: int, place: int) -> Experiment:
    """How often anyone builds the item, and the VP that one player loses when it is forbidden to them."""
    name = match.rulebook.item_names[item]

    def measure(totals: Totals, allowed: Played, forbidden: Branched) -> None:
        totals.add("built", rates, items_built(allowed.games, allowed.builds, [name]), f"built {name}")
        totals.add("worth", paired, forbidden.own, allowed.own, "score")

    return Experiment([match], games, measure, place, branch=HandicapSpec(forbid=(item,)))


def _row(name: str, tables: Tables) -> dict[str, object]:
    row: dict[str, object] = {"item": name}
    for (measure, table), value in zip(tables.items(), ("rate", "difference"), strict=True):
        names = (measure, f"{measure}_low", f"{measure}_high")
        row |= zip(names, table.loc[0, [value, "low", "high"]], strict=True)
    return row

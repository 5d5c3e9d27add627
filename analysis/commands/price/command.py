"""`anasim price`: the VP or cost at which a building or Superproject is like the printed ones of its kind."""

from contextlib import closing

import pandas as pd

from analysis.commands.price import page as price_page
from analysis.commands.price.price_axis import read_axis
from analysis.commands.whatif.answer import (
    Answer,
    Out,
    about,
    as_lists,
    command_for,
    optional_folder,
    read_games,
    write_folder,
)
from analysis.commands.whatif.measures import items_built
from analysis.commands.whatif.variants import with_changes
from analysis.engine import options, terminal
from analysis.engine.collecting import SUBJECT, play_arms
from analysis.engine.executor import Jobs, OnProgress, workforce
from analysis.engine.options import Changes, Files, Names, Number
from analysis.estimates.groups import rates
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Totals
from analysis.pages.caveats import match_caveats
from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.errors import BadInput

GAMES = 15_000
_FEWEST_PEERS = 3


def price(
    item: str | int,
    games: Number | None = None,
    *,
    vary: str = "vp",
    players: Number | None = None,
    seed: Number | None = None,
    strategy: Files = None,
    paths: Names = None,
    leaders: Names = None,
    boards: str = "a",
    rules: Files = None,
    set: Changes = None,
    jobs: Number | None = None,
    scheduler: str | None = None,
    out: Out = None,
    progress: bool | OnProgress = False,
) -> Answer:
    """Force an item into the game at each VP or cost, and set it against the printed ones of its kind.

    The options are those of `anasim price`. The table has a row for each `value`: how often the item is
    `built`, what it is `worth` in VP, their intervals, and a `verdict`.
    """
    given, count = as_lists(strategy, rules, set), read_games(GAMES if games is None else games)
    match = options.make_match(
        players=players, seed=seed, paths=paths, leaders=leaders, boards=boards, **given
    )
    rulebook = match.rulebook
    subject = rulebook.find_item(str(item))
    name, deck = rulebook.item_names[subject], subject // n.DECK_SIZE
    if subject >= n.FIRST_LEADER:
        raise BadInput(f"{name} is a Leader, and only buildings and Superprojects have a price")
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

    with optional_folder(out) as folder:
        with (
            workforce(jobs, scheduler) as workers,
            terminal.progress(f"Seed {match.seed}", 2 * count * len(trials), progress) as on_progress,
        ):
            table = pd.DataFrame([_measure(*trial, count, workers, on_progress) for trial in trials])
        table = table.round(12)  # so that equal figures compare as equal
        own, printed = table[: len(axis.values)].drop(columns="item"), table[len(axis.values) :]
        own.insert(0, "value", list(axis.values))
        called = f"{kind} {name}" if name.isdigit() else name
        priced = price_page.Priced(called, kind, rulebook.describe(subject), axis, own, printed)
        played = f"{count:,} pairs of games for each of {len(own)} values and {len(peers)} printed items"
        played, report = f"{played}, seed {match.seed}", None
        notes = match_caveats(match)
        if folder:
            words = ["price", name, "--vary", f"{axis.good}={','.join(map(str, axis.values))}"]
            last = about(match, command_for(words, match, count, given), played)
            title, sections = f"The price of {called}", [*price_page.sections(priced, notes), last]
            report = write_folder(folder, {"price": priced.judged}, title, played, sections)
        return Answer(priced.judged, "\n\n".join([f"{played}.", price_page.summary(priced), *notes]), report)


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


def _measure(item: int, match: Match, games: int, jobs: Jobs, on_progress: OnProgress) -> dict[str, object]:
    """How often anyone builds the item, and the VP that one player loses when it is forbidden to them."""
    name, totals = match.rulebook.item_names[item], Totals()
    barred = {"barred": handicapped(match.entrants[SUBJECT], HandicapSpec(forbid=(item,)))}
    with closing(play_arms(match, barred, games, jobs, on_progress)) as chunks:
        for _, allowed, forbidden in chunks:
            totals.add("built", rates, items_built(allowed.games, allowed.builds, [name]), f"built {name}")
            totals.add("worth", paired, forbidden.own, allowed.own, "score")
    row: dict[str, object] = {"item": name}
    for (measure, table), value in zip(totals.tables().items(), ("rate", "difference"), strict=True):
        names = (measure, f"{measure}_low", f"{measure}_high")
        row |= zip(names, table.loc[0, [value, "low", "high"]], strict=True)
    return row

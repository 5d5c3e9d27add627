"""`anasim price`: the VP, cost or amount at which a card is like the others of its kind."""

import pandas as pd

from analysis.commands.price import page
from analysis.commands.price.leader import price_leader
from analysis.commands.price.price_axis import read_axis
from analysis.commands.price.trials import FEWEST_PEERS, forced, printed_peers, trial_experiment, trial_row
from analysis.commands.whatif.answer import Answer, about, read_games, write_folder
from analysis.engine import watching
from analysis.engine.collecting import collect
from analysis.engine.command import command
from analysis.engine.options import Number
from analysis.engine.workspace import Workspace
from analysis.pages.caveats import match_caveats
from simcore.anachrony import names as n
from simcore.anachrony.driving.family import SUBJECT
from simcore.errors import BadInput

GAMES = 15_000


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
    peers = printed_peers(rulebook, subject)
    if len(peers) < FEWEST_PEERS:
        raise BadInput(
            f"these rules leave fewer than {FEWEST_PEERS} other printed ones to set {name} against"
        )
    trials = [(subject, forced(match, subject, subject, axis.setting(value))) for value in axis.values]
    trials += [(peer, forced(match, peer, subject, {})) for peer in peers]

    work.begin(match, subject, axis.spelt, count, item=name, vary=axis.spelt, games=count)
    watching.stage("Playing each value, and the printed cards of its kind")
    found = collect(work, [trial_experiment(*trial, count, place) for place, trial in enumerate(trials)])
    rows = [trial_row(rulebook.item_names[each], found[place]) for place, (each, _) in enumerate(trials)]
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

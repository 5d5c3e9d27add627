"""The page of Anachronism: warriors, the order of support cards, and initiative."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
from scipy import special

from analysis.commands.study.account import TRIALS, Account, Scope, exhibit, figure_text, mean_rates, rows_of
from analysis.estimates.groups import means, rates
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wilson import Z
from analysis.pages.charts import Panel, dot_chart, heat_map
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Finding, Section
from analysis.pages.words import counted, listed
from simcore.config.schema import Table
from simcore.studies.anachronism.keys import decks, support_names
from simcore.studies.anachronism.state import SUPPORTS
from strategies.studies.anachronism import arrange

_WIN = {"win_rate": Column("Win rate", "percent", INTERVAL), **TRIALS}
_WIN_PANEL = Panel("win_rate", "Win rate", reference=0.5, reference_name="Even")
_MOST_DRAWN = 8  # warriors in a chart that gives each of them several rows or a column


def _scope(values: Table) -> Scope:
    held = decks(values).values()
    caution = (
        "These are the results of one heuristic player on both sides, who looks one turn ahead. "
        "Another player would get other figures, above all for initiative."
    )
    unused = [name for name in support_names(values) if all(deck and name not in deck for deck in held)]
    if unused and not values["duel"]["warriors"]:
        caution += (
            f" Not played, being in no deck: {listed(unused)}. "
            "Name a card in a warrior's supports, or set duel.decks=random."
        )
    return Scope(
        caution,
        f"Whole duels among {counted(len(held), 'warrior')}: placing, initiative, legality, movement and "
        "facing, attack grids, dice, critical hits, re-rolls and the ten abilities of the starter cards. "
        "Supports are laid in a random order. A draw counts as half a win.",
        "Any other ability: a card that has one is refused. Reveal and start-of-round steps, which no "
        "starter card has. Choosing a deck, or an order against a known enemy. More than two players.",
    )


def _estimate(values: Table, chunks: Iterable[Tables]) -> Tables:
    totals = Totals()
    for chunk in chunks:
        games, players = chunk["games"], chunk["players"]
        totals.add("warriors", mean_rates, players, "warrior", players["win"])
        totals.add("matchups", mean_rates, players, ["warrior", "opponent"], players["win"])
        totals.add("orders", mean_rates, players, ["warrior", "order"], players["win"])
        laid = pd.concat(
            players[["game", "win"]].assign(card=players[f"card_{round}"], round=round)
            for round in range(1, SUPPORTS + 1)
        )
        totals.add("rounds", mean_rates, laid, ["card", "round"], laid["win"])
        totals.add("cards", mean_rates, laid, "card", laid["win"])
        totals.add("styles", mean_rates, players, ["style", "opponent_style"], players["style_win"])
        alike = players[players["style"] == players["opponent_style"]]
        totals.add("skill", mean_rates, alike, ["warrior", "style"], alike["style_win"])
        first = games.assign(worth=players["initiative_worth"].to_numpy()[::2])
        totals.add("initiative", means, first, "worth", "experiment")
        totals.add("knockouts", rates, games, "knockout")
    tables = {name: table.rename(columns={"rate": "win_rate"}) for name, table in totals.tables().items()}
    for name in ("warriors", "cards"):
        tables[name] = tables[name].sort_values("win_rate", ascending=False)
    return tables | {
        "orders": _named_orders(values, tables["orders"]),
        "knockouts": totals.tables()["knockouts"],
    }


def _named_orders(values: Table, orders: pd.DataFrame) -> pd.DataFrame:
    held, names = decks(values), []
    for row in rows_of(orders):
        slots = list(range(SUPPORTS))
        arrange(slots, int(row.order))
        names.append([held[row.warrior][slot] for slot in slots])
    named = orders.assign(order=orders["order"].astype(int), cards=[", ".join(cards) for cards in names])
    short = [", ".join(card.split()[0][:8] for card in cards) for cards in names]
    return named.assign(short=short).sort_values(["warrior", "win_rate"], ascending=[True, False])


def _differ(orders: list[Any]) -> bool:
    """Whether the best and the worst are further apart than luck puts any two of so many, at 5%."""
    first, last = orders[0], orders[-1]
    error = math.hypot(first.high - first.low, last.high - last.low) / (2 * Z)
    return first.win_rate - last.win_rate > error * special.ndtri(1 - 0.025 / math.comb(len(orders), 2))


def _findings(values: Table, tables: Tables) -> Iterator[Finding]:
    warriors = rows_of(tables["warriors"])
    best, worst = warriors[0], warriors[-1]
    detail = f"{worst.warrior} wins {figure_text(worst, 'win_rate')}." if worst is not best else ""
    yield Finding(
        f"{best.warrior} wins {figure_text(best, 'win_rate')} of duels.", detail, "win_rate_by_warrior"
    )
    for warrior in warriors[:4]:
        if len(orders := rows_of(tables["orders"], warrior=warrior.warrior)) > 1:
            first, last = orders[0], orders[-1]
            yield Finding(
                f"The order of {warrior.warrior}'s supports "
                + ("matters." if _differ(orders) else "makes no difference that these trials can show."),
                f"The best ({first.cards}) wins {figure_text(first, 'win_rate')}, and the worst "
                f"({last.cards}) {figure_text(last, 'win_rate')}.",
                "win_rate_by_order",
            )
    for label, when in (("Every round", "every round"), ("Round 1", "round 1"), ("Round 5", "round 5")):
        for row in rows_of(tables["initiative"], experiment=label):
            yield Finding(
                f"Going first in {when} is worth {figure_text(row, 'mean', 'points')} points of win rate.",
                "That is against going second, in the same duels.",
                "initiative",
            )
    for row in rows_of(tables["knockouts"]):
        yield Finding(
            f"A warrior falls in {figure_text(row, 'rate')} of duels.", "The rest are decided on life."
        )


def _warrior_exhibits(tables: Tables) -> Iterator[Exhibit]:
    warriors, matchups = tables["warriors"], tables["matchups"]
    yield exhibit(
        "win_rate_by_warrior",
        "Which warrior wins?",
        "Each trial sets two different warriors against each other, at random.",
        warriors,
        {"warrior": Column("Warrior"), **_WIN},
        lambda title: dot_chart(warriors, "warrior", _WIN_PANEL, title),
    )
    if len(warriors) > 2:
        few = matchups[matchups["opponent"].isin(warriors["warrior"][:_MOST_DRAWN])]
        yield exhibit(
            "matchups",
            "Who beats whom?",
            f"The win rate of each row's warrior. The chart has a column for up to {_MOST_DRAWN} of the "
            "strongest.",
            matchups,
            {"warrior": Column("Warrior"), "opponent": Column("Against"), **_WIN},
            lambda title: heat_map(few, "warrior", "opponent", "win_rate", title, centre=0.5, reach=0.2),
        )


def _card_exhibits(values: Table, tables: Tables) -> Iterator[Exhibit]:
    cards, orders = tables["cards"], tables["orders"]
    overall = (
        tables["rounds"]["card"].astype(str).map(dict(zip(cards["card"], cards["win_rate"], strict=True)))
    )
    rounds = tables["rounds"].assign(gain=tables["rounds"]["win_rate"] - overall)
    yield exhibit(
        "win_rate_by_round",
        "In which round should a card come?",
        "The chart has the points of win rate above or below the card's own average. The order is dealt at "
        "random, so this is cause and effect.",
        rounds,
        {"card": Column("Card"), "round": Column("Round", "whole"), **_WIN},
        lambda title: heat_map(
            rounds, "card", "round", "gain", title, column_axis="Round", unit="points", centre=0, reach=0.05
        ),
    )
    if any(decks(values).values()):
        shown = orders[orders["warrior"].isin(orders["warrior"].unique()[:_MOST_DRAWN])].groupby("warrior")
        ends = orders[orders.index.isin([*shown.head(3).index, *shown.tail(3).index])]
        yield exhibit(
            "win_rate_by_order",
            "Which order of supports is best?",
            "The chart has each warrior's three best and three worst of the 24 orders, against an enemy "
            "whose order is random. Being picked from so many, the extremes are a little overstated.",
            orders.drop(columns="short"),
            {"warrior": Column("Warrior"), "cards": Column("Rounds 1 to 4"), **_WIN},
            lambda title: dot_chart(ends, "short", _WIN_PANEL, title, heading="warrior"),
        )
    if not all(decks(values).values()):
        yield exhibit(
            "win_rate_by_card",
            "Which support card wins?",
            "The win rate of those who held each card. It is the card's own effect if all decks are random.",
            cards,
            {"card": Column("Card"), **_WIN},
            lambda title: dot_chart(cards, "card", _WIN_PANEL, title),
        )


def _sections(values: Table, tables: Tables) -> Iterator[Section]:
    initiative, skill, styles = tables["initiative"], tables["skill"], tables["styles"]
    yield Section("Warriors", list(_warrior_exhibits(tables)))
    yield Section("Support cards", list(_card_exhibits(values, tables)))
    worth = Panel("mean", "Points of win rate, first less second", "points", reference=0)
    first = exhibit(
        "initiative",
        "What is winning initiative worth?",
        "A duel is played with one side made to go first, and then the other, on the same cards and dice. "
        "Below zero, going second is better.",
        initiative,
        {"experiment": Column("First in"), "mean": Column("Points", "points", INTERVAL), **TRIALS},
        lambda title: dot_chart(initiative, "experiment", worth, title),
    )
    yield Section("Initiative", [first])
    alike = exhibit(
        "win_rate_by_style",
        "Do the warriors' win rates depend on the player?",
        "Both sides play in one style. Careful is the study's player. Reckless ignores the enemy's next "
        "turn. Random makes any legal attack, or else any move.",
        skill,
        {"warrior": Column("Warrior"), "style": Column("Both play"), **_WIN},
        lambda title: dot_chart(skill, "warrior", _WIN_PANEL, title, series="style"),
    )
    unlike = styles[styles["style"].cat.codes < styles["opponent_style"].cat.codes]
    columns = {"style": Column("Style"), "opponent_style": Column("Against"), **_WIN}
    ladder = Exhibit(
        "styles", "How good is the player?", "Warriors are dealt at random.", unlike, None, columns
    )
    yield Section("Players", [alike, ladder])


_CREDIT = "Anachronism is by Michael A. Brown, and was published by TriKing Games."
ACCOUNT = Account(_CREDIT, _scope, _estimate, _findings, _sections)

"""From the ledger: a subject's VP by source, and its income and actions by Era, against its rivals'."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from analysis.commands.why.subject import CONDITIONS, ENDGAME, LEADERS, PATHS, Subject, dealt_to, results
from analysis.commands.why.worth import SMALLEST_VP
from analysis.engine.collecting import Played
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.verdicts import judge
from analysis.pages.words import listed
from simcore.anachrony import names as n
from simcore.anachrony.driving.ledger import sources as s
from simcore.anachrony.driving.ledger.reciter import Reciter
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook

DECKS = ("Power Plants", "Factories", "Life Supports", "Labs", "Superprojects")
ALL_ERAS = "All"
_PIECE_GAMES = 4096
_INCOME = {
    "Resources": range(n.RESOURCES),
    "Water": [n.WATER],
    "Energy Cores": [n.ENERGY],
    "Workers": range(s.FIRST_WORKER, s.FIRST_SHAPE),
    "Breakthroughs": range(s.FIRST_SHAPE, s.MORALE),
    "Time Travel steps": [s.TIME_TRAVELS],
    "VP tokens": [n.VP],
}
_ACTIONS = {
    **{s.PLAIN[source]: [source] for source in range(s.CONSTRUCT, s.FORCE_WORKERS + 1)},
    "Trade": [n.TRADE_ITEM],
    "Seal an Anomaly": [n.SEAL_ITEM],
    "Evacuate": range(s.CONDITION, s.ENDGAME_CARD),
    "Use a card": [*range(n.FIRST_LEADER), *range(n.FIRST_BOARD, n.TRADE_ITEM)],
    "Use the Leader": range(n.FIRST_LEADER, n.FIRST_BOARD),
}


class Grouping(NamedTuple):
    """Names for groups of sources or goods."""

    names: list[str]
    places: NDArray[np.int64]  # by source or good, its group or -1


def _grouping(names: Mapping[int, str], count: int) -> Grouping:
    distinct, places = list(dict.fromkeys(names.values())), np.full(count, -1)
    places[list(names)] = [distinct.index(name) for name in names.values()]
    return Grouping(distinct, places)


def _grouped(groups: Mapping[str, Sequence[int]], count: int) -> Grouping:
    return _grouping({member: name for name, members in groups.items() for member in members}, count)


def vp_sources(subject: Subject, rulebook: Rulebook) -> Grouping:
    """What only one player can have goes by its kind, so that a Leader's VP stand beside other Leaders'."""
    cards = s.card_names(rulebook)
    if subject.is_card:
        blocks = {s.PRINTED_VP: "printed VP", 0: "VP tokens", s.ABILITY_VP: "ability at the final scoring"}
        names = {first + item: f"{subject.name}: {what}" for first, what in blocks.items() for item in cards}
        names |= {s.ENDGAME_CARD + card: subject.name for card in range(len(rulebook.endgame_cards))}
        return _grouping(names, s.SOURCE_COUNT)
    leader = subject.name if subject.kind == LEADERS else "Leader"
    if subject.kind == PATHS:
        leader += f" ({listed([one.name for one in dealt_to(subject.key, LEADERS, rulebook)], 3)})"
    names = {}
    for source, name in s.source_names(rulebook).items():
        item = source % n.ITEM_COUNT if source < s.CAPITAL_TILE else n.NONE
        if item in rulebook.leader_paths:
            name = leader
        elif s.PRINTED_VP <= source < s.ABILITY_VP:
            name = f"{DECKS[item // n.DECK_SIZE]}' printed VP" if item < n.FIRST_LEADER else "Anomalies"
        elif s.ABILITY_VP <= source < s.CAPITAL_TILE:
            name = f"{cards[item]} (final scoring)"
        elif s.CAPITAL_TILE <= source < s.CONDITION:
            name = "Collapsing Capital tiles (VP tokens)"
        elif s.CONDITION <= source < s.ENDGAME_CARD:
            name = "Evacuation" + f": {subject.name}" * (subject.kind == CONDITIONS)
        elif s.ENDGAME_CARD <= source < s.CONSTRUCT:
            name = name.replace(s.SCORING, "Endgame card: ", 1)
        else:
            name = name.removeprefix(s.SCORING) if source >= s.ANOMALY_VP else f"{name} (VP tokens)"
        names[source] = name
    return _grouping(names, s.SOURCE_COUNT)


class Accounts:
    """Adds up ledgers by holder: a player, or for a card each time that a player gets one of its kind."""

    def __init__(self, subject: Subject, rivals: Sequence[Subject], match: Match) -> None:
        self._subject, self._rivals, self._players = subject, rivals, match.players
        self._eras = match.rulebook.values["game"]["eras"] + 1
        self.sources = vp_sources(subject, match.rulebook)
        self._income = _grouped(_INCOME, s.COUNTED)
        uses = {"Uses": range(n.ITEM_COUNT)}
        self._actions = _grouped(uses if subject.is_card else _ACTIONS, s.SOURCE_COUNT)

    def measure(self, matches: Sequence[Match], totals: Totals, *arms: Played) -> None:
        """The first arm is the subject's. Any others have one rival each in its place."""
        pieces = [self._pieces(match, arm) for match, arm in zip(matches, arms, strict=True)]
        for first, *others in zip(*pieces, strict=True):
            own = self.belongs_to(self._subject, first)
            theirs = [
                table[self.belongs_to(one, table)] for one, table in zip(self._rivals, others, strict=False)
            ]
            columns = [column for column in first if column.startswith(("vp ", "income ", "actions "))]
            totals.add("accounts", paired, pd.concat(theirs or [first[~own]]), first[own], columns)

    def belongs_to(self, subject: Subject, holders: pd.DataFrame) -> pd.Series:
        return holders["card"] == subject.code if subject.is_card else subject.holds(holders)

    def _pieces(self, match: Match, played: Played) -> Iterator[pd.DataFrame]:
        reciter, players = Reciter(match, counts_more=True), results(played)
        for first in range(0, len(played.moves), _PIECE_GAMES):
            rows = slice(first * self._players, (first + _PIECE_GAMES) * self._players)
            games = played.games[first : first + _PIECE_GAMES]
            yield self.holders(reciter, played.moves[first : first + _PIECE_GAMES], games, players[rows])

    def holders(
        self, reciter: Reciter, moves: pa.Table, games: pd.DataFrame, players: pd.DataFrame
    ) -> pd.DataFrame:
        """A row for each holder, with the columns `vp GROUP`, `income GROUP ERA` and `actions GROUP ERA`."""
        rows = reciter.rows(moves)
        source, good, era, amount = (
            rows[name].astype(np.int64) for name in ("source", "good", "era", "amount")
        )
        holder = rows["game"].astype(np.int64) * self._players + rows["seat"] - 1
        holders = players.reset_index(drop=True)
        if self._subject.is_card:
            holders, holder = self._card_holders(games, holders, holder, source, good)

        def sums(groups: NDArray[Any], counted: NDArray[Any], width: int) -> NDArray[Any]:
            kept = counted & (groups >= 0) & (holder >= 0)
            cells = holder[kept] * width + groups[kept]
            return np.bincount(cells, amount[kept], len(holders) * width).reshape(len(holders), width)

        vp = sums(self.sources.places[source], good == n.VP, len(self.sources.names))
        columns = {f"vp {place}": column for place, column in enumerate(vp.T)}
        tokens = (source < s.PRINTED_VP) | (source >= s.CAPITAL_TILE) & (source < s.CONDITION)
        tokens |= (source >= s.CONSTRUCT) & (source < s.ANOMALY_VP)
        for table, grouping, key, counted in (
            ("income", self._income, good, tokens & (amount > 0)),
            ("actions", self._actions, source, good == s.ACTION),
        ):
            cells = sums(grouping.places[key] * self._eras + era, counted, len(grouping.names) * self._eras)
            cells = cells.reshape(len(holders), len(grouping.names), self._eras)
            for place in range(len(grouping.names)):
                columns |= {f"{table} {place} {at}": cells[:, place, at] for at in range(self._eras)}
                columns[f"{table} {place} {ALL_ERAS}"] = cells[:, place].sum(axis=1)
        return holders.join(pd.DataFrame(columns))

    def _card_holders(
        self,
        games: pd.DataFrame,
        players: pd.DataFrame,
        player: NDArray[Any],
        source: NDArray[Any],
        good: NDArray[Any],
    ) -> tuple[pd.DataFrame, NDArray[Any]]:
        """The holders, and the one to whom each row of the ledger belongs, or -1.

        An Endgame card is held by every player of a game in which it is face up.
        """
        kind = [self._subject, *self._rivals]
        if self._subject.kind == ENDGAME:
            card = np.where((source >= s.ENDGAME_CARD) & (source < s.CONSTRUCT), source - s.ENDGAME_CARD, -1)
            dealt = games.filter(regex=r"^endgame_\d+$")
            shown = {one.code: dealt.eq(one.key).any(axis=1).to_numpy().repeat(self._players) for one in kind}
            held = np.concatenate([np.flatnonzero(up) * n.ITEM_COUNT + code for code, up in shown.items()])
        else:
            card = np.where(source < s.CAPITAL_TILE, source % n.ITEM_COUNT, -1)
            got = (good == s.CARD) & np.isin(card, [one.code for one in kind])
            held = np.unique(player[got] * n.ITEM_COUNT + card[got])
        holders = players.iloc[held // n.ITEM_COUNT].assign(card=held % n.ITEM_COUNT).reset_index(drop=True)
        keys = np.where(card >= 0, player * n.ITEM_COUNT + card, -1)
        return holders, pd.Index(held).get_indexer(pd.Index(keys))

    def tables(self, found: pd.DataFrame) -> Tables:
        """`sources`, with a `verdict`, then `income` and `actions`. What nobody ever had is left out."""
        table = found.rename(columns={"variant": "own", "baseline": "others"})
        words = table["measure"].astype(str).str.split(expand=True).reindex(columns=range(3))
        table = table.assign(table=words[0], place=words[1].astype(int), era=words[2])
        had = table[["own", "others"]].abs().sum(axis=1) > 0
        figures = ["own", "others", "difference", "low", "high"]
        vp = table[had & (table["table"] == "vp")]
        vp = vp.assign(source=[self.sources.names[place] for place in vp["place"]])
        sources = judge(vp, SMALLEST_VP) if len(vp) else vp.assign(verdict="")
        tables = {
            "sources": sources[["source", *figures, "verdict"]].rename(
                columns={"own": "vp", "others": "others_vp"}
            )
        }
        for name, what, grouping in (("income", "good", self._income), ("actions", "action", self._actions)):
            rows, used = table[table["table"] == name], table[had & (table["table"] == name)]
            rows = rows[rows["place"].isin(used["place"]) & rows["era"].isin(used["era"])]
            rows = rows.assign(**{what: [grouping.names[place] for place in rows["place"]]})
            tables[name] = (
                rows[[what, "era", *figures]].replace({"era": {"0": "Start"}}).reset_index(drop=True)
            )
        return tables

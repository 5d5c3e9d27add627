"""Whether a building or Superproject is fair, and the smallest edits that make it so, as `price` judges."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.commands.patching.edits import edit_in_words
from analysis.commands.patching.levers import patched
from analysis.commands.price.page import FAIR, MIXED, NEAR, STRONG, Priced
from analysis.commands.price.price_axis import PriceAxis
from analysis.commands.price.trials import FEWEST_PEERS, forced, printed_peers, trial_experiment, trial_row
from analysis.commands.report.components import SELDOM
from analysis.commands.whatif.numbers import keys_under, numbers_of
from analysis.commands.why import figures
from analysis.commands.why.study import Study
from analysis.engine.setup import shell_word
from analysis.estimates.sums import Tables
from analysis.pages.charts import number_text
from analysis.pages.model import Finding
from analysis.pages.words import percent
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook

PRICE_SHARE = 0.4  # of an experiment's games, for each value and each card to compare with
_BEYOND_PEERS = 3  # VP
_MOST_VALUES = 12
_NO_EDIT = (FAIR, NEAR)
_SAID = {NEAR: NEAR, MIXED: "is strong by one measure and weak by the other"}


def _axes(rulebook: Rulebook, item: int, peers: list[int]) -> Iterator[PriceAxis]:
    """Its VP, and the largest amount that it gives."""
    table = rulebook.rule_key(item)
    now = rulebook.get(f"{table}.vp")
    most = max(rulebook.get(f"{rulebook.rule_key(peer)}.vp") for peer in peers) + _BEYOND_PEERS
    values = sorted({now, *range(0, most + 1, 1 + most // _MOST_VALUES)})
    yield PriceAxis(f"{table}.vp", "vp", "", now, values)
    numbers = numbers_of(rulebook)
    gains = [key for key in keys_under(table, numbers) if {"gain", "when_built"} & {*key.split(".")[2:-1]}]
    if gains:
        key = max(gains, key=numbers.__getitem__)
        step = 1 + numbers[key] // _MOST_VALUES
        tried = [
            value for value in range(numbers[key] + 2 * step, 0, -step) if patched(rulebook, {key: value}, [])
        ]
        if len(tried) > 1:
            yield PriceAxis(key, key.removeprefix(f"{table}."), "", numbers[key], tried[::-1])


class Pricing:
    def __init__(self, study: Study) -> None:
        match, item, self._study = study.match, study.subject.code, study
        self._peers = printed_peers(match.rulebook, item)
        enough = len(self._peers) >= FEWEST_PEERS
        self._axes = list(_axes(match.rulebook, item, self._peers)) if enough else []
        trials: list[tuple[int, dict[str, Any]]] = [(peer, {}) for peer in self._peers * enough]
        trials += [(item, axis.setting(value)) for axis in self._axes for value in axis.values]
        games = max(round(PRICE_SHARE * study.games), 2)
        self._items = [each for each, _ in trials]
        self.experiments = [
            trial_experiment(each, forced(match, each, item, changes), games, place)
            for place, (each, changes) in enumerate(trials)
        ]

    def conclude(self, found: dict[Any, Tables]) -> None:
        """Give the study its standing and its edits."""
        study, rulebook = self._study, self._study.match.rulebook
        if not self._axes:
            study.standing = Finding(
                f"Too few printed cards of its kind are left to judge {study.subject.name} by."
            )
            study.remedy = Finding("No edit is suggested.")
            return
        rows = iter(
            trial_row(rulebook.item_names[item], found[place]) for place, item in enumerate(self._items)
        )
        printed = pd.DataFrame([next(rows) for _ in self._peers]).round(12)
        kind = n.DECKS[study.subject.code // n.DECK_SIZE].replace("_", " ").title()
        prices = []
        for axis in self._axes:
            own = pd.DataFrame([next(rows) | {"value": value} for value in axis.values]).round(12)
            prices.append(Priced(study.subject.name, kind, "", axis, own.drop(columns="item"), printed))
        [now] = [row for row in prices[0].judged.to_dict("records") if row["value"] == self._axes[0].now]
        own = pd.DataFrame([now | {"item": rulebook.item_names[study.subject.code]}])[printed.columns]
        study.tables["standing"] = pd.concat([own, printed]).rename(columns={"item": "name"})
        study.standing = _standing(prices[0], now)
        study.direction = (
            0 if now["verdict"] in (FAIR, NEAR, MIXED) else 1 if now["verdict"] == STRONG else -1
        )
        edits = [
            edit
            for each in (prices if now["verdict"] not in _NO_EDIT else ())
            for edit in nearest_fair(each.judged, rulebook, each.axis.key, each.axis.now)
        ]
        edits.sort(key=lambda edit: edit["verdict"] != FAIR)
        study.tables["edits"] = pd.DataFrame(edits, columns=["edit", "set", *printed.columns[1:], "verdict"])
        study.remedy = card_remedy(edits, now["verdict"], "Try other values, or a cost, with anasim price.")


def _standing(priced: Priced, now: figures.Row) -> Finding:
    built = " to ".join(map(percent, priced.usual("built")))
    worth = " to ".join(number_text(end, "number") for end in priced.usual("worth"))
    own = f"being allowed to build it is worth {figures.amount(now, 'worth')}, on average over all players"
    if now["built"] < SELDOM:
        own = "that is too seldom to show what it is worth to a builder"
    return Finding(
        f"{priced.name} {_SAID.get(now['verdict'], 'is ' + now['verdict'])}.",
        f"When it is sure to come up, it is built in {figures.rate(now, 'built')} of games, and {own}. "
        f"The middle half of the {priced.peers} are built in {built}, and worth {worth} VP.",
        "standing",
    )


def nearest_fair(judged: pd.DataFrame, rulebook: Rulebook, key: str, now: int) -> list[dict[Any, Any]]:
    """Of rows with a `value` of the key and a `verdict`, the fair one that changes least, if there is one."""
    rows = [row for row in judged.to_dict("records") if row["verdict"] in _NO_EDIT and row["value"] != now]
    rows.sort(key=lambda row: (row["verdict"] != FAIR, abs(row["value"] - now)))
    return [
        row | {"edit": edit_in_words(rulebook, key, row["value"]), "set": f"{key}={row['value']}"}
        for row in rows[:1]
    ]


def card_remedy(edits: list[dict[Any, Any]], verdict: str, advice: str) -> Finding:
    if edits:
        then = "is then fair" if edits[0]["verdict"] == FAIR else "may then be fair"
        return Finding(
            f"Try this: {edits[0]['edit']}.",
            f"It {then}. To play it: --set {shell_word(edits[0]['set'])}",
            "edits",
        )
    if verdict in _NO_EDIT:
        return Finding("It needs no edit." if verdict == FAIR else "No edit is suggested.")
    return Finding("None of the single edits that were tried makes it fair.", advice)

"""Whether an Anomaly tile hurts about as much as the others, and the VP at which it would."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.commands.price.page import FAIR, NEAR, STRONG, USUAL, WEAK
from analysis.commands.whatif.answer import with_changes
from analysis.commands.why import figures
from analysis.commands.why.fair_prices import PRICE_SHARE, card_remedy, nearest_fair
from analysis.commands.why.study import Study
from analysis.commands.why.subject import TILES, Subject
from analysis.engine.collecting import Branched, Experiment, Played
from analysis.estimates.pairs import paired
from analysis.estimates.sums import Tables, Totals
from analysis.pages.charts import number_text
from analysis.pages.model import Finding
from simcore.anachrony.driving.handicaps import HandicapSpec
from simcore.anachrony.driving.match import Match

TILE_ERA = 3  # in which an experiment gives a tile
_WIDEST_FAIR = 1.0  # VP: with a wider interval, an estimate may be among the usual ones by luck
_SAID = {STRONG: "is too mild", WEAK: "is too harsh", FAIR: "is fair", NEAR: NEAR}
_FIGURES = {"difference": "worth", "low": "worth_low", "high": "worth_high"}


def gift_of(subject: Subject, match: Match) -> HandicapSpec:
    era = min(TILE_ERA, match.rulebook.values["game"]["eras"]) if subject.kind == TILES else 0
    return HandicapSpec(gift=subject.code, gift_place=era)


def _measure(totals: Totals, without: Played, given: Branched) -> None:
    totals.add("worth", paired, without.own, given.own, "score")


class TilePricing:
    def __init__(self, study: Study) -> None:
        subject, match, self._study = study.subject, study.match, study
        self._key = f"{subject.rule_key}.vp"
        self._now = match.rulebook.get(self._key)
        printed = [one.card(match.rulebook).values["vp"] for one in study.rivals] or [self._now]
        self._values = sorted({self._now, *range(max(min(printed) - 3, -12), min(max(printed) + 3, 4))})
        trials = [(one, match) for one in study.rivals]
        trials += [(subject, with_changes(match, {self._key: value})) for value in self._values]
        games = max(round(PRICE_SHARE * study.games), 2)
        self.experiments = [
            Experiment([arm], games, _measure, place, branch=gift_of(one, match))
            for place, (one, arm) in enumerate(trials)
        ]

    def conclude(self, found: dict[Any, Tables]) -> None:
        """Give the study its standing and its edits."""
        study, count = self._study, len(self._study.rivals)
        table = pd.concat([found[place]["worth"] for place in range(len(found))], ignore_index=True)
        table = table[list(_FIGURES)].rename(columns=_FIGURES)
        others, own = table[:count].assign(name=[one.name for one in study.rivals]), table[count:]
        low, high = others["worth"].quantile(list(USUAL))
        cases = [own["worth"].between(low, high), own["worth_high"] < low, own["worth_low"] > high]
        own = own.assign(value=self._values, verdict=np.select(cases, [FAIR, WEAK, STRONG], NEAR))
        [now] = own[own["value"] == self._now].to_dict("records")
        if now["verdict"] == FAIR and now["worth_high"] - now["worth_low"] > _WIDEST_FAIR:
            now["verdict"] = NEAR
        standing = pd.concat([pd.DataFrame([now | {"name": study.subject.name}]), others])
        study.tables["standing"] = standing[["name", *_FIGURES.values()]]
        usual = " to ".join(number_text(end, "number") for end in (low, high))
        era = gift_of(study.subject, study.match).gift_place
        study.standing = Finding(
            f"{study.subject.name} {_SAID[now['verdict']]}.",
            f"Given to a player in Era {era}, it changes their score by "
            f"{figures.amount(now, 'worth')}."
            + f" The middle half of the other tiles change it by {usual} VP."
            * (count > 0),
            "standing",
        )
        study.direction = {STRONG: 1, WEAK: -1}.get(now["verdict"], 0)
        edits = nearest_fair(own, study.match.rulebook, self._key, self._now) if study.direction else []
        study.tables["edits"] = pd.DataFrame(edits, columns=["edit", "set", *_FIGURES.values(), "verdict"])
        study.remedy = card_remedy(edits, now["verdict"], "Its VP alone cannot: change its text.")

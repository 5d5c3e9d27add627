"""What the confirming games of `balance` show, as tables and sentences."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import pandas as pd

from analysis.commands.balance.search import AFTER_RETUNING, MAIN, Answer, Question
from analysis.commands.patching.edits import patch_in_words
from analysis.commands.patching.gaps import Gap, largest_gap
from analysis.commands.patching.scoreboard import KINDS, Scoreboard
from analysis.estimates.intervals import rate_table
from analysis.estimates.wins import win_rate_gaps
from analysis.pages.words import counted, listed, percent, points
from simcore.anachrony.driving.match import Match

NO_PATCH = "No patch"
MOST_IN_A_SENTENCE = 6  # edits


def gap_text(gap: Gap) -> str:
    return f"{100 * gap.size:.1f} points ({100 * gap.low:.1f} to {100 * gap.high:.1f})"


class Verdict:
    def __init__(self, question: Question, answer: Answer) -> None:
        self.question, self.answer = question, answer
        self.rulebook = question.matches[0].rulebook
        self.board = Scoreboard(self.rulebook, question.players)
        self.names = [counted(len(patch), "edit") if patch else NO_PATCH for patch in answer.patches]
        main = listed(list(dict.fromkeys(entrant.name for entrant in question.matches[0].entrants)))
        self.who = {MAIN: main, AFTER_RETUNING: f"{main}, retuned"}
        for place, style in enumerate(question.styles):
            again = f" ({place + 2})" * (style.name in self.who.values())
            self.who[f"style {place}"] = style.name + again
        self.gaps = {
            who: [largest_gap(self.board, sums, question.even) for sums in arms]
            for who, arms in answer.sums.items()
        }

    @cached_property
    def best(self) -> int:
        """The fewest edits that are surely even, or else the most even, if it surely beats no patch."""
        gaps = self.gaps[MAIN]
        closest = min(range(len(gaps)), key=lambda place: gaps[place].size)
        enough = (place for place, gap in enumerate(gaps) if gap.high <= self.question.tolerance)
        return next(enough, closest if gaps[closest].size < gaps[0].low else 0)

    @property
    def helping(self) -> list[int]:
        """The patches to tell and to write. A small budget may leave others, which only the tables have."""
        before, *gaps = self.gaps[MAIN]
        return [place for place, gap in enumerate(gaps, 1) if gap.size < before.low or place == self.best]

    @cached_property
    def patched(self) -> Match:
        """The first match, with the recommended patch."""
        match, patch = self.question.matches[0], self.answer.patches[self.best]
        return replace(match, rulebook=self.rulebook.changed(patch)) if patch else match

    @cached_property
    def style_gap(self) -> tuple[Gap, str]:
        """How far a win rate moves, without a patch, when the style of play changes, and for which style."""
        sums = self.answer.sums
        styles = (who for who in sums if who not in (MAIN, AFTER_RETUNING))
        return max(
            (largest_gap(self.board, sums[MAIN][0], self.question.even, sums[who][0]), self.who[who])
            for who in styles
        )

    @property
    def outcome(self) -> str:
        """One of "even already", "evened", "uneven" and "undecided"."""
        gaps, tolerance = self.gaps[MAIN], self.question.tolerance
        if gaps[self.best].high <= tolerance:
            return "evened" if self.best else "even already"
        return "uneven" if all(gap.low > tolerance for gap in gaps) else "undecided"

    @property
    def justified(self) -> bool:
        return bool(self.best) and self.gaps[MAIN][0].size >= self.style_gap[0].size

    def edits(self, place: int) -> list[str]:
        return patch_in_words(self.rulebook, self.answer.patches[place])

    def sentences(self) -> list[tuple[str, str]]:
        """Headlines with their details, the state of the game first."""
        return [self._before(), self._after(), *self._doubt(), self._others()]

    def _doubt(self) -> list[tuple[str, str]]:
        before, (apart, style) = self.gaps[MAIN][0], self.style_gap
        if before.size >= apart.size or self.outcome == "even already":
            return []
        so_far = "" if before.high < apart.low else " so far"
        return [
            (
                f"No patch is justified{so_far}: styles of play differ by more than the imbalance.",
                f"When {style} plays in place of {self.who[MAIN]}, the win rate of {self._group(apart.row)} "
                f"moves by {gap_text(apart)}. A patch would fit these players, and perhaps not people.",
            )
        ]

    def _others(self) -> tuple[str, str]:
        others = {self.who[who]: gaps[self.best] for who, gaps in self.gaps.items() if who != MAIN}
        detail = "; ".join(f"{gap_text(gap)} with {name}" for name, gap in others.items()) + "."
        if AFTER_RETUNING not in self.gaps:
            detail += " Nobody was retuned: the players cannot adapt, or the budget had no room."
        largest = f"{100 * max(gap.size for gap in others.values()):.1f} points"
        return f"With other players a gap of up to {largest} remains.", f"It is {detail}"

    def _group(self, row: int) -> str:
        group = self.board.groups.iloc[row]
        return group["group"] + f" with {group['players']} players" * (len(self.question.matches) > 1)

    def _before(self) -> tuple[str, str]:
        rates = self.win_rates.query("patch == @NO_PATCH and kind in @self.question.even")
        rates = rates[rates["played_by"] == self.who[MAIN]]
        lead = rates["win_rate"] - rates["fair"]

        def tell(row: pd.Series) -> str:
            share = f"{percent(row['win_rate'])} ({percent(row['low'])} to {percent(row['high'])})"
            return f"{self._group(row['row'])} wins {share}"

        strongest, weakest = (tell(rates.iloc[int(place)]) for place in (lead.argmax(), lead.argmin()))
        return (
            f"Without a patch, {strongest} and {weakest}.",
            f"The largest gap from a fair share is {gap_text(self.gaps[MAIN][0])}.",
        )

    def _after(self) -> tuple[str, str]:
        question, gaps = self.question, self.gaps[MAIN]
        every = listed([KINDS[kind] for kind in question.even])
        aim = f"every {every} within {points(question.tolerance)} of a fair share"
        edits = self.edits(self.best)
        told = "; ".join(edits) if len(edits) <= MOST_IN_A_SENTENCE else "The edits are listed below"
        patch = f"{told}. The largest gap is then {gap_text(gaps[self.best])}."
        if self.outcome != "evened":
            patch = f"The best patch found: {patch}" if self.best else "No patch is recommended."
        if self.outcome == "even already":
            return f"The game already has {aim}.", "It needs no patch."
        if self.outcome == "evened":
            return f"A patch of {self.names[self.best]} brings {aim}.", patch
        if self.outcome == "undecided":
            return f"These games are too few to show {aim}: give a larger budget.", patch
        if self.answer.limit > question.tolerance:
            why = f"With any number of edits, {100 * self.answer.limit:.1f} points or more would remain."
            return f"The allowed changes cannot bring {aim}.", f"{why} Widen --allow. {patch}"
        headline = f"No patch of at most {counted(question.edits, 'edit')} was found that brings {aim}."
        return headline, f"More --edits or a larger budget may do it. {patch}"

    def _by_arm(self, make: Callable[[pd.DataFrame], pd.DataFrame]) -> pd.DataFrame:
        tables = [
            make(self.board.table(sums)).assign(patch=name, played_by=self.who[who])
            for who, arms in self.answer.sums.items()
            for name, sums in zip(self.names, arms, strict=True)
        ]
        table = pd.concat(tables, ignore_index=True)
        return table[["patch", "played_by", *table.columns[:-2]]]

    @cached_property
    def win_rates(self) -> pd.DataFrame:
        table = self._by_arm(lambda sums: rate_table(sums.reset_index(names="row"), "win_rate"))
        return table.assign(fair=1 / table["players"])

    @cached_property
    def leader_gaps(self) -> pd.DataFrame:
        """For each two Leaders of a Path, the first one's win rate less the other's."""

        def gaps(sums: pd.DataFrame) -> pd.DataFrame:
            leaders = sums[sums["kind"] == "leaders"].drop(columns="kind")
            return win_rate_gaps.finish(leaders.assign(leader=leaders.pop("group")))

        return self._by_arm(gaps).drop(columns="p_value")

    @cached_property
    def patches(self) -> pd.DataFrame:
        """A row for each patch and each kind of player."""
        first_seats = (self.board.groups["group"] == "Seat 1").to_numpy()
        return pd.DataFrame(
            {
                "patch": self.names[place],
                "played_by": self.who[who],
                "recommended": place == self.best,
                "games": int(self.answer.sums[who][place][first_seats, 0].sum()),
                **{"gap": gaps[place].size, "low": gaps[place].low, "high": gaps[place].high},
                "furthest": self._group(gaps[place].row),
            }
            for place in range(len(self.names))
            for who, gaps in self.gaps.items()
        )

"""A finished comparison, and how it is told in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.commands.compare.pairing import widest
from analysis.commands.compare.standings import scoreboard_text
from analysis.commands.whatif.answer import findings_text, value_text
from analysis.commands.whatif.measures import MEASURES, path_win_rates
from analysis.engine.stopping import percent
from analysis.engine.terminal import table_text
from analysis.estimates.verdicts import FINDING, hardly_differs, judge
from analysis.estimates.wilson import wilson
from analysis.pages.charts import number_text
from analysis.pages.model import Finding
from analysis.pages.words import counted, listed
from simcore.anachrony.rulebook.wording import in_a_sentence

EFFECT_COLUMNS = ["measure", "group", "baseline", "variant", "difference", "low", "high"]

_KEYS = ["measure", "group", "kind"]
_FEWEST_CHANGED = 10  # with fewer games that differ, an interval is not to be trusted
_LISTED = {"win_rate": 4, "built": 4}  # findings for each measure; the others get two


@dataclass(frozen=True)
class Arm:
    """One variant against the baseline."""

    name: str
    changes: Sequence[tuple[str, Any, Any]]  # as `rule_differences` gives them
    unadapted: pd.DataFrame
    adapted: pd.DataFrame | None = None

    @property
    def effects(self) -> pd.DataFrame:
        return self.unadapted if self.adapted is None else self.adapted


@dataclass(frozen=True)
class Outcome:
    arms: Sequence[Arm]
    scoreboards: Sequence[pd.DataFrame]  # before adapting, and after it if the players did
    games: str  # how many were played, in words
    baseline: str  # its rules, in words
    fair: float | None  # a Path's fair share of the wins, if it is the same in both arms
    paired: bool = True
    notes: Sequence[str] = field(default_factory=list)  # what must not be missed

    @property
    def when(self) -> str:
        """The last scoreboard's, to end a phrase with."""
        return ", after adapting" * (len(self.scoreboards) > 1)

    def table(self, before_adapting: bool = False) -> pd.DataFrame:
        """As `effects.csv` has it. Several variants are told apart by a last column, `name`."""
        parts = [
            (arm.unadapted if before_adapting else arm.effects)[EFFECT_COLUMNS].assign(name=arm.name)
            for arm in self.arms
        ]
        table = pd.concat(parts, ignore_index=True)
        return table if len(parts) > 1 else table.drop(columns="name")


def _passed(effects: pd.DataFrame) -> set[tuple[str, str, str]]:
    rows = judge(effects[effects["low"].notna()], threshold=0)
    return set(pd.MultiIndex.from_frame(rows.loc[rows["verdict"] == FINDING, _KEYS]))


def sure_moves(arm: Arm) -> pd.DataFrame:
    """The rows that moved beyond doubt, the largest first: by `size`, in standard deviations of one game.

    After adapting, that includes a move which was sure before, if its interval is still clear of zero.
    """
    rows = arm.effects
    passed = pd.MultiIndex.from_frame(rows[_KEYS]).isin(list(_passed(arm.unadapted) | _passed(rows)))
    rows = rows[((rows["low"] > 0) | (rows["high"] < 0)) & (rows["changed"] >= _FEWEST_CHANGED) & passed]
    size = rows["difference"].abs() / (rows["unpaired_error"] * (rows["games"] / 2) ** 0.5)
    return rows.assign(size=size).sort_values("size", ascending=False, kind="stable")


def largest_moves(arm: Arm) -> list[dict[Any, Any]]:
    """The first few `sure_moves` of each measure, so that one change does not crowd out its side effects.

    A Leader or a condition is left out unless it surely moved further than any Path did.
    """
    rows, effects = sure_moves(arm), arm.effects
    paths = effects[effects["kind"] == "path"].groupby("measure")["difference"]
    least, most = (ends.reindex(rows["measure"]).to_numpy() for ends in (paths.min(), paths.max()))
    beyond = (rows["low"] > most) | (rows["high"] < least)
    rows = rows[beyond | ~rows["kind"].isin(["leader", "condition"])]
    most_listed = [_LISTED.get(measure, 2) for measure in rows["measure"]]
    return rows[rows.groupby("measure").cumcount() < most_listed].to_dict("records")


def change_text(row: Any) -> str:
    """A difference with its interval."""
    measure = MEASURES[row["measure"]]
    if pd.isna(row["low"]):
        return "none"
    return "{} ({} to {})".format(*(measure.change(row[end]) for end in ("difference", "low", "high")))


def finding(row: Any, fair: float | None, exhibit: str = "") -> Finding:
    measure, group, rose = MEASURES[row["measure"]], row["group"], row["difference"] > 0
    if row["measure"] == "built":
        headline = f"{in_a_sentence(group)} is built {'more' if rose else 'less'} often."
    else:
        headline = f"{measure.words} {'up' if rose else 'down'}{f' for {group}' * (group != 'all')}."
    detail = f"From {measure.text(row['baseline'])} to {measure.text(row['variant'])}: {change_text(row)}"
    detail += " points" * (measure.unit == "percent")
    if row["measure"] == "win_rate" and fair is not None:
        before, after = row["baseline"] - fair, row["variant"] - fair
        way = "past" if before * after < 0 else "toward" if abs(after) < abs(before) else "away from"
        detail += f", {way} a fair share"
    return Finding(headline, detail + ".", exhibit)


def changes_text(arm: Arm) -> str:
    edits = [
        f"{key} is {'gone' if new is None else value_text(new)}"
        + f", not {value_text(old)}" * (old is not None and new is not None)
        for key, old, new in arm.changes
    ]
    if len(edits) > 6:
        edits[5:] = [f"and {len(edits) - 5} more"]
    return f"In this variant {'; '.join(edits)}." if edits else "The rules are those of the baseline."


def sameness_text(arm: Arm) -> str:
    """Empty unless the variant played the baseline's very games, or nearly."""
    effects = arm.unadapted
    scores = effects[effects["measure"] == "score"]
    seats = scores[scores["kind"] == "seat"]
    if not hardly_differs(seats).all():
        return ""
    untested = "so these games do not show what it does when it matters."
    if not effects["changed"].any():
        same = "Every game came out the same, so every difference is exactly zero."
        return same + f" The change never came into play, {untested}" * bool(arm.changes)
    if not hardly_differs(scores[scores["kind"] != "all"]).all():
        return ""
    return (
        f"No seat's score changed in more than {seats['changed'].max():,} of the {seats['games'].max():,} "
        f"games. The change hardly came into play, {untested}"
    )


def nothing_moved_text(arm: Arm) -> str:
    if sameness_text(arm):
        return ""
    more = "--games" if arm.adapted is None else "--tunings"
    return f"Nothing moved beyond doubt. More {more} would narrow the intervals."


def absent_text(effects: pd.DataFrame) -> str:
    """Who plays in only one arm, and so has no difference, with their win rates there."""
    absent = effects[effects["difference"].isna()]
    if absent.empty:
        return ""
    told = [f"In only one arm, and so not compared: {listed(list(absent['group'].unique()))}."]
    for side in ("baseline", "variant"):
        rows = absent[(absent["measure"] == "win_rate") & absent[side].notna()]
        if rates := [_win_rate_text(*row) for row in rows[["group", side, "games"]].to_numpy()]:
            told.append(f"Win rates in the {side}: {'; '.join(rates)}.")
    return " ".join(told)


def _win_rate_text(group: str, rate: float, games: int) -> str:
    shown, low, high = (number_text(float(end), "percent") for end in (rate, *wilson(rate, games)))
    return f"{group} {shown} ({low} to {high})"


def savings_text(effects: pd.DataFrame) -> str:
    """How many more games other seeds in each arm would need, for the Paths' win rates."""
    rows, played = path_win_rates(effects).dropna(), 2 * int(effects["games"].max())
    if rows["changed"].sum() < _FEWEST_CHANGED:
        return "Hardly a victory changed hands, so the games that pairing saved cannot be counted."
    needed = played * (rows["unpaired_error"] ** 2).sum() / (rows["error"] ** 2).sum()
    if needed < 1.02 * played:
        return "Pairing saved no games: the two arms' games go their own ways too early."
    saved = int(float(f"{needed - played:.2g}"))
    return (
        f"Pairing saved about {counted(saved, 'game')}: with other seeds in each arm, win rates this precise "
        f"would take {needed / played:.1f} times as many."
    )


def precision_note(arms: Sequence[Arm], precision: float) -> str:
    before = max(widest(arm.unadapted) for arm in arms)
    after = max(widest(arm.effects) for arm in arms)
    if before > precision:
        return f"--games ran out at ±{before:.2%}, before the ±{percent(precision)} that was asked for."
    if after > precision:
        return (
            f"±{percent(precision)} was reached before adapting. With the spread of the tunings it is "
            f"±{after:.2%}, which more --tunings would narrow."
        )
    return ""


def summary(outcome: Outcome) -> str:
    """The result for a terminal: the scoreboard, the Paths' win rates, and the largest of the other moves."""
    board = scoreboard_text(outcome.scoreboards[-1], outcome.when)
    parts = [board, f"{outcome.games}. The baseline is {outcome.baseline}.", *outcome.notes]
    for arm in outcome.arms:
        rate = MEASURES["win_rate"]
        rows = [["Win rate", "Baseline", "Variant", "Change in points (95% interval)"]]
        for row in path_win_rates(arm.effects).to_dict("records"):
            rates = (
                "none" if pd.isna(row[side]) else rate.text(row[side]) for side in ("baseline", "variant")
            )
            rows.append([row["group"], *rates, change_text(row)])
        if arm.adapted is not None:
            before = path_win_rates(arm.unadapted).to_dict("records")
            earlier = {row["group"]: change_text(row) for row in before}
            rows = [[*row, earlier.get(row[0], "Before adapting")] for row in rows]
        moves = [finding(row, outcome.fair) for row in largest_moves(arm)[:5]]
        told = f"The largest moves:\n{findings_text(moves)}" if moves else nothing_moved_text(arm)
        parts += [
            f"{arm.name}: " * (len(outcome.arms) > 1) + changes_text(arm),
            table_text(rows[0], rows[1:]),
        ]
        parts += [sameness_text(arm), told, absent_text(arm.effects)]
        if outcome.paired and arm.effects["changed"].any():
            parts.append(savings_text(arm.unadapted))
    return "\n\n".join(filter(None, parts))

"""The answers in words, for the terminal and for the top of the page."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pandas as pd

from analysis.commands.playtests import judging as j
from analysis.commands.playtests.likeness import POSSIBLE
from analysis.commands.playtests.log import WHOLE_GAME, Log
from analysis.engine.terminal import table_text
from analysis.estimates.verdicts import games_needed
from analysis.pages.model import Finding
from analysis.pages.words import counted, listed, points

_MOST_TOLD = 4  # differences in a sentence
_MOST_REASONS = 8  # in the terminal


def verdict(judged: pd.DataFrame, log: Log, strategy: str) -> str:
    """Whether the games contradict the simulation."""
    kinds = set(judged.loc[judged["verdict"] == j.DIFFERS, "kind"])
    start = f"The log of {counted(len(log.games), 'game')}"
    simulation = f"the simulation with {strategy}"
    if kinds - {j.SKILL}:
        return f"{start} contradicts {simulation} in {'skill and in ' * (j.SKILL in kinds)}balance."
    if kinds:
        balance = "The Paths' win rates agree" if _paths_agree(judged) else "It cannot tell about the balance"
        return f"{start} contradicts {simulation} in skill. {balance}."
    ending = "" if _paths_agree(judged) else ", but nor can it confirm the balance"
    return f"{start} does not contradict {simulation}{ending}."


def findings(judged: pd.DataFrame, like: pd.DataFrame, log: Log, strategy: str) -> list[Finding]:
    return [
        _balance(judged),
        *_skill(judged[judged["kind"] == j.SKILL], strategy),
        _likeness(like, strategy),
        _more_games(judged, len(log.games)),
    ]


def _paths(judged: pd.DataFrame) -> pd.DataFrame:
    return judged[(judged["kind"] == "path") & (judged["measure"] == j.WINS)]


def _paths_agree(judged: pd.DataFrame) -> bool:
    return set(_paths(judged)["verdict"]) == {j.AGREES}


def _balance(judged: pd.DataFrame) -> Finding:
    rows = judged[judged["kind"] != j.SKILL]
    if rows.empty:
        return Finding(
            "Balance: cannot tell.", "No game among people has its Paths, Leaders or seats logged."
        )
    wins = rows[rows["measure"] == j.WINS]
    tied = list(wins.loc[wins["doubt"] == j.SAME_PEOPLE, "name"])
    aside = f" {listed(tied)} cannot be told from skill, since the same people nearly always had "
    aside = (aside + ("them." if tied[1:] else "it.")) * bool(tied)
    chart = f"win_rate_by_{rows['kind'].iloc[0]}"
    differing = rows[rows["verdict"] == j.DIFFERS].drop_duplicates(["kind", "name"])
    if len(differing):
        told = list(map(_difference, differing.sort_values("corrected_p", kind="stable").itertuples()))
        more = f" {len(told) - _MOST_TOLD} more differ." * (len(told) > _MOST_TOLD)
        return Finding("Balance: differs.", " ".join(told[:_MOST_TOLD]) + more + aside, chart)
    none = "No Path, Leader, condition or seat is further from the simulation than luck would put it."
    if _paths_agree(judged):
        within = f" Each Path's win rate is within {points(j.TOLERANCE[j.WINS])} of the simulated one."
        return Finding("Balance: the Paths agree.", none + within + aside, chart)
    if (rows["doubt"] != "").all():
        none = f"A Path, Leader, condition or seat is tested once it has {j.LEAST_GAMES} games."
    elif len(tested := _paths(judged).dropna(subset="gap")):
        widest = max(-tested["gap_low"].min(), tested["gap_high"].max())
        none += f" But a Path's win rate could still be {100 * widest:.0f} points off."
    return Finding("Balance: cannot tell.", none + aside, chart)


def _difference(row: Any) -> str:
    if row.measure == j.WINS:
        games = counted(row.games, "game")
        return f"{row.name} wins {_rate(row)} of {games}, against {row.simulated:.0%} simulated."
    gap = _vp(row.gap, row.gap_low, row.gap_high)
    return f"Against its rivals, {row.name} scores {gap} than simulated."


def _rate(row: Any) -> str:
    return f"{row.people:.0%} ({row.low:.0%} to {row.high:.0%})"


def _vp(gap: float, low: float, high: float) -> str:
    low, high = (low, high) if gap >= 0 else (-high, -low)
    return f"{abs(gap):.1f} VP ({low:.1f} to {high:.1f}) {'more' if gap >= 0 else 'less'}"


def _skill(rows: pd.DataFrame, strategy: str) -> Iterator[Finding]:
    if rows.empty:
        yield Finding("Skill: cannot tell.", "No game has its scores logged.")
        return
    told, differing = [], rows[rows["verdict"] == j.DIFFERS].set_index("name")["gap"]
    row: Any
    for row in rows.itertuples():
        shown = "{:.0%}" if row.measure == j.WINS else "{:.1f}"
        people, low, high, simulated = map(shown.format, (row.people, row.low, row.high, row.simulated))
        if row.name != j.SPREAD or row.verdict == j.DIFFERS:
            told.append(f"{row.name}: {people} ({low} to {high}), against {simulated} simulated.")
    if j.MEAN_SCORE in differing:
        headline = f"the people score {'more' if differing[j.MEAN_SCORE] > 0 else 'less'} than {strategy}"
    elif len(differing) and differing.index[0] in (j.MARGIN, j.SPREAD):
        headline = (
            f"the people's games are {'less close' if differing.iloc[0] > 0 else 'closer'} than {strategy}'s"
        )
    elif len(differing):
        headline = (
            f"the people do {'better' if differing.iloc[0] > 0 else 'worse'} than {strategy} in solo games"
        )
    elif set(rows["verdict"]) == {j.AGREES}:
        headline = f"the people score as {strategy} does"
    else:
        headline = f"no clear difference from {strategy}"
    yield Finding(
        f"Skill: {headline}.", " ".join(told), "scores" * (rows["measure"] == j.POINTS).any().item()
    )


def _likeness(like: pd.DataFrame, strategy: str) -> Finding:
    best, others = like.iloc[0], list(like.loc[like["verdict"] == POSSIBLE, "strategy"])
    told = [f"They may also be like {listed(others)}." if others else "Our other players fit far worse."]
    if best["low"] > 0 or best["high"] < 0:
        told.append(f"Even so, the people score {_vp(best['gap'], best['low'], best['high'])} than it does.")
    if math.isnan(best["gap"]):
        return Finding(f"Most like: {best['strategy']}.", " ".join(told))
    if strategy not in (best["strategy"], *others):
        told.append(f"To test the balance against {best['strategy']}, give it as --strategy.")
    return Finding(f"Most like: {best['strategy']}.", " ".join(told), "most_like")


def _about(games: float) -> str:
    """Rounded up to tens, or to two digits."""
    unit = 10 ** max(len(str(math.ceil(games))) - 2, 1)
    return f"{math.ceil(games / unit) * unit:,}"


def _more_games(judged: pd.DataFrame, logged: int) -> Finding:
    """The games that are needed grow as the square of the precision."""
    tolerance, paths = j.TOLERANCE[j.WINS], _paths(judged)
    needed = paths.loc[paths["doubt"] == "", "games_needed"].max()
    kind = "games like these"
    if math.isnan(needed):
        needed, logged = games_needed(0.25, tolerance, tests=4 * 8), 0
        kind = "games of four, with the Paths logged and swapped round,"
    more = {
        gap: needed * (tolerance / gap) ** 2 - logged for gap in (2 * tolerance, tolerance, tolerance / 2)
    }
    wanted = [(_about(games), points(gap)) for gap, games in more.items() if games > 0]
    if not wanted:
        detail = (
            f"These would show a gap of {points(tolerance / 2)} in a Path's win rate, four times in five."
        )
        return Finding("More games: none are needed for the Paths.", detail)
    (games, gap), *finer = wanted
    detail = f"If a Path's win rate is {gap} off, {games} more {kind} would show it four times in five."
    detail += "".join(f" For {gap} it takes about {games} more." for games, gap in finer[:1])
    return Finding(f"More games: about {games}.", detail)


def paths_text(judged: pd.DataFrame) -> str:
    paths: Any = _paths(judged).itertuples()
    rows = [[row.name, f"{row.games:,}", _rate(row), f"{row.simulated:.0%}", row.verdict] for row in paths]
    return table_text(["Path", "Games", "Win rate", "Simulated", "Verdict"], rows) if rows else ""


def read_text(log: Log) -> str:
    """What the games have, and how many were skipped."""
    has = {"scores": sum(game.has_scores for game in log.games)}
    for field, word in (
        ("path", "Paths"),
        ("leader", "Leaders"),
        ("condition", "conditions"),
        ("seat", "seats"),
    ):
        has[word] = sum(
            any(getattr(one.place, field) is not None for one in game.players) for game in log.games
        )
    some = {word: f" (in {count:,})" * (count < len(log.games)) for word, count in has.items() if count}
    told = listed([word + count for word, count in some.items()])
    solo, skipped = sum(game.solo for game in log.games), sum(skip.what == WHOLE_GAME for skip in log.skipped)
    return (
        f"Read {counted(len(log.games), 'game')}{f' ({solo:,} solo)' * bool(solo)}, "
        f"with {told or 'only their winners'}. "
        f"Skipped {counted(skipped, 'game') if skipped else 'none'}."
    )


def skipped_text(log: Log) -> str:
    """A line for each reason, whole games first."""
    places = defaultdict(list)
    for skip in sorted(log.skipped, key=lambda skip: skip.what != WHOLE_GAME):
        places[skip.what, skip.why].append(skip.where)
    lines = [f"  {what}, at {listed(wheres, 3)}: {why}" for (what, why), wheres in places.items()]
    if len(lines) > _MOST_REASONS:
        lines[_MOST_REASONS - 1 :] = [
            f"  and for {len(lines) - _MOST_REASONS + 1:,} more reasons: see the table skipped"
        ]
    return "\n".join(["Left out:", *lines]) if lines else ""

"""How often `playtests` finds a contradiction in simulated logs, with and without a planted difference.

    python -m benchmarks.playtests [--trials 500]

The logs are games of an ordinary run, dealt at random from a seed of their own, and no two of one size share
a game. To keep it cheap, each distinct table is simulated once, and all trials draw their copies from that.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from analysis.commands.playtests import judging as j
from analysis.commands.playtests.command import COPIES, RIVAL_SHARE, RIVALS
from analysis.commands.playtests.design import Design
from analysis.commands.playtests.likeness import NEAREST, RULED_OUT, likeness
from analysis.commands.playtests.log import Game, Player
from analysis.commands.playtests.simulating import Outcomes, logged, simulate
from analysis.commands.playtests.typed import Cards
from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.engine.workspace import Workspace
from analysis.estimates.wilson import wilson
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match, Place

SIZES = (12, 30, 200)
PEOPLE = "ABCDEF"
SKILL = 5.0  # VP: the standard deviation among unequal people
PROGRESS = n.PATHS.index("progress")
Change = Callable[[Sequence[Game], np.random.Generator], list[Game]]


def ordinary_games(match: Match, count: int, rng: np.random.Generator) -> list[Game]:
    """Half have four players, and a quarter each three and two. They are some of six people."""
    games = []
    for size, share in ((4, 2), (3, 1), (2, 1)):
        own = replace(match, entrants=match.entrants[:1] * size, seed=match.seed + size)
        with closing(play(own, 0, -(-count * share // 4), 1)) as pieces:
            rows = np.concatenate([piece.players for piece in pieces])
        for table in rows[["seat", "path", "leader", "score", "win"]].reshape(-1, size).tolist():
            players = (
                Player(PEOPLE[person], Place(seat - 1, path, leader), score, win)
                for person, (seat, path, leader, score, win) in zip(rng.permutation(6), table, strict=False)
            )
            games.append(Game("", tuple(players)))
    return [games[at] for at in rng.permutation(len(games))]


def with_points(games: Sequence[Game], more: Callable[[Player], float]) -> list[Game]:
    """Some players score more, and whoever is then ahead wins."""
    changed = []
    for game in games:
        scores = [((player.score or 0) + round(more(player)), player.win) for player in game.players]
        players = (
            player._replace(score=own[0], win=(own == max(scores)) / scores.count(max(scores)))
            for player, own in zip(game.players, scores, strict=True)
        )
        changed.append(game._replace(players=tuple(players)))
    return changed


def paths_and_winners(games: Sequence[Game], _: Any) -> list[Game]:
    tables = (
        [Player("", Place(path=one.place.path), None, one.win) for one in each.players] for each in games
    )
    return [Game("", tuple(sorted(players, key=lambda one: one.place))) for players in tables]


def unequal_people(games: Sequence[Game], rng: np.random.Generator) -> list[Game]:
    """In two games of three, four of the people have their favourite Paths."""
    skills = dict(zip(PEOPLE, rng.normal(0, SKILL, len(PEOPLE)), strict=True))
    favoured = [
        game._replace(players=tuple(one._replace(name=PEOPLE[one.place.path or 0]) for one in game.players))
        if number % 3
        else game
        for number, game in enumerate(games)
    ]
    return with_points(favoured, lambda player: skills[player.name])


def progress_gains(points: int) -> Change:
    return lambda games, _: with_points(games, lambda player: points * (player.place.path == PROGRESS))


NOTHING_PLANTED: dict[str, Change] = {
    "as simulated": lambda games, _: list(games),
    "only Paths and winners": paths_and_winners,
    "unequal people with favourite Paths": unequal_people,
}
PLANTED: dict[str, Change] = {
    "all score 8 VP less": lambda games, _: with_points(games, lambda _: -8),
    "Progress gains 3 VP": progress_gains(3),
    "Progress gains 6 VP": progress_gains(6),
}


class Pool:
    """Simulated games by table. A log that has one table twice gets them in another order."""

    def __init__(self, match: Match, copies: int) -> None:
        self.match, self.copies, self.names = match, copies, Cards(match.rulebook).names
        self._played: dict[tuple[Place, ...], np.ndarray] = {}

    def copies_of(self, games: Sequence[Game], rng: np.random.Generator) -> Outcomes:
        tables = [tuple(player.place for player in game.players) for game in games]
        if new := {
            table: game for table, game in zip(tables, games, strict=True) if table not in self._played
        }:
            # The few tables without seats come up many times in each log, so they need more games.
            copies = self.copies * (10 if tables[0][0].seat is None else 1)
            match = replace(self.match, seed=self.match.seed + len(self._played))
            played = np.array(simulate(Workspace(jobs=1), match, list(new.values()), copies))
            self._played |= {table: played[:, :, at].copy() for at, table in enumerate(new)}
        pools = (self._played[table] for table in tables)
        return Outcomes(
            *np.stack([each[:, rng.permutation(each.shape[1])[: self.copies]] for each in pools], 2)
        )


def trials(pool: Pool, games: Sequence[Game], size: int, count: int, change: Change) -> pd.DataFrame:
    """For each trial, what `judge` said."""
    rng, rows = np.random.default_rng(size), []
    for trial in range(count):
        log = change(games[trial * size : (trial + 1) * size], rng)
        judged = j.judge(Design(log, pool.names), logged(log), pool.copies_of(log, rng))
        differs, skill = judged["verdict"] == j.DIFFERS, judged["kind"] == j.SKILL
        paths = (judged["kind"] == "path") & (judged["measure"] == j.WINS)
        progress = paths & (judged["name"] == "Progress")
        rows.append(
            {
                "any": differs.any(),
                "skill": differs[skill].any(),
                "balance": differs[~skill].any(),
                "a Path's wins": differs[paths].any(),
                "Progress differs": differs[progress].any(),
                "Progress agrees": (judged["verdict"][progress] == j.AGREES).any(),
                "needed": judged["games_needed"][progress].max(),
            }
        )
    return pd.DataFrame(rows)


def share(hits: Any) -> str:
    low, high = wilson(np.mean(hits), len(hits))
    return f"{np.mean(hits):.1%} ({100 * low:.1f} to {100 * high:.1f})"


def likeness_trials(games: Sequence[Game], count: int) -> Iterator[str]:
    """The verdict on the player who did play the log, `count` times for each of ours."""
    work, players, logs = Workspace(jobs=1), {}, {}
    for name in RIVALS:
        match = make_match(strategy=name, seed=1)
        players[name] = simulate(work, match, games, COPIES // RIVAL_SHARE)
        logs[name] = simulate(work, replace(match, seed=2), games, count)
    design = Design(games, Cards(match.rulebook).names)
    for name in RIVALS:
        for score, win in zip(*logs[name], strict=True):
            like = likeness(design, Outcomes(score[None], win[None]), players)
            yield like.loc[like["strategy"] == name, "verdict"].item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=500)
    count = parser.parse_args().trials

    match, rng = make_match(strategy="expert", seed=1), np.random.default_rng(1)
    games, pool = ordinary_games(replace(match, seed=10**6), count * max(SIZES), rng), Pool(match, COPIES)
    for name, change in (NOTHING_PLANTED | PLANTED).items():
        wins = [one.win for game in change(games, rng) for one in game.players if one.place.path == PROGRESS]
        print(f"{name}; Progress wins {share(wins)}")
        for size in SIZES:
            found = trials(pool, games, size, count if name in NOTHING_PLANTED else count * 2 // 5, change)
            needed = found.pop("needed").median()
            told = "; ".join(f"{column} {share(found[column])}" for column in found)
            print(
                f"  {len(found)} logs of {size}: {told}; games needed for Progress {needed:.0f}", flush=True
            )
    verdicts = np.array(list(likeness_trials(games[:30], max(count // 10, 1))))
    print(f"The true player, in {len(verdicts)} logs of 30: nearest {share(verdicts == NEAREST)}, ", end="")
    print(f"ruled out {share(verdicts == RULED_OUT)}")


if __name__ == "__main__":
    main()

"""Who plays whom. In a bout, one challenger sits at a table that one opponent fills."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from analysis.engine import options
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.recipe import is_learned, is_slow


class Bout(NamedTuple):
    challenger: Entrant
    opponent: Entrant
    seatings: tuple[Match, ...]  # every deal is played once in each, so the challenger has each seat and Path
    deals: int

    @property
    def games(self) -> int:
        return self.deals * len(self.seatings)


class Entries(NamedTuple):
    challengers: list[Entrant]
    field: list[Entrant]  # the opponents, which every challenger meets

    @property
    def everyone(self) -> list[Entrant]:
        return list({entrant.name: entrant for entrant in (*self.challengers, *self.field)}.values())


def enter(names: Sequence[str], against: Sequence[str], rulebook: Rulebook, players: int | None) -> Entries:
    """Without `names`, the shipped strategies that can play at this table, and neither search nor learn."""
    loaded = [catalog.load_strategy(name, rulebook) for name in names or catalog.strategy_names()]
    if not names:
        loaded = [
            each
            for each in loaded
            if not (is_slow(each.spec) or is_learned(each.spec)) and (players == 2 or not each.chronobot)
        ]
    named = options.name_apart([*loaded, *(catalog.load_strategy(name, rulebook) for name in against)])
    challengers, field = (
        list({entrant.name: entrant for entrant in part}.values())
        for part in (named[: len(loaded)], named[len(loaded) :])
    )
    # A table full of a slow strategy takes several times as long as its one seat does.
    entries = Entries(
        challengers, field or [each for each in challengers if not is_slow(each.spec)] or challengers
    )
    if len(entries.everyone) < 2:
        raise BadInput(f"a tournament needs two different strategies, and has only {challengers[0].name}")
    return entries


def schedule(entries: Entries, setting: Match, games: int, slow_games: int) -> list[Bout]:
    """Quick bouts first. Each has a seed of its own, so their results are independent."""
    pairs: dict[object, tuple[Entrant, Entrant]] = {}
    for challenger in entries.challengers:
        for opponent in entries.field:
            if challenger.name != opponent.name:
                names = (challenger.name, opponent.name)
                pairs.setdefault(frozenset(names) if setting.players == 2 else names, (challenger, opponent))
    bouts = []
    for number, (challenger, opponent) in enumerate(pairs.values()):
        solo = challenger.chronobot or opponent.chronobot  # the Chronobot has a seat of its own, and no Path
        seatings = tuple(
            replace(
                setting,
                entrants=tuple(challenger if each == place else opponent for each in range(setting.players)),
                seed=(setting.seed + number) % (options.MAX_SEED + 1),
            )
            for place in range(1 if solo else setting.players)
        )
        wanted = slow_games if is_slow(challenger.spec) or is_slow(opponent.spec) else games
        bouts.append(Bout(challenger, opponent, seatings, -(-wanted // len(seatings))))
    return sorted(bouts, key=pace)


def pace(bout: Bout) -> tuple[bool, bool]:
    """Whether the bout is slow, and whether it needs plain Python, and so a single thread."""
    both = (bout.challenger, bout.opponent)
    return any(is_slow(entrant.spec) for entrant in both), any(entrant.python for entrant in both)

"""The ways to weaken or strengthen one Path, Leader, condition or seat, each in ever larger steps."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from analysis.commands.patching.levers import patched
from analysis.commands.patching.printable import SEAT_WATER, Printable, Ranges, is_burden
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook

MOST_VP = 15  # that a new sentence on a Leader gives or takes at the end
CHANGED_NUMBER, NEW_START, NEW_VP = range(3)  # how much of the text is new, from least to most


class Ladder(NamedTuple):
    key: str
    rungs: Sequence[Any]  # its values, from the nearest to the furthest
    novelty: int


def ladders(rulebook: Rulebook, kind: str, name: str, too_strong: bool) -> Iterator[Ladder]:
    """`kind` and `name` are those of a `Scoreboard`. Some rungs may be more than the rules take."""
    printable = Printable(rulebook)
    if kind == "seats":
        yield from _of_seat(rulebook.get("game.seat_water"), int(name[-1]), too_strong)
        return
    owner = name.lower() if kind == "paths" else _key_of(rulebook, kind, name)
    of_kind = {
        "paths": printable.of_path,
        "leaders": printable.of_leader,
        "conditions": printable.of_condition,
    }
    ranges: Ranges = of_kind[kind](owner)
    for key, values in ranges.items():
        now = printable.numbers.get(key, 0)
        up = too_strong == is_burden(key)
        if rungs := range(now + 1, values.stop) if up else range(now - 1, values.start - 1, -1):
            yield Ladder(key, rungs, NEW_START if kind == "leaders" and not now else CHANGED_NUMBER)
    if kind == "leaders" and "end" not in rulebook.values["leaders"][owner].get("on", {}):
        key = f"leaders.{owner}.on.end.{'lose' if too_strong else 'gain'}.vp"
        yield Ladder(key, range(1, MOST_VP + 1), NEW_VP)


def first_step(rulebook: Rulebook, kind: str, name: str, too_strong: bool) -> tuple[str, Any] | None:
    """An edit in the right direction, by no more than the look of the card: halfway up its best ladder.

    That is the longest of those that change the least text, or a seat's first.
    """
    for ladder in sorted(
        ladders(rulebook, kind, name, too_strong),
        key=lambda one: (one.novelty, -len(one.rungs) * (kind != "seats")),
    ):
        value = ladder.rungs[(len(ladder.rungs) - 1) // 2]
        if patched(rulebook, {ladder.key: value}, []):
            return ladder.key, value
    return None


def _key_of(rulebook: Rulebook, section: str, name: str) -> str:
    return next(key for key, card in rulebook.values[section].items() if card["name"] == name)


def _of_seat(water: list[int], seat: int, too_strong: bool) -> Iterator[Ladder]:
    """A strong seat gives up its own Water. Or the others get more: the more the later they sit, or alike."""
    key, own = f"game.seat_water.{seat}", water[seat - 1]
    if not too_strong:
        yield Ladder(key, range(own + 1, own + SEAT_WATER + 1), CHANGED_NUMBER)
        return
    if own:
        yield Ladder(key, range(own - 1, -1, -1), CHANGED_NUMBER)
    seats = range(1, n.MAX_PLAYERS + 1)
    for shares in ([max(other - seat, 0) for other in seats], [other != seat for other in seats]):
        steps = range(1, SEAT_WATER // max(*shares, 1) + 2) if any(shares) else ()
        rungs = [[now + step * share for now, share in zip(water, shares, strict=True)] for step in steps]
        if rungs:
            yield Ladder("game.seat_water", rungs, NEW_START)

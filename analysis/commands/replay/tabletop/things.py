"""Which things on the table make which move.

A thing has a name such as `space-3` or `active-1-0`: its kind, then its owner's seat if it has one, and
then its number. A move that has no thing on the table is an `option`.
"""

from typing import NamedTuple

from analysis.commands.replay import views
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.state import Table
from simcore.jit.primitives import members

CONFIRM = "confirm"  # of the Warp tiles in hand

# The kind of thing that a move's subject is.
_PUBLIC = {
    m.FOCUS: "era",
    m.BUILD: "card",
    m.SUFFER: "card",
    m.ENLIST: "recruit",
    m.DIG: "mine",
    m.TAKE: "breakthrough",
    m.SET_BOTH: "breakthrough",
}
_OWN = {
    m.REPAY: "warp",
    m.RETURN: "warp",
    m.PAY: "good",
    m.LOSE_ACTIVE: "active",
    m.LEAVE: "active",
    m.LOSE_TIRED: "tired",
    m.SPEND: "discovered",
    m.COVER: "slot",
    m.FORCE: "force",
    m.FREE_SUPPLY: "supply",
    m.REMOVE: "paradoxes",
}


class Click(NamedTuple):
    """What a lit thing does: it plays a move, or else it leaves these things in the player's hand."""

    move: str = ""
    held: tuple[str, ...] = ()


def thing(kind: str, *numbers: int) -> str:
    return "-".join(map(str, (kind, *numbers)))


def things_of(table: Table, move: int) -> tuple[str, ...]:
    """All that is clicked for a legal move."""
    kind, subject, detail, seat = m.kind_of(move), m.subject_of(move), m.detail_of(move), table.task.seat
    if kind in _PUBLIC:
        return (thing(_PUBLIC[kind], subject),)
    if kind in _OWN:
        return (thing(_OWN[kind], seat, subject),)
    if kind == m.PLACE:
        return thing("active", seat, detail), _space(seat, subject)
    if kind == m.WARP:
        return (*(thing("tile", tile) for tile in members(subject)), CONFIRM)
    if kind == m.USE and table.task.kind == tasks.TURN:
        return (thing("leader", seat) if detail == m.LEADER_SPOT else thing("spot", seat, detail),)
    if kind == m.SPOT and subject < n.SPOTS:
        return (thing("spot", seat, subject),)
    if kind == m.COPY:
        boards = enumerate(list(player.spots) for player in views.players(table))
        return next((thing("spot", at, spots.index(subject)),) for at, spots in boards if subject in spots)
    return (thing("option", move),)


def _space(seat: int, space: int) -> str:
    if space < n.SUPPLY:
        return thing("space", space)
    if space == n.SUPPLY:
        return thing("supply", seat, 0)
    if space < n.FIRST_ANOMALY:
        return thing("spot", seat, space - n.FIRST_SPOT)
    return thing("anomaly", seat, space - n.FIRST_ANOMALY)


def clicks(live: LiveGame, held: tuple[str, ...] = ()) -> dict[str, Click]:
    """The things that are lit while `held` are in hand. There are none if that leads to no move."""
    ways = {things_of(live.table, move): live.name(move) for move in live.legal()}
    if live.table.task.kind == tasks.CHOOSE_WARP:
        return _warp_clicks(ways, held)
    if not held:
        return {
            one: Click(move) if len(way) == 1 else Click(held=(one,))
            for way, move in ways.items()
            for one in way
        }
    pairs = {way: move for way, move in ways.items() if len(way) == 2}
    for own, other in ((0, 1), (1, 0)):  # the Worker is in hand, or the space
        if plays := {way[other]: Click(move) for way, move in pairs.items() if (way[own],) == held}:
            return plays | {way[own]: Click(held=(way[own],)) for way in pairs} | {held[0]: Click()}
    return {}


def _warp_clicks(ways: dict[tuple[str, ...], str], held: tuple[str, ...]) -> dict[str, Click]:
    """A Worker's tile may be legal only beside the Water tile, so a hand on the way need not be legal."""
    lit: dict[str, Click] = {}
    for way, move in ways.items():
        tiles = set(way) - {CONFIRM}
        if tiles.issuperset(held):
            lit |= {tile: Click(held=tuple(sorted({*held} ^ {tile}))) for tile in sorted(tiles)}
        if tiles == set(held):
            lit[CONFIRM] = Click(move)
    return lit


def worker_in(held: tuple[str, ...]) -> int:
    """The type of the Worker in hand, or NO_WORKER."""
    return next((int(one.rpartition("-")[2]) for one in held if one.startswith("active-")), n.NO_WORKER)

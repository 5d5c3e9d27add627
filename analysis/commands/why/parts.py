"""The rule changes that tell what each part of a subject is worth, and what sets it apart from its rivals."""

from collections.abc import Iterable, Iterator, Mapping
from statistics import median_low
from typing import Any, NamedTuple

from analysis.commands.why.clauses import Clause, Values, clauses, pieces
from analysis.commands.why.subject import (
    CONDITIONS,
    LEADERS,
    PATHS,
    SEATS,
    Subject,
    dealt_to,
    rivals_of,
    subjects,
)
from analysis.pages.words import listed
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, say

# What a part is set against: nothing, what the rivals have, or what the printed game has.
TAKEN, RIVALS, PRINTED = "nothing", "rivals", "printed"
WHOLE_CARD = "The whole card"
_NEAREST_RIVALS = 3


class Part(NamedTuple):
    """Its worth is how much better the subject does as it is than with the `changes`."""

    text: str
    against: str
    changes: Mapping[str, Any]


def parts_of(subject: Subject, match: Match) -> list[Part]:
    rulebook = match.rulebook
    if subject.kind == SEATS:
        return list(_of_seat(subject, match))
    if subject.kind == PATHS:
        return [*_taken_from_path(subject, match), *_path_against_rivals(subject, match)]
    card = subject.card(rulebook)
    return [*_taken_from(card, rulebook), *_card_against_rivals(subject, rulebook)]


def _keyed(card: Component, values: Values) -> dict[str, Any]:
    return {f"{card.rule_key}.{key}": value for key, value in values.items()}


def _blanked(cards: Iterable[Component], rulebook: Rulebook) -> dict[str, Any]:
    """No text on these cards. A condition keeps what it requires, and so only loses its VP."""
    blanks = (
        _keyed(card, clause.blank)
        for card in cards
        for name, clause in clauses(card, rulebook).items()
        if name != "requires"
    )
    return {key: value for blank in blanks for key, value in blank.items()}


def _taken_from(card: Component, rulebook: Rulebook) -> Iterator[Part]:
    own = clauses(card, rulebook)
    for clause in own.values():
        yield Part(clause.text, TAKEN, _keyed(card, clause.blank))
        yield from (Part(text, TAKEN, _keyed(card, values)) for text, values in pieces(clause))
    if len(own) > 1 and card.section == LEADERS:
        yield Part(WHOLE_CARD, TAKEN, _blanked([card], rulebook))


def _exchange(card: Component, own: Clause | None, other: Clause | None, whose: str, against: str) -> Part:
    """The part that puts another card's clause in place of this one's. One of the two may be lacking."""
    values = {**(own.blank if own else {}), **(other.values if other else {})}
    if own and other:
        text = f"“{own.text}”, where {whose} has “{other.text}”"
    elif own:
        text = f"“{own.text}”, which {whose} lacks"
    else:
        text = f"The lack of “{other and other.text}”, which {whose} has"
    return Part(text, against, _keyed(card, values))


def _differing(own: Mapping[str, Clause], other: Mapping[str, Clause]) -> list[str]:
    names = dict.fromkeys([*own, *other])
    return [name for name in names if name not in own or name not in other or own[name] != other[name]]


def _changes_to(card: Component, rulebook: Rulebook) -> dict[str, Part]:
    """By clause, what differs on a printed card."""
    printed = load_rules().values[card.section].get(card.key)
    if printed is None:
        return {}
    own, old = (clauses(each, rulebook) for each in (card, card._replace(values=printed)))
    return {
        name: _exchange(card, own.get(name), old.get(name), "the printed card", PRINTED)
        for name in _differing(own, old)
    }


def _card_against_rivals(subject: Subject, rulebook: Rulebook) -> Iterator[Part]:
    """A clause that differs from the printed one is set against that, unless every rival has it too."""
    card, rivals = subject.card(rulebook), rivals_of(subject, rulebook)
    own, changed = clauses(card, rulebook), _changes_to(card, rulebook)
    if subject.is_card:
        yield from changed.values()
        usual = median_low([one.card(rulebook).values["vp"] for one in rivals] or [card.values["vp"]])
        if "vp" not in changed and usual != card.values["vp"]:
            text = f"Its {card.values['vp']} printed VP, where {usual} is usual for its kind"
            yield Part(text, RIVALS, _keyed(card, {"vp": usual}))
        return
    theirs = {one.name: clauses(one.card(rulebook), rulebook) for one in rivals} or {"a blank card": {}}
    found: dict[str, Part] = {}
    for rival in sorted(theirs, key=lambda name: len(_differing(own, theirs[name])))[:_NEAREST_RIVALS]:
        for name in _differing(own, theirs[rival]):
            part = changed.get(name) or _exchange(card, own.get(name), theirs[rival].get(name), rival, RIVALS)
            found.setdefault(repr(part.changes), part)
    yield from found.values()


def _of_seat(subject: Subject, match: Match) -> Iterator[Part]:
    water = match.rulebook.get("game.seat_water")[: match.players]
    own, others = water[subject.code], water[: subject.code] + water[subject.code + 1 :]
    key, printed = f"game.seat_water.{subject.key}", load_rules().get("game.seat_water")[subject.code]
    if own:
        yield Part(f"{own} extra Water", TAKEN, {key: 0})
    if set(others) != {own}:
        text = f"Its {own} extra Water, where the other seats get {listed(list(map(str, others)))}"
        yield Part(text, RIVALS, level_seats(subject, match))
        if own != printed:
            yield Part(
                f"Its {own} extra Water, where the printed game has {printed}", PRINTED, {key: printed}
            )


def level_seats(subject: Subject, match: Match) -> dict[str, int]:
    """The same Water for every seat, so that only the turn order tells them apart."""
    water = match.rulebook.get("game.seat_water")[: match.players]
    usual = median_low(water[: subject.code] + water[subject.code + 1 :])
    return {f"game.seat_water.{seat + 1}": usual for seat in range(match.players)}


def start_text(key: str, value: int | str) -> str:
    """As in "4 Energy Cores", for a key of a Path's start."""
    if isinstance(value, str):
        return f"{value.title()} ({key.title()})"
    return say({key.replace("_", " ").removesuffix("s"): value}).title() if value else f"no {_good(key)}"


def _good(key: str) -> str:
    return key.replace("_", " ").title()


def board_of(subject: Subject, match: Match) -> Component:
    key = "a" if match.boards == "a" else f"{subject.key}_b"
    return Component("boards", key, match.rulebook.values["boards"][key])


def _taken_from_path(subject: Subject, match: Match) -> Iterator[Part]:
    rulebook, table = match.rulebook, f"{subject.rule_key}.start"
    for key, value in rulebook.get(table).items():
        if isinstance(value, str):
            for worker, count in amounts(value).items():
                fewer = say({**amounts(value), worker: count - 1})
                yield Part(f"1 {key.title()} {worker.title()} at the start", TAKEN, {f"{table}.{key}": fewer})
        elif value:
            yield Part(f"{start_text(key, value)} at the start", TAKEN, {f"{table}.{key}": 0})
    if match.boards == "b":
        yield from _taken_from(board_of(subject, match), rulebook)


def _path_against_rivals(subject: Subject, match: Match) -> Iterator[Part]:
    """Each kind of difference between the Paths is taken away in turn, from all of them at once."""
    rulebook, table = match.rulebook, f"{subject.rule_key}.start"
    start, printed = rulebook.get(table), load_rules().get(table)
    others = [rulebook.get(f"paths.{path}.start") for path in n.PATHS if path != subject.key]
    for key, value in start.items():
        theirs = [each[key] for each in others]
        if set(theirs) == {value}:
            continue
        own = f"Its start with {start_text(key, value)}"
        if value != printed[key]:
            old = start_text(key, printed[key]) if printed[key] != NOTHING else "none"
            yield Part(f"{own}, where the printed game has {old}", PRINTED, {f"{table}.{key}": printed[key]})
        elif not isinstance(value, str):
            text = f"{own}, where the other Paths have {listed(list(map(str, theirs)))}"
            yield Part(text, RIVALS, {f"paths.{path}.start.{key}": median_low(theirs) for path in n.PATHS})
    workers = {f"paths.{path}.start.{key}": start[key] for path in n.PATHS for key in ("active", "tired")}
    yield Part("Its starting Workers, against the other Paths'", RIVALS, workers)
    for kind, words in ((LEADERS, "Leaders' abilities"), (CONDITIONS, "Evacuation conditions")):
        cards = [one.card(rulebook) for one in subjects(rulebook) if one.kind == kind]
        yield Part(f"Its {words}, against the other Paths'", RIVALS, _blanked(cards, rulebook))
        for one in dealt_to(subject.key, kind, rulebook):
            for part in _changes_to(one.card(rulebook), rulebook).values():
                yield part._replace(text=f"{one.name}: {part.text}")
            if one.key not in load_rules().values[kind]:
                yield Part(f"The new card {one.name}", PRINTED, {f"{one.rule_key}.deal": "never"})
    if match.boards == "b":
        board = board_of(subject, match)
        yield from (
            part._replace(text=f"Its board: {part.text}") for part in _changes_to(board, rulebook).values()
        )
        yield Part("Its Player board, against the other Paths'", RIVALS, _same_boards(board, rulebook))


def _same_boards(board: Component, rulebook: Rulebook) -> dict[str, Any]:
    values = {key: value for key, value in board.values.items() if key not in ("passive", "on")}
    for clause in clauses(board, rulebook).values():
        values |= clause.values
    boards = [Component("boards", f"{path}_b", rulebook.values["boards"][f"{path}_b"]) for path in n.PATHS]
    changes = _blanked(boards, rulebook)
    for each in boards:
        changes |= _keyed(each, values)
    return changes

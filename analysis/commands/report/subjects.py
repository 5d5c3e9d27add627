"""Whom a finding is about, and what is printed for them."""

from typing import Any, NamedTuple

from analysis.commands.report import comparisons
from analysis.pages.words import listed
from analysis.runs.items import leader_texts
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.card_keys import START_GOODS
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.phrases import amounts, say
from simcore.anachrony.rulebook.wording import describe
from simcore.config.schema import Table

_KINDS = {
    comparisons.PATH: "paths",
    comparisons.LEADER: "leaders",
    comparisons.CONDITION: "conditions",
    comparisons.SEAT: "seats",
}


class Subject(NamedTuple):
    """A group, by its `kind` and `name` in `group_rates`."""

    kind: str
    name: str
    too_strong: bool
    rival: str = ""  # the other Leader or condition of its Path that it is set against


def subject_of(row: dict[Any, Any], fair: float) -> Subject | None:
    """Of a row of `compare`.

    Of two Leaders or conditions it is the stronger, which is the easier to mend, unless the weaker is over
    twice as far from the fair share.
    """
    if row["kind"] not in _KINDS:
        return None
    kind, ahead = _KINDS[row["kind"]], bool(row["difference"] > 0)
    if row["against"] == comparisons.FAIR_SHARE:
        return Subject(kind, row["subject"], ahead)
    (low, weaker), (high, stronger) = sorted(
        [(row["win_rate"], row["subject"]), (row["other_win_rate"], row["against"])]
    )
    if fair - low > 2 * (high - fair):
        return Subject(kind, weaker, False, stronger)
    return Subject(kind, stronger, True, weaker)


def printed_text(rulebook: Rulebook, subject: Subject) -> str:
    match subject.kind:
        case "paths":
            return _start(rulebook.values["paths"][subject.name.lower()]["start"])
        case "leaders":
            return leader_texts(rulebook)[subject.name]
        case "conditions":
            key = rulebook.condition_keys[rulebook.condition_names.index(subject.name)]
            return describe(Component("conditions", key, rulebook.values["conditions"][key]), rulebook.values)
    seat, water = int(subject.name.split()[-1]), rulebook.get("game.seat_water")
    turn = ("first", "second", "third", "fourth")[seat - 1]
    return f"Go {turn} in the first Era, and start with {water[seat - 1] or 'no'} extra Water."


def _start(start: Table) -> str:
    def things(found: dict[str, int]) -> str:
        return listed([say({word: count}).title() for word, count in found.items() if count], 20) or "none"

    goods = {good: start.get(key, 0) for good, key in zip(n.GOODS, START_GOODS, strict=False)}
    return (
        f"Goods at the start: {things(goods | {'breakthrough': start['breakthroughs']})}. "
        f"Active: {things(amounts(start['active']))}. Tired: {things(amounts(start['tired']))}."
    )

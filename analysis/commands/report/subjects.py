"""Whom a finding is about, and what is printed for them."""

from typing import Any, NamedTuple

from analysis.commands.patching.texts import texts_of
from analysis.commands.report import comparisons
from simcore.anachrony.rulebook import Rulebook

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
    kind = _KINDS[row["kind"]]
    if row["against"] == comparisons.FAIR_SHARE:
        return Subject(kind, row["subject"], row["difference"] > 0)
    (low, weaker), (high, stronger) = sorted(
        [(row["win_rate"], row["subject"]), (row["other_win_rate"], row["against"])]
    )
    if fair - low > 2 * (high - fair):
        return Subject(kind, weaker, False, stronger)
    return Subject(kind, stronger, True, weaker)


def printed_texts(rulebook: Rulebook) -> dict[tuple[str, str], str]:
    """By a subject's kind and name."""
    return {
        (key.partition(".")[0].replace("game", "seats"), text.name): text.words
        for key, text in texts_of(rulebook).items()
    }

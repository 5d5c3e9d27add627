"""The rule keys of Perseverance."""

from pathlib import Path

from simcore.config.changes import Fault
from simcore.config.schema import Choice, Field, Flag, Kind, ListOf, Node, Section, Table, Whole
from simcore.config.values import Book
from simcore.studies.perseverance.plays import read_files
from simcore.studies.perseverance.scoring import EPISODES, MAX_PLAYERS, MAX_STEPS, MILESTONES

__all__ = ["BOOK", "read_files"]

_GLORY, _AMOUNT, _PERCENT = Whole(0, 99), Whole(0, 999), Whole(0, 100)
_STEPS = ListOf(Whole(1, 999), 0, MAX_STEPS)


def _bell(meaning: str, kind: Kind) -> Section:
    return Section(
        meaning, {"mean": Field(kind, "the mean"), "spread": Field(kind, "the standard deviation")}
    )


_CAMPAIGN = {
    "players": Field(Whole(2, MAX_PLAYERS), "players, unless logged plays tell"),
    "setup_card_followers": Field(_AMOUNT, "the Followers that a Setup card is worth in the next Episode"),
}
_SCORING = {
    "governor": Field(ListOf(_GLORY, EPISODES), "by Episode"),
    "advantage": Field(_STEPS, "the least lead in Followers over the last player for 1, 2, ... Glory"),
    "advantage_2p": Field(_STEPS, "the same with two players"),
    "most_achievements": Field(_GLORY, "in Episodes 1 to 3"),
    "catch_up_gap": Field(Whole(1, 99), "how far behind one of two players must be for the catch-up card"),
    "conclusion_most": Field(_GLORY, "for the most tokens on a Conclusion card, besides 1 a token"),
    "conclusion_second": Field(_GLORY, "for the second most"),
}
_READINGS = {
    "catch_up_2p": Field(Choice(("or more", "exactly")), "how to read glory.catch_up_gap"),
    "setup_cards_2p": Field(Flag(), "two players pick Setup cards as three or four do"),
    "second_after_tie": Field(Flag(), "a Conclusion card still has a second place after a tie for first"),
}
_BY_EPISODE = ListOf(_AMOUNT, EPISODES)
_EXAMPLE: dict[str, Node] = {
    "skill_percent": Field(_PERCENT, "the share of each variance that stays with a player all campaign"),
    "marked_percent": Field(_PERCENT, "the chance that a player ends with a given Achievement marked"),
    "milestone_percent": Field(_PERCENT, "the chance that somebody secures a given other Milestone"),
    "most_tokens": Field(Whole(0, 20), "a player has from 0 to this many tokens on each Conclusion card"),
    "followers": _bell("Followers, by Episode.", _BY_EPISODE),
    "play_glory": _bell("Glory recorded during play, by Episode.", _BY_EPISODE),
    "card_glory": _bell("Glory on the Chronicle cards that are stored, by Episode.", _BY_EPISODE),
    "final_glory": _bell("Glory from the base game's final scoring of Episode 4.", _AMOUNT),
}
SCHEMA = Section(
    "",
    {
        "campaign": Section("", _CAMPAIGN),
        "glory": Section("", _SCORING),
        "milestones": Section(
            "Glory.", {key: Field(_GLORY, f"Episode {n}") for key, n in MILESTONES.items()}
        ),
        "readings": Section("What the text leaves open.", _READINGS),
        "example": Section("MADE UP: how Episodes turn out, as far as no logged plays tell.", _EXAMPLE),
    },
)


def _check(values: Table) -> None:
    for name in ("advantage", "advantage_2p"):
        if values["glory"][name] != sorted(values["glory"][name]):
            raise Fault(f"glory.{name} must not fall from one entry to the next", f"glory.{name}")


BOOK = Book("Perseverance", SCHEMA, Path(__file__).with_name("values.toml"), _check)

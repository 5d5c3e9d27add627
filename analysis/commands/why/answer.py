"""The answer in a few sentences: how fair the subject is, the cause and its size, and the edit to try."""

import numpy as np

from analysis.commands.why import figures
from analysis.commands.why.accounts import DECKS
from analysis.commands.why.figures import Row
from analysis.commands.why.parts import PRINTED, WHOLE_CARD
from analysis.commands.why.study import Study
from analysis.commands.why.subject import ENDGAME, TILES
from analysis.commands.why.worth import SURE
from analysis.estimates.verdicts import FINDING
from analysis.pages.charts import number_text
from analysis.pages.model import Finding
from analysis.pages.words import listed
from simcore.anachrony import names as n

_MORE_SOURCES = 2


def rivals_name(study: Study) -> str:
    subject = study.subject
    if subject.is_card:
        kinds = {ENDGAME: "Endgame cards", TILES: "Anomaly tiles"}
        return f"the other {kinds.get(subject.kind) or DECKS[subject.code // n.DECK_SIZE]}"
    return listed([one.name for one in study.rivals], 3) or "the others at the table"


def answer(study: Study) -> list[Finding]:
    if study.subject.kind == ENDGAME:
        return [study.standing, study.remedy]
    return [study.standing, _cause(study), *_source(study), study.remedy]


def causes(study: Study) -> list[Row]:
    """The sure differences that pull the way in which the subject is out of line, largest first.

    A change to the printed game goes first if it is at least half as large as any other, since a designer
    who made it wants to know of it before an imbalance that was there already.
    """
    sure = [row for row in _sure(study, "causes") if np.sign(row["vp"]) == study.direction]
    return sorted(sure, key=lambda row: -abs(row["vp"]) * (2 if row["against"] == PRINTED else 1))


def _worth(row: Row) -> str:
    sign = 1 if row["vp"] > 0 else -1
    vp, win = figures.amount(row, "vp", sign=sign), figures.amount(row, "win", "points", sign)
    return f"{'is worth' if sign > 0 else 'costs'} {vp}, and {win} of win rate"


def _lower(text: str) -> str:
    """A part within a sentence. A card's own words are quoted."""
    if text.startswith(("Its ", "The ")):
        return text[0].lower() + text[1:]
    return text if "“" in text else f"“{text}”"


def _sure(study: Study, table: str) -> list[Row]:
    return [row for row in study.tables[table].to_dict("records") if row["verdict"] == SURE]


def _cause(study: Study) -> Finding:
    found = causes(study)[:2]
    told = [row["part"] for row in found]
    changes = [row for row in _sure(study, "causes") if row["against"] == PRINTED and row["part"] not in told]
    larger = len(found) > 1 and abs(found[1]["vp"]) > abs(found[0]["vp"])
    then = "Larger still, but no change of yours, is" if larger else "Next comes"
    more = [f"{then} {_lower(row['part'])}: that {_worth(row)}." for row in found[1:]]
    more += [f"Also changed is {_lower(row['part'])}: that {_worth(row)}." for row in changes[:1]]

    def finding(opening: str, row: Row, exhibit: str) -> Finding:
        holder = ", for a player who is given the card" * study.subject.is_card
        detail = " ".join([f"By experiment, that {_worth(row)}{holder}.", *more])
        return Finding(f"{opening}: {_lower(row['part'])}.", detail, exhibit)

    if found:
        return finding(f"The cause of its {'lead' if study.direction > 0 else 'deficit'}", found[0], "causes")
    parts = [row for row in _sure(study, "parts") if row["part"] != WHOLE_CARD]
    if study.subject.is_card and parts:
        return finding("The part that counts most", parts[0], "parts")
    if study.direction:
        return Finding("No one part of its text is surely the cause.", " ".join(more))
    level = f"it is not surely ahead of {rivals_name(study)}, or behind"
    return Finding(f"No cause is named: {level}.", " ".join(more))


def _source(study: Study) -> list[Finding]:
    rows = [row for row in study.tables["sources"].to_dict("records") if row["verdict"] == FINDING]
    rows = [row for row in rows if np.sign(row["difference"]) == study.direction]
    if not rows:
        return []
    first, *others = rows
    sign = 1 if first["difference"] > 0 else -1
    own, theirs = (number_text(first[column], "number") for column in ("vp", "others_vp"))
    per = "for each holder" if study.subject.is_card else "a game"
    detail = (
        f"That gives {own} VP {per}, against {theirs} for {rivals_name(study)}: "
        f"{figures.amount(first, 'difference', sign=sign)} {'more' if sign > 0 else 'less'}."
    )
    more = [f"{row['source']}, {figures.amount(row, 'difference')}" for row in others[:_MORE_SOURCES]]
    detail += f" Then: {'; '.join(more)}." * bool(more)
    return [Finding(f"In the score it shows most in {first['source']}.", detail, "sources")]

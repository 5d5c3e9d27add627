"""The edits that an answer suggests, each of which can go to the bench as a new variant."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from analysis.commands.balance.command import PATCH
from analysis.commands.patching.edits import patch_in_words
from analysis.commands.patching.levers import patch_text
from analysis.commands.price.page import FAIR, NEAR
from analysis.commands.price.price_axis import read_axis
from analysis.commands.whatif.numbers import numbers_of
from analysis.lab.folder import Folder
from analysis.lab.questions.stored import ANSWER, Question
from analysis.lab.variants import Variants
from analysis.pages.words import counted
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.errors import BadInput

_TABLES_OF_EDITS = {"why": "tables/edits.csv", "full-report": "tables/tested_edits.csv"}


class Offer(NamedTuple):
    title: str
    edits: list[str]  # in words
    rulebook: Rulebook  # the question's, with those edits
    recommended: bool = False


def offers_of(question: Question) -> list[Offer]:
    command = question.record.command
    try:
        if command in _TABLES_OF_EDITS:
            return list(_single_edits(question, _TABLES_OF_EDITS[command]))
        return list(_patches(question) if command == "balance" else _prices(question))
    except (OSError, KeyError, UnicodeError, csv.Error, TypeError) as error:
        raise BadInput(f"a file of the answer is damaged: {error}") from None


def to_bench(question: Question, offer: Offer, variants: Variants) -> str:
    """Make the variant, and return its name."""
    record = question.record
    how = "balanced" if record.command == "balance" else f"{record.about or 'one'} edited"
    name = variants.free_name(f"{record.variant}, {how}" if record.variant else how[0].upper() + how[1:])
    heading = [question.command_line, *(f"- {edit}" for edit in offer.edits)]
    return variants.create(name, patch_text(offer.rulebook, {}, heading))


def _patches(question: Question) -> Iterator[Offer]:
    """The recommended one first. It is also among the numbered files, unless it has been edited."""
    before, seen = numbers_of(question.rulebook), [question.rulebook]
    files = Folder(question.place(ANSWER))
    for path in (*files.find(PATCH), *sorted(files.find("patch-*.toml"), key=lambda path: len(path.name))):
        if (rulebook := load_rules([*question.rule_files, path])) not in seen:
            seen.append(rulebook)
            after = dict.fromkeys(before, 0) | numbers_of(rulebook)  # a phrase has no amount of 0
            patch = {key: value for key, value in after.items() if value != before.get(key, 0)}
            title = f"A patch of {counted(len(patch), 'edit')}"
            yield Offer(title, patch_in_words(question.rulebook, patch), rulebook, path.name == PATCH)


def _rows(question: Question, table: str) -> list[dict[str, str]]:
    path = question.place(ANSWER, table)
    lines = path.read_text("utf-8-sig").splitlines() if path.exists() else []
    return list(csv.DictReader(lines, restval=""))


def _single_edits(question: Question, table: str) -> Iterator[Offer]:
    for row in _rows(question, table):
        title = f"Verdict on {row.get('group', question.record.about)} with this edit: {row['verdict']}"
        yield Offer(title, [row["edit"].removeprefix("'")], question.rulebook.changed([row["set"]]))


def _prices(question: Question) -> Iterator[Offer]:
    record = question.record
    if record.command == "price":
        rulebook = question.rulebook
        axis = read_axis(record.options["vary"], rulebook, rulebook.find_item(record.subject or ""))
        verdicts = {row["value"]: row["verdict"] for row in _rows(question, "price.csv")}
        best = FAIR if FAIR in verdicts.values() else NEAR  # few games seldom show more
        title = "A fair value" if best == FAIR else "A value that may be fair"
        for value in axis.values:
            if verdicts.get(str(value)) == best and value != axis.now:
                edit = f"{record.about} with {axis.at(value)}, not {axis.now}"
                yield Offer(title, [edit], rulebook.changed(axis.setting(value)))

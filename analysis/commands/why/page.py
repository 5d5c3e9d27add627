"""The page of `why`."""

from collections.abc import Iterator

from analysis.commands.patching.texts import texts_of
from analysis.commands.why import exhibits, figures
from analysis.commands.why.answer import answer
from analysis.commands.why.parts import board_of
from analysis.commands.why.study import Study
from analysis.commands.why.subject import CONDITIONS, ENDGAME, LEADERS, PATHS, SEATS, dealt_to
from analysis.commands.why.typical import FOLDER, replay_command
from analysis.commands.why.worth import SURE
from analysis.engine.provenance import Info
from analysis.pages.about import FOOTER, about_match, belief, headline, opening_notes
from analysis.pages.charts import number_text
from analysis.pages.model import Block, Facts, Findings, Page, Section
from analysis.pages.words import counted, listed
from simcore.anachrony.rulebook.wording import describe

_PLACES = ("first", "second", "third", "fourth")


def page_of(study: Study, info: Info) -> Page:
    games = f"{study.games:,} games for each experiment"
    texts = [f"{name}: {text}" for name, text in _texts(study).items()]
    sections = [
        Section("The answer", [Findings(answer(study)), *opening_notes(info)]),
        Section("Its text", [*texts, *exhibits.parts(study)]),
        Section("How fair", [*exhibits.standing(study), *exhibits.edits(study)]),
        Section("Its VP", [exhibits.sources(study)]),
        Section("By Era", list(exhibits.by_era(study))),
        Section("Seat and condition", [*_spreads(study), *exhibits.circumstances(study)]),
        Section("Openings", list(_openings(study))),
        Section("A typical game", list(_typical(study))),
        Section("About", [belief(info), *about_match(info, games)]),
    ]
    return Page(
        f"Why: {study.subject.name}",
        headline(info, games),
        [each for each in sections if each.blocks],
        FOOTER,
    )


def _texts(study: Study) -> dict[str, str]:
    """What is printed for the subject, and for what it is set against or comes with."""
    subject, rulebook = study.subject, study.match.rulebook
    if subject.is_card:
        values, told = subject.card(rulebook).values, {subject.name: subject.text(rulebook)}
        if subject.kind != ENDGAME:
            told["Printed VP"] = number_text(values["vp"], "whole")
        if "price" in values:
            told["Price"] = f"{values['price']}; Breakthrough: {values['breakthrough']}"
        return told
    texts = texts_of(rulebook)
    if subject.kind == SEATS:
        return {
            f"Seat {seat}": texts[f"game.seat_water.{seat}"].words
            for seat in range(1, study.match.players + 1)
        }
    others = study.rivals
    if subject.kind == PATHS:
        others = [one for kind in (LEADERS, CONDITIONS) for one in dealt_to(subject.key, kind, rulebook)]
    told = {one.name: texts[one.rule_key].words for one in (subject, *others)}
    if subject.kind == PATHS and (
        (board := board_of(subject, study.match)).values["passive"] or board.values["on"]
    ):
        told["Its Player board"] = describe(board, rulebook.values)
    return told


def _spreads(study: Study) -> Iterator[Block]:
    """For seat, condition and so on, the worst and the best that the subject can meet."""
    if study.subject.is_card or (table := study.tables["circumstances"]).empty:
        return
    spreads = {}
    for factor, rows in table.groupby("factor", sort=False):
        worst, *_, best = rows.sort_values("win_rate").to_dict("records")
        ends = (f"{figures.rate(row)} with {row['level']}" for row in (worst, best))
        spreads[str(factor)] = "from {} to {}".format(*ends)
    yield from (f"{factor}: {spread}." for factor, spread in spreads.items())


def _openings(study: Study) -> Iterator[Block]:
    if "openings" not in study.tables:
        return
    best = study.tables["openings"].to_dict("records")
    good = [row for row in best if row["verdict"] == SURE and row["vp"] > 0]
    told = [f"“{row['opening']}” is worth {figures.amount(row, 'vp')}" for row in good]
    if told:
        yield f"Against doing anything else, {listed(told)}."
    else:
        yield "No opening is surely better than doing something else."
    yield from exhibits.openings(study)


def typical_text(study: Study) -> str:
    name = study.subject.name
    if not (typical := study.typical):
        return f"Nobody had {name} in the games that were kept to replay."
    return (
        f"A typical game for {name} is number {typical.game}, in which seat {typical.seat} comes "
        f"{_PLACES[typical.rank - 1]} with {typical.score} VP. Of "
        f"{counted(typical.among, 'such player')}, this one's score and its sources are nearest to the mean."
    )


def _typical(study: Study) -> Iterator[Block]:
    yield typical_text(study)
    if typical := study.typical:
        play, tell = typical.commands
        here = replay_command(FOLDER, typical.game)
        yield Facts({"Play it": play, "Read it": tell})
        yield f"It is also stored beside this page. In that folder, this is enough: {here}"

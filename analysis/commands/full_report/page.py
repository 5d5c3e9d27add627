"""The full report's page, put together."""

from pathlib import Path

import pandas as pd

from analysis.commands.effects.page import worth_sections, worth_summary
from analysis.commands.full_report import robustness
from analysis.commands.full_report.plan import INDEPENDENT, LEARNED, MASTER, SEARCH, SEATS, Plan
from analysis.commands.full_report.playing import Study
from analysis.commands.report.assembly import detail_sections
from analysis.commands.report.comparisons import compare
from analysis.commands.report.findings import Evidence, findings_section
from analysis.commands.report.groups import Groups, group_rates
from analysis.commands.risk.answer import answer
from analysis.commands.risk.sections import risk_sections
from analysis.engine.options import DEFAULT_STRATEGY
from analysis.engine.provenance import describe_match
from analysis.pages import about
from analysis.pages.caveats import card_warnings
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Block, Column, Exhibit, Note, Page, Section
from analysis.pages.words import listed
from analysis.pages.writing import write_page
from strategies.recipes.recipe import is_learned


def write_full_page(plan: Plan, study: Study, remedies: pd.DataFrame, command: str, folder: Path) -> Path:
    run, tables, threshold = study.runs[SEATS], study.tables[SEATS], plan.threshold
    judged = {players: compare(each, threshold) for players, each in study.tables.items()}
    paths = {players: each["paths"] for players, each in study.tables.items()}
    levels = {level.name: level.judged for level in study.levels}
    tried = robustness.try_findings(judged[SEATS], levels, threshold)
    strength = pd.concat([rows for level in study.levels for rows in level.strength], ignore_index=True)
    main = plan.player.name + " (main)" * (plan.player.name in levels)
    independent = {level.name: level.rates for level in study.levels if level.name in (*INDEPENDENT, MASTER)}
    evidence = Evidence(run, tables, Groups({main: group_rates(tables)} | independent), study.worth, remedies)
    tally = [robustness.tally_of_marks(tried, list(levels))] if len(tried) else []
    more: list[Block] = [
        robustness.counts_summary({players: table for players, table in paths.items() if players != SEATS}),
        *worth_summary(study.worth, shown=3),
        answer(study.risk),
        _edits(remedies, plan),
    ]
    total = plan.total + sum(level.games for level in study.levels if level.name in plan.slow)
    info = run.info | {"command": command}
    sizes = [f"{each.games_played:,} with {players} players" for players, each in study.runs.items()]
    sizes += [f"{level.games:,} with {level.name}" for level in study.levels]
    games = f"{total:,} in all: {', '.join(sizes)}, and the rest in experiments"
    games += " and tuning" * bool(plan.tuned_players)
    games += f". Besides, up to {plan.edit_games:,} for each main finding's edits" * bool(plan.edit_games)
    sections = [
        findings_section(evidence, robustness.with_marks(judged[SEATS], tried), threshold, tally),
        Section("More findings", more),
        robustness.levels_section(
            judged[SEATS],
            tried,
            strength,
            threshold,
            [_slow_note(study), *_about_levels(plan)],
            main,
            plan.further,
        ),
        robustness.counts_section(paths, judged),
        *detail_sections(evidence),
        *worth_sections(study.worth, SEATS),
        *risk_sections(study.risk),
        Section(
            "About this report",
            [*about.about_match(info, games), about.comparisons_exhibit(judged[SEATS], threshold)],
        ),
    ]
    subtitle = about.headline(info, f"{total:,} games in all").replace("players:", "main run:", 1)
    return write_page(Page("Anachrony: the full balance report", subtitle, sections, about.FOOTER), folder)


def _edits(remedies: pd.DataFrame, plan: Plan) -> Exhibit:
    return Exhibit(
        "tested_edits",
        "Which edits would mend the main findings?",
        f"Each edit was tried alone, with {plan.player.name}, and its win rate is from games that did not "
        "choose it. An edit moves the other groups too: “anasim compare” shows how, and “anasim "
        "balance” evens them all at once.",
        remedies,
        columns={
            "group": Column("For"),
            "edit": Column("Edit", note="set"),
            "win_rate": Column("It then wins", "percent", INTERVAL),
            "verdict": Column("Verdict"),
        },
        if_empty="No edit was found that surely helps."
        if plan.edit_games
        else "This report has too few games to test edits.",
    )


def _about_levels(plan: Plan) -> list[Block]:
    name = plan.player.name
    blocks: list[Block] = []
    if is_learned(plan.player.spec):  # or else the page opens with these warnings
        blocks += map(Note, card_warnings(describe_match(plan.seated([DEFAULT_STRATEGY], 0))))
    blocks += [
        f"The independent check is {each}, another learned player." for each in plan.checks if each in LEARNED
    ]
    if plan.styles:
        blocks.append(f"The mixed styles are {listed(plan.styles)}.")
    if plan.tuned_players:
        blocks.append(
            f"Each tuned player began from other weights, scattered around those of {name}, "
            "and learnt in games of its own."
        )
    return blocks


def _slow_note(study: Study) -> str:
    games, slow = {level.name: level.games for level in study.levels}, (MASTER, SEARCH)
    told = [
        f"The findings were also tried with the {name} player, in {games[name]:,} games."
        for name in slow
        if name in games
    ]
    if left := [f"--{name}" for name in slow if name not in games]:
        told.append(f"To try the findings with a slow player who looks ahead, add {' or '.join(left)}.")
    return " ".join(told)

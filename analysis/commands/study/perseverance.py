"""The page of Perseverance: how much each Episode decides, and how often a leader is caught."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from analysis.commands.study.account import TRIALS, Account, Scope, exhibit, figure_text, mean_rates, rows_of
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wilson import wilson
from analysis.pages.charts import Panel, dot_chart, line_chart
from analysis.pages.columns import INTERVAL
from analysis.pages.model import Column, Exhibit, Finding, Section
from analysis.pages.words import counted, listed, round_percent
from simcore.config.schema import Table
from simcore.studies.perseverance.plays import PARTS
from simcore.studies.perseverance.scoring import EPISODES
from strategies.studies.perseverance import CARD_FOLLOWERS, players_of

_AS_PLAYED, _UNRELATED = "As played", "Unrelated Episodes"
_WIDEST_LEAD = 10
_RATE = {"rate": Column("Share", "percent", INTERVAL), **TRIALS}


def _scope(values: Table) -> Scope:
    caution = (
        "The base game is not in the expansion's text, so how Episodes turn out is made up: the keys under "
        "[example], unless you have changed them. Give your own, or log plays for --plays."
    )
    if log := values["log"]:
        caution = (
            f"The Episodes come from your {counted(len(log['campaigns']), 'logged campaign')}. More trials "
            "cannot know more than the log does, so each interval is as wide as that number allows."
        )
        if drawn := [part for part in PARTS if part not in log["parts"]]:
            caution += f" The log lacks {listed(drawn)}: these are made up, from the keys under [example]."
    return Scope(
        caution,
        f"The campaign's Glory for {players_of(values)} players: Governor, Follower advantage, Most "
        "Achievements, Milestones, Conclusion cards, who takes Setup and catch-up cards, and the final "
        "tie-break.",
        "The Episodes' own games, the abilities of Chronicle cards, the Governor's choice of turn order, "
        "and solo play. A Setup card gives only the Followers that campaign.setup_card_followers says: here "
        f"{values['campaign']['setup_card_followers']}.",
    )


def _as_wide_as_the_log(table: pd.DataFrame, campaigns: int, trials: int) -> pd.DataFrame:
    """A group that has some share of the trials rests on that share of the logged campaigns."""
    low, high = wilson(table["rate"], campaigns * table["games"] / trials)
    return table.assign(low=np.minimum(low, table["low"]), high=np.maximum(high, table["high"]))


def _estimate(values: Table, chunks: Iterable[Tables]) -> Tables:
    totals, trials = Totals(), 0
    for chunk in chunks:
        games, episodes = chunk["games"], chunk["episodes"]
        early = episodes[episodes["episode"] < EPISODES]
        trials += len(games)
        totals.add("weight", mean_rates, episodes, "episode", episodes["winner_changes"])
        for fate in ("leader_wins", "leader_caught", "last_wins"):
            arms = {_AS_PLAYED: early[f"campaign_{fate}"], _UNRELATED: early[f"unrelated_{fate}"]}
            totals.add(fate, mean_rates, early, "episode", arms)
        capped = early.assign(lead=early["lead"].clip(upper=_WIDEST_LEAD))
        totals.add("leads", mean_rates, capped, ["episode", "lead"], early["campaign_leader_wins"])
        totals.add("cards", mean_rates, games, "tried_followers", games["last_wins_tried"])
    tables = totals.tables()
    if values["log"]:
        for name, table in tables.items():
            share = (
                trials // len(CARD_FOLLOWERS) + 1 if name == "cards" else trials
            )  # each worth meets all the log
            tables[name] = _as_wide_as_the_log(table, len(values["log"]["campaigns"]), share)
    return tables


def _findings(values: Table, tables: Tables) -> Iterator[Finding]:
    def rate(table: str, episode: int, measure: str = _AS_PLAYED) -> str:
        return figure_text(rows_of(tables[table], episode=episode, measure=measure)[0], "rate")

    fair = 1 / players_of(values)
    *_, most = ranked = sorted(rows_of(tables["weight"]), key=lambda row: row.rate)
    yield Finding(
        f"Drawing Episode {most.episode} again changes the winner in {figure_text(most, 'rate')} of "
        "campaigns.",
        f"That is the most; the least is Episode {ranked[0].episode}, with {figure_text(ranked[0], 'rate')}.",
        "weight",
    )
    yield Finding(
        f"The leader after Episode 1 is caught in {rate('leader_caught', 1)} of campaigns.",
        f"That player wins {rate('leader_wins', 1)}, where a fair share is {round_percent(fair)}, and would "
        f"win {rate('leader_wins', 1, _UNRELATED)} if Episodes were unrelated.",
        "leader_caught",
    )
    yield Finding(f"The leader after Episode 3 wins {rate('leader_wins', 3)}.", "", "leader_wins")
    tried = rows_of(tables["cards"])
    enough = next((row for row in tried if row.rate >= fair), None)
    needed = enough or tried[-1]
    yield Finding(
        f"The last player after Episode 1 wins {rate('last_wins', 1)}.",
        (
            "The least worth tried that gives a fair share is"
            if enough
            else "A fair share is not reached even with"
        )
        + f" {needed.tried_followers} Followers a Setup card: {figure_text(needed, 'rate')}.",
        "setup_cards",
    )


def _by_episode(
    name: str, title: str, how_to_read: str, table: pd.DataFrame, fair: float | None = None
) -> Exhibit:
    series = "measure" if "measure" in table else None
    named = table.assign(episode=table["episode"].map("Episode {}".format))
    panel = Panel("rate", "Share of campaigns", reference=fair, reference_name="Fair" * bool(fair), span=(0,))
    columns = {
        "episode": Column("Episode", "whole"),
        **({"measure": Column("Campaign")} if series else {}),
        **_RATE,
    }
    return exhibit(
        name,
        title,
        how_to_read,
        table,
        columns,
        lambda title: dot_chart(named, "episode", panel, title, series=series),
    )


def _sections(values: Table, tables: Tables) -> Iterator[Section]:
    fair, leads, cards = 1 / players_of(values), tables["leads"], tables["cards"]
    again = "another logged play, its players mixed" if values["log"] else "new luck, for the same players"
    how = f"How often the winner changes when one Episode is drawn again: {again}."
    yield Section(
        "Episodes", [_by_episode("weight", "How much does each Episode decide?", how, tables["weight"])]
    )
    wins = Panel("rate", "Wins the campaign", reference=fair, reference_name="Fair", span=(0,))
    named = leads.assign(episode=leads["episode"].map("After Episode {}".format))
    leaders = [
        _by_episode(
            "leader_caught",
            "How often is the leader after an Episode caught?",
            "Caught means that somebody has as much Glory after a later Episode. With unrelated Episodes, "
            "doing well in one says nothing about the next, so what is left is the work of the Glory "
            "already won.",
            tables["leader_caught"],
        ),
        _by_episode(
            "leader_wins",
            "How often does that leader win?",
            "Tied leaders are averaged.",
            tables["leader_wins"],
            fair,
        ),
        exhibit(
            "leads",
            "How large a lead is safe?",
            f"The leader's win rate by the lead over the second player. {_WIDEST_LEAD} stands for that or "
            "more.",
            leads,
            {"episode": Column("After Episode", "whole"), "lead": Column("Lead", "whole"), **_RATE},
            lambda title: line_chart(named, "lead", "Lead in Glory", wins, title, series="episode"),
        ),
    ]
    yield Section("Leaders", leaders)
    trailing = [
        _by_episode(
            "last_wins",
            "How often does the last player recover?",
            "The last after each Episode, to win.",
            tables["last_wins"],
            fair,
        ),
        exhibit(
            "setup_cards",
            "What would a Setup card have to be worth?",
            "The catch-up rule gives one more Setup card, and no Glory. This is the win rate of the last "
            "player after Episode 1, if every Setup card gave so many Followers in the next Episode.",
            cards,
            {"tried_followers": Column("Followers", "whole"), **_RATE},
            lambda title: line_chart(cards, "tried_followers", "Followers for a Setup card", wins, title),
        ),
    ]
    yield Section("Catching up", trailing)


_CREDIT = "Perseverance: Castaway Chronicles is published by Mindclash Games."
ACCOUNT = Account(_CREDIT, _scope, _estimate, _findings, _sections)

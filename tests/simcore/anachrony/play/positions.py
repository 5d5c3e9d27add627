"""Positions from seeded games of `standard`, for tests that compare two forms of a rule."""

import random
from functools import cache
from typing import NamedTuple

import pytest

from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.stepping import LiveGame
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.rulebook import load_rules
from simcore.anachrony.state import Player, Table
from simcore.jit import jit_enabled
from simcore.jit.primitives import overlay
from strategies.catalog import load_strategy
from strategies.heuristic.plan import Plan, Scratch
from tests.random_rules import random_changes
from tests.simcore.anachrony.harness import WEALTH, cheap_rules, crowded_rules

RULE_SETS = 12
SAMPLED = 0.12  # the share of the decisions that is kept


class Position(NamedTuple):
    table: Table
    rules: Rules
    player: Player  # whose decision it is
    plan: Plan  # what `standard` made of it


def changes(number):
    """The printed rules, then rules that fill the boards, then random ones of which half are wild."""
    if number < 4:
        return ({}, {}, cheap_rules(random.Random(number)), crowded_rules(random.Random(number)))[number]
    return random_changes(number, wild=number % 2 == 1) | (WEALTH if number % 3 == 0 else {})


def sample(changed, seed, players=4, boards="a"):
    if not jit_enabled():
        pytest.skip("whole games take minutes uncompiled")
    book, dice = load_rules(sets=changed), random.Random(seed)
    game = LiveGame(Match(book, (load_strategy("standard", book),) * players, seed, boards=boards), 0)
    game.advance()
    while not game.table.over:
        move, seat = game.choice(), game.table.task.seat
        if dice.random() < SAMPLED:
            table, plan = game.table.copy(), overlay(game.strategy().scratch, Scratch).plans[seat].copy()
            yield Position(table, game.rules, table.players[seat], plan)
        game.advance(move)


@cache
def positions():
    """Some hundreds, with two to four players and both sides of the boards."""
    return [one for k in range(RULE_SETS) for one in sample(changes(k), k, 4 - k % 3, "ab"[k // 2 % 2])]

"""Which games each update of the network is learned from. An update's number and the seed decide them."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Protocol

from analysis.commands.improving.terms import in_place_of, is_insured, strategy_spec
from analysis.commands.learn.classroom import Exercise, Text
from analysis.commands.learn.new_cards import with_new_cards
from analysis.commands.learn.variations import varied, with_edits
from simcore.anachrony import names as n
from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Entrant, Match
from simcore.anachrony.rulebook import Rulebook
from simcore.errors import BadInput
from strategies import catalog
from strategies.learned.practice import GUEST, MENTOR, PUPIL, TEACHER
from strategies.recipes.recipe import Recipe

EXERCISES, EXERCISE_GAMES = 6, 48  # the second is a multiple of the 24 orders in which four can sit
UPDATE_GAMES = EXERCISES * EXERCISE_GAMES
FIRST_GAME = 4 << 41  # beyond the games of any run or tuning, so that no measure is taken on a practised deal

# The broad syllabus. Shares are of the exercises, but for the last, which is of the seats.
PLAYER_SHARES = {4: 0.64, 3: 0.18, 2: 0.18}
SIDE_B, CHANGED, WITH_GUESTS, HANDICAPPED = 0.25, 0.6, 0.3, 0.08
EDITED, NEW_CARDS, WITH_MODULE = 0.5, 0.6, 0.3  # shares of the changed games, drawn apart
GUESTS = {"standard": 0.7, "rusher": 0.1, "builder": 0.1, "traveller": 0.1}
LIVE_VARIATIONS, UPDATES_A_VARIATION = 24, 6  # so many changed games are in use, and so often one gives way


class Syllabus(Protocol):
    def exercises(self, update: int) -> list[Exercise]: ...


def _dice(seed: int, *parts: object) -> Random:
    return Random(repr((seed, *parts)))


def _first_game(update: int, place: int) -> int:
    return FIRST_GAME + update * UPDATE_GAMES + place * EXERCISE_GAMES


def _role_of(teacher: Entrant) -> int:
    return MENTOR if Recipe.from_spec(strategy_spec(teacher)).network else TEACHER


def check_guests(matches: Sequence[Match]) -> None:
    for entrant in (entrant for match in matches for entrant in match.entrants if entrant.python):
        raise BadInput(
            f"{entrant.name} is in plain Python, which is too slow for a learned player to practise with"
        )


class Narrow:
    """Just these matches, in turn.

    The network takes the first entrant's seat and, unless it plays `against` the others, those of its equals.
    For the first `imitated` updates it watches them play instead.
    """

    def __init__(self, matches: Sequence[Match], seed: int, against: bool, imitated: int = 0) -> None:
        check_guests(matches)
        self._imitated, self._watched, self._played = imitated, [], []
        for match in matches:
            first, text = match.entrants[0], Text(match.rulebook, match.boards)
            own = [True, *(not against and other.spec == first.spec for other in match.entrants[1:])]
            watched = Exercise(
                text,
                replace(match, seed=seed),
                [_role_of(first) if mine else GUEST for mine in own],
                0,
                EXERCISE_GAMES,
                is_insured(first),
            )
            seats = tuple(
                in_place_of(first, catalog.stand_in(strategy_spec(first))) if mine else other
                for mine, other in zip(own, match.entrants, strict=True)
            )
            roles = [PUPIL if mine else GUEST for mine in own]
            self._watched.append(watched)
            self._played.append(watched._replace(match=replace(watched.match, entrants=seats), roles=roles))

    def exercises(self, update: int) -> list[Exercise]:
        turns = self._watched if update < self._imitated else self._played
        return [
            turns[(update * EXERCISES + place) % len(turns)]._replace(first=_first_game(update, place))
            for place in range(EXERCISES)
        ]


class Broad:
    """Some rules and many variations of them, at every size of table, with guests and with handicaps.

    For the first `imitated` updates, `teacher` plays the network's seats.
    """

    def __init__(self, rulebook: Rulebook, seed: int, teacher: Entrant, imitated: int) -> None:
        self._rulebook, self._seed, self._teacher, self._imitated = rulebook, seed, teacher, imitated
        self._pupil, self._guests = (
            catalog.entrant_of(Recipe("pupil", player="random")),
            [catalog.load_strategy(name, rulebook) for name in GUESTS],
        )
        self._texts = {side: Text(rulebook, side) for side in "ab"}
        self._variation = functools.lru_cache(LIVE_VARIATIONS * 2)(self._new_variation)

    def _new_variation(self, number: int) -> Text:
        dice = _dice(self._seed, "variation", number)
        rulebook = self._rulebook
        if dice.random() < WITH_MODULE:
            rulebook = with_edits(rulebook, [{"modules.variable_anomalies": True}])
        if dice.random() < NEW_CARDS:
            rulebook = with_new_cards(rulebook, dice.getrandbits(60))
        if dice.random() < EDITED or rulebook is self._rulebook:
            rulebook = varied(rulebook, dice.getrandbits(60))
        return Text(rulebook, "b" if dice.random() < SIDE_B else "a")

    def _handicap(self, dice: Random) -> HandicapSpec:
        item = dice.choice([item for item in self._rulebook.item_keys if item < n.FIRST_LEADER])
        era = dice.randint(1, self._rulebook.values["game"]["eras"] - 1)
        return dice.choice(
            (
                *(
                    HandicapSpec(no_leader=True),
                    HandicapSpec(no_leader=True),
                    HandicapSpec(most_warps=0),
                    HandicapSpec(most_warps=1),
                ),
                *(
                    HandicapSpec(least_warps=2),
                    HandicapSpec(immune=True),
                    HandicapSpec(no_evacuation=True),
                    HandicapSpec(evacuate_at_once=True),
                ),
                *(HandicapSpec(gift=item), HandicapSpec(gift_place=era), HandicapSpec(gift_place=era)),
                HandicapSpec(goods={dice.choice(n.GOODS[: n.VP]): 2}, workers={dice.choice(n.WORKERS): 1}),
            )
        )

    def _seat(self, dice: Random, player: Entrant) -> Entrant:
        if dice.random() >= HANDICAPPED:
            return player
        if dice.random() < 0.1:
            recipe = Recipe.from_spec(dict(player.spec))
            return catalog.entrant_of(replace(recipe, forbid=recipe.forbid | {"anomaly_risk": True}))
        return handicapped(player, self._handicap(dice))

    def _exercise(self, update: int, place: int) -> Exercise:
        dice = _dice(self._seed, update, place)
        text = self._texts["b" if dice.random() < SIDE_B else "a"]
        if dice.random() < CHANGED:
            text = self._variation(update // UPDATES_A_VARIATION + dice.randrange(LIVE_VARIATIONS))
        (players,) = dice.choices(list(PLAYER_SHARES), list(PLAYER_SHARES.values()))
        guests = dice.randint(1, players - 1) if dice.random() < WITH_GUESTS else 0
        imitating = update < self._imitated
        player, role = (self._teacher, _role_of(self._teacher)) if imitating else (self._pupil, PUPIL)
        entrants = [self._seat(dice, player) for _ in range(players - guests)]
        entrants += dice.choices(self._guests, list(GUESTS.values())) * guests
        roles = [role] * (players - guests) + [GUEST] * guests
        match = Match(text.rulebook, tuple(entrants), self._seed, boards=text.boards)
        return Exercise(text, match, roles, _first_game(update, place), EXERCISE_GAMES)

    def exercises(self, update: int) -> list[Exercise]:
        return [self._exercise(update, place) for place in range(EXERCISES)]

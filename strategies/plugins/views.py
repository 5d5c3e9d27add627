"""The game as a user's strategy sees it. The public names here never change, and none changes the game.

Each property and method runs as it stands in plain Python, and `native.py` compiles the same text.
Words are those of docs/moves.md, and a word that does not apply is "".
"""

from __future__ import annotations

import math
from typing import Any

from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony.driving.strategy_state import MEMORY_SIZE, StrategyState
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play import evacuation
from simcore.anachrony.play.power_up import power_plans
from simcore.anachrony.play.scoring import standing_score
from simcore.anachrony.play.spots import built_on
from simcore.anachrony.state import Moves, Table
from simcore.jit.primitives import assign, has, members, set_of, size
from simcore.runtime.chance import below
from strategies.plugins import words as w
from strategies.plugins.move_scores import move_scores_of
from strategies.plugins.words import code_of, word
from strategies.randomly import own_key

NUMBERED = set_of(m.BUY, m.SELL, m.TIMES, m.FOCUS, m.COVER)
NOTES = 16  # the last places of a strategy's memory

helpers: list[Any] = []


def helper(function: Any) -> Any:
    """Let the views call this function when they are compiled."""
    helpers.append(function)
    return function


class View:
    """One decision, and for a player or a move its place and number."""

    __slots__ = ("_moves", "_number", "_place", "_rules", "_strategy", "_table")

    def __init__(
        self, table: Table, rules: Rules, moves: Moves, strategy: StrategyState, place: int, number: int
    ) -> None:
        self._table, self._rules, self._moves, self._strategy = table, rules, moves, strategy
        self._place, self._number = place, number

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._number == other._number

    def __hash__(self) -> int:
        return self._number


@helper
def _player(view: View, place: int) -> Player:
    return Player(view._table, view._rules, view._moves, view._strategy, place, place)


@helper
def _move(view: View, place: int) -> Move:
    return Move(view._table, view._rules, view._moves, view._strategy, place, view._moves.moves[place])


@helper
def _own(player: Player) -> Any:
    return player._table.players[player._place]


@helper
def _find(codes: w.Codes, text: str) -> int:
    code = code_of(text)
    for place in range(len(codes)):
        if codes[place] == code:
            return place
    raise ValueError("this is not one of the words that can be asked for here")


@helper
def _item_word(view: View, item: int) -> int:
    return 0 if item == n.NONE else move_scores_of(view._strategy).items[item]


@helper
def _item_of(move: Move) -> int:
    kind, subject, task = m.kind_of(move._number), m.subject_of(move._number), move._table.task
    if kind == m.BUILD or kind == m.USE or kind == m.COPY or kind == m.GIVE_UP or kind == m.SUFFER:
        return subject
    if kind == m.PLACE and n.FIRST_SPOT <= subject < n.FIRST_ANOMALY:
        return move._table.players[task.seat].spots[subject - n.FIRST_SPOT]
    return task.subject if kind == m.OPTION or kind == m.TIMES else n.NONE


@helper
def _note(slot: int) -> int:
    if not 0 <= slot < NOTES:
        raise IndexError("the slots go from 0 to 15")
    return MEMORY_SIZE - NOTES + slot


class Move(View):
    """A legal move of the decision at hand."""

    __slots__ = ()

    def __repr__(self) -> str:
        number = [str(self.number)] * (
            self.verb in ("power", "buy", "sell", "times", "focus", "option", "cover")
        )
        tiles = [tile for tile in n.WARP_TILES if self.borrows(tile)]
        parts = [self.verb, *number, *tiles, self.subject or self.worker, self.space, self.item]
        return f"<Move {' '.join(filter(None, parts))}>"

    @property
    def standard_score(self) -> float:
        """0 for the move that `standard` would play, and less for the others, roughly in VP."""
        return move_scores_of(self._strategy).scores[self._place]

    @property
    def verb(self) -> str:
        """How the move's name begins: "place", "pass", "build", "warp", "power"."""
        return word(w.VERBS[m.kind_of(self._number)])

    @property
    def space(self) -> str:
        """Where a Worker is placed: "construct", "council", "evacuate", "board" for one's own item."""
        return word(w.SPACES[m.subject_of(self._number)] if m.kind_of(self._number) == m.PLACE else 0)

    @property
    def worker(self) -> str:
        """The Worker that is placed."""
        return word(w.WORKERS[m.detail_of(self._number)] if m.kind_of(self._number) == m.PLACE else 0)

    @property
    def item(self) -> str:
        """The building, Superproject or Leader that is built, used or worked: "414", "rescue_pods"."""
        return word(_item_word(self, _item_of(self)))

    @property
    def row(self) -> str:
        """That item's type: "power_plant", "factory", "life_support", "lab" or "superproject"."""
        return word(w.ROWS[_item_of(self) // n.DECK_SIZE])

    @property
    def item_vp(self) -> int:
        """The VP printed on that item."""
        return 0 if _item_of(self) == n.NONE else self._rules.items[_item_of(self)].vp

    @property
    def subject(self) -> str:
        """What follows the verb, if that is a word: "gold" in `mine gold`, "genius" in `recruit genius`."""
        if m.kind_of(self._number) == m.KEEP:
            return word(move_scores_of(self._strategy).endgame_cards[m.subject_of(self._number)])
        place = min(m.subject_of(self._number), w.MOST_SUBJECTS - 1)
        return word(w.SUBJECTS[m.kind_of(self._number) * w.MOST_SUBJECTS + place])

    @property
    def number(self) -> int:
        """How many tiles a `warp` takes; else the number after the verb, as in `power 4`; else 0."""
        kind, subject, table = m.kind_of(self._number), m.subject_of(self._number), self._table
        if kind == m.WARP:
            return size(subject)
        if kind == m.POWER:
            return power_plans(table, self._rules, table.players[table.task.seat]).exosuits[subject]
        if kind == m.OPTION:
            return m.detail_of(self._number)
        return subject if has(NUMBERED, kind) else 0

    def borrows(self, tile: str) -> bool:
        """Whether this is a `warp` that takes that tile."""
        wanted = _find(w.WARP_TILES, tile)
        return m.kind_of(self._number) == m.WARP and has(m.subject_of(self._number), wanted)


class Player(View):
    """A player's board and holdings."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Player in seat {self.seat}: {self.path}, {self.leader}>"

    @property
    def seat(self) -> int:
        """From 1."""
        return self._place + 1

    @property
    def path(self) -> str:
        return word(0 if _own(self).path == n.NONE else w.PATHS[_own(self).path])

    @property
    def leader(self) -> str:
        return word(0 if _own(self).path == n.NONE else _item_word(self, _own(self).leader))

    @property
    def condition(self) -> str:
        """The key of the Evacuation condition."""
        return word(
            0
            if _own(self).path == n.NONE
            else move_scores_of(self._strategy).conditions[_own(self).condition]
        )

    @property
    def score(self) -> int:
        """The VP so far, without Endgame cards and unpaid Warp tiles."""
        scored = move_scores_of(self._strategy).scored
        assign(scored, _own(self))
        return standing_score(self._rules, scored)

    @property
    def exosuits(self) -> int:
        """Powered, and not yet used."""
        return _own(self).powered

    @property
    def paradoxes(self) -> int:
        return _own(self).paradoxes

    @property
    def warps(self) -> int:
        """Warp tiles on the Timeline."""
        return size(_own(self).borrowed)

    @property
    def passed(self) -> bool:
        return _own(self).passed

    @property
    def meets_condition(self) -> bool:
        """Whether the base condition of the Evacuation holds now."""
        return _own(self).path != n.NONE and evacuation.meets_condition(self._rules, _own(self))

    @property
    def evacuated(self) -> bool:
        return _own(self).evacuation_era > 0

    @property
    def evacuation_vp(self) -> int:
        """What the Evacuation scored, or else what it would score now."""
        player = _own(self)
        if player.evacuation_era or player.path == n.NONE:
            return player.evacuation_vp
        points = evacuation.evacuation_points(self._rules, player)
        return evacuation.evacuation_score(self._table, self._rules, points)

    def count(self, thing: str) -> int:
        """How many of anything that an Evacuation condition can count: "water", "lab", "morale step"."""
        counted = _find(w.COUNTS, thing)
        if _own(self).path == n.NONE and counted == n.COUNT_MAXIMUM_MORALE:
            return 0
        return evacuation.count_of(self._rules, _own(self), counted)

    def active(self, worker: str) -> int:
        return _own(self).active[_find(w.WORKERS, worker)]

    def tired(self, worker: str) -> int:
        return _own(self).tired[_find(w.WORKERS, worker)]

    def has(self, item: str) -> bool:
        """Whether this building, Superproject or Anomaly tile is on the player's board."""
        player, code, found = _own(self), code_of(item), False
        if player.path == n.NONE:  # the Chronobot has no spots
            for place in range(player.build_count):
                found |= _item_word(self, player.built_items[place]) == code
        else:
            for spot in members(player.occupied):
                found |= _item_word(self, player.spots[spot]) == code
                found |= _item_word(self, built_on(player, spot)) == code
        return found and code != 0

    def owes(self, tile: str) -> bool:
        """Whether this Warp tile is on the Timeline."""
        return has(_own(self).borrowed, _find(w.WARP_TILES, tile))


class Game(View):
    """What the deciding player can see."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Game in Era {self.era}, seat {self.me.seat} to decide>"

    @property
    def moves(self) -> list[Move]:
        """The legal moves: at least two."""
        return [_move(self, place) for place in range(self._moves.count)]

    @property
    def standard_move(self) -> Move:
        """The move that `standard` would play."""
        return _move(self, move_scores_of(self._strategy).choice)

    @property
    def me(self) -> Player:
        return _player(self, self._table.task.seat)

    @property
    def players(self) -> list[Player]:
        """In the order of the seats."""
        return [_player(self, seat) for seat in range(self._table.player_count)]

    @property
    def era(self) -> int:
        return self._table.era

    @property
    def after_impact(self) -> bool:
        return self._table.impact

    def on_offer(self, item: str) -> bool:
        """Whether this building tops a stack, or this Superproject lies face up and unbuilt."""
        code, found = code_of(item), False
        for stack in range(2 * n.ROW_COUNT):
            found |= _item_word(self, self._table.offer[stack]) == code
        for era in range(1, self._rules.eras + 1):
            found |= _item_word(self, self._table.superprojects[era]) == code
        return found and code != 0

    def in_pool(self, thing: str) -> int:
        """How many of a Resource the Mine has, or of a Worker the Recruit pool."""
        place = _find(w.POOLED, thing)
        if place < n.RESOURCES:
            return self._table.mine_pool[place]
        return self._table.recruit_pool[place - n.RESOURCES]

    def has_endgame_card(self, card: str) -> bool:
        code = code_of(card)
        for place in range(n.MAX_ENDGAME_CARDS):
            if code != 0 and move_scores_of(self._strategy).endgame_cards[place] == code:
                return has(self._table.endgame, place)
        raise ValueError("this is not one of the words that can be asked for here")

    def random(self) -> float:
        """A number from 0 to under 1, from the seat's own chance, so that the game repeats."""
        return below(own_key(self._strategy), 1 << 22) / (1 << 22)

    def remember(self, slot: int, value: float) -> None:
        """Keep a number until the end of this game. The slots go from 0 to 15, and start at zero."""
        self._strategy.memory[_note(slot)] = value

    def recall(self, slot: int) -> float:
        return self._strategy.memory[_note(slot)]


def by_score(score: Any) -> Any:
    """From a user's `score`, a `choose`. The heuristic's choice wins a tie."""

    def choose(game: Game) -> Move:
        usual = move_scores_of(game._strategy).choice
        best, top = usual, -math.inf
        for place in range(game._moves.count):
            value = float(score(game, _move(game, place)))
            if math.isnan(value):
                raise ValueError("score returned nan")
            if value > top or (value == top and place == usual):
                best, top = place, value
        return _move(game, best)

    return choose

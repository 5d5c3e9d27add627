"""Changed games to practise on: edits of the sorts that designers and `balance` try, drawn at random."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.keys import PLAYER_COUNTS, START_GOODS
from simcore.anachrony.rulebook.phrases import NOTHING, amounts, say
from simcore.errors import BadInput

Edit = dict[str, Any]

_ORES = n.GOODS[: n.NEUTRONIUM]
_NUMBERS: dict[str, Sequence[Any]] = {
    "game.eras": (6, 7, 8),
    "game.impact_era": (3, 4, 5),
    "game.exosuits": (5, 6),
    "game.capital_hexes": ([2, 3, 3], [2, 2, 2], [3, 3, 3], [1, 2, 3]),
    "variants.fixed_paradox": (True,),
    "variants.tight_council": (True,),
    "variants.endgame_draft": (True,),
    "rulings.stand_in_bonuses": (False,),
    "paradox.die": ([0, 0, 1, 1, 1, 2], [0, 1, 1, 1, 2, 2], [1, 1, 1, 1, 2, 2], [0, 0, 0, 1, 1, 1]),
    "anomaly.vp": range(-8, 1),
    "anomaly.paradox_limit": (2, 4, 5),
    "anomaly.warp_returns": (0, 2),
    "power_up.water_per_core": (1, 3, 4),
    "warp.limit": (1, 3),
    "warp.worker_water": (0, 2),
    "warp.unpaid_vp": range(-5, 1),
    "warp.tiles.water": (1, 3, 4),
    "warp.tiles.titanium": (2,),
    "breakthroughs.vp": (0, 2, 3),
    "breakthroughs.set_vp": (0, 1, 3, 4, 6),
    "construct.discount": (NOTHING, "1 any", "2 titanium", "1 water"),
    "construct.workers": ("any", "engineer"),
    "recruit.workers": ("any", "administrator"),
    "research.workers": ("any",),
    **{f"{action}.hex_water": ([0, 0, 0], [0, 1, 1], [1, 2, 3], [0, 2, 4]) for action in n.CAPITAL_ACTIONS},
    "council.left_water": (0, 1, 3),
    "council.right_water": (0, 2),
    "purify.water": (2, 4, 5),
    "purify.bonus": (0, 2),
    "trade.bonus": (0, 2),
    "force_workers.morale": (2,),
    "evacuation.cap": (15, 20, 25, 40),
    "evacuation.late_penalty": (0, 1, 5, 8),
    "endgame.cards": (3, 4, 6, 8),
}
_GAINS = (
    *(
        f"1 {word}"
        for word in (*n.GOODS, *n.WORKERS, "exosuit", "morale", "hire", "paradox removed", "warp returned")
    ),
    *("2 water", "3 water", "2 vp", "2 any", "2 titanium", "wake", "1 research", "1 recruit", "1 construct"),
)
_COSTS = (NOTHING, "1 water", "1 water", "2 water", "2 water", "3 water", "4 water", "1 any", "1 energy core")
_REQUIREMENTS = (
    *(f"{count} {row}" for row in n.COUNTS[n.FIRST_ROW_COUNT : n.COUNT_WORKERS] for count in (2, 3)),
    *("maximum morale", "6 morale steps", "5 occupied spots", "7 occupied spots", "5 buildings", "8 workers"),
    *("6 water", "10 water", "1 anomaly", "2 anomalies", "1 superproject", "3 breakthroughs", "2 geniuses"),
    *("3 time travel steps", "2 neutronium", "3 gold", "3 energy cores", "4 scientists", "3 administrators"),
    *("4 range", NOTHING),
)
_ABILITIES = n.ABILITIES[: n.NEVER_MOTIVATED]  # those of the base game
_TEXT = ("use", "workers", "motivated", "dies", "cost", "gain", "range", "trips", "scaling", "when_built")


class _Designer:
    """Each public method makes one edit to the rules that it was given."""

    def __init__(self, rulebook: Rulebook, dice: Random) -> None:
        self._values, self._dice = rulebook.values, dice

    def _one(self, section: str) -> tuple[str, Any]:
        key = self._dice.choice(list(self._values[section]))
        return f"{section}.{key}", self._values[section][key]

    def _near(self, number: int, distance: int, least: int = 0) -> int:
        return max(least, number + self._dice.choice((-1, 1)) * self._dice.randint(1, distance))

    def _nudged(self, phrase: Any) -> Any:
        """A cost or a gain with one amount changed, or one good in the place of another."""
        if isinstance(phrase, list):
            place = self._dice.randrange(len(phrase))
            return [*phrase[:place], self._nudged(phrase[place]), *phrase[place + 1 :]]
        found = dict(amounts(phrase))
        word = self._dice.choice([*found, *found, *found, self._dice.choice(("water", "water", *_ORES))])
        if word in _ORES and word in found and self._dice.random() < 0.25:
            found[self._dice.choice(_ORES)] = found.pop(word)
        else:
            found[word] = self._near(found.get(word, 0), 2 if word == "water" else 1)
        return say(found)

    def _text_of(self, key: str, other: Any) -> Edit:
        passive = {f"{key}.passive.{name}": other["passive"].get(name, 0) for name in _ABILITIES}
        return passive | {f"{key}.{name}": other[name] for name in _TEXT if name in other}

    def _use(self, key: str, card: Any) -> Edit:
        if card["use"] == "passive":
            return {f"{key}.passive.{self._dice.choice([*card['passive'], *card['passive'], 'range'])}": 2}
        side = self._dice.choice(("cost", "gain"))
        return {f"{key}.{side}": self._nudged(card[side])}

    def number(self) -> Edit:
        key = self._dice.choice(list(_NUMBERS))
        return {key: self._dice.choice(_NUMBERS[key])}

    def start(self) -> Edit:
        key, path = self._one("paths")
        what = self._dice.choice((*START_GOODS, "water", "breakthroughs", "active"))
        now = path["start"][what]
        if what == "active":
            workers, worker = dict(amounts(now)), self._dice.choice(n.WORKERS)
            return {f"{key}.start.active": say(workers | {worker: self._near(workers.get(worker, 0), 1)})}
        return {f"{key}.start.{what}": self._near(now, {"water": 3, "breakthroughs": 1}.get(what, 2))}

    def seat(self) -> Edit:
        return {"game.seat_water": [self._dice.randint(0, 1 + seat) for seat in range(n.MAX_PLAYERS)]}

    def leader(self) -> Edit:
        (key, card), (other_key, other) = self._one("leaders"), self._one("leaders")
        fresh: Edit = {"use": self._dice.choice(("free", "clean_up")), "passive": {}}
        fresh |= {"cost": self._dice.choice(_COSTS), "gain": self._dice.choice(_GAINS)}
        passive = {"use": "passive", "passive": {self._dice.choice(_ABILITIES): 1}}
        return self._dice.choice(
            (
                *(self._use(key, card), self._use(key, card), self._text_of(key, other)),
                *(self._text_of(key, fresh), self._text_of(key, fresh), self._text_of(key, passive)),
                {f"{key}.passive.{self._dice.choice(_ABILITIES)}": 1},
                {f"{key}.path": other["path"], f"{other_key}.path": card["path"]},
            )
        )

    def condition_points(self) -> Edit:
        key, card = self._one("conditions")
        if self._dice.random() < 0.5:
            return {f"{key}.vp": self._near(card["vp"], 4)}
        return {f"{key}.bonus_vp": self._near(card["bonus_vp"], 2, 1)}

    def condition(self) -> Edit:
        (key, card), (_, other) = self._one("conditions"), self._one("conditions")
        things = self._dice.sample(n.COUNTS[: n.COUNT_MORALE], self._dice.randint(1, 2))
        bonus = {thing: 3 if thing == "water" else self._dice.choice((1, 1, 2)) for thing in things}
        fewer = {
            thing: self._near(count, 1 + count // 5, 1) for thing, count in amounts(card["requires"]).items()
        }
        edit = self._dice.choice(
            (
                {name: other[name] for name in ("requires", "vp", "bonus_vp", "bonus_per")},
                {"requires": say(fewer)},
                {"requires": self._dice.choice(_REQUIREMENTS)},
                {"bonus_per": say(bonus), "bonus_vp": self._dice.randint(1, 1 + 2 * len(things))},
            )
        )
        return {f"{key}.{name}": value for name, value in edit.items()}

    def item(self) -> Edit:
        section = self._dice.choice(("buildings", "buildings", "superprojects"))
        (key, card), (_, other) = self._one(section), self._one(section)
        edits = [{f"{key}.vp": self._near(card["vp"], 3)}, self._use(key, card), self._text_of(key, other)]
        edits.append({f"{key}.when_built": self._dice.choice(_GAINS)})
        if card["range"]:
            edits.append({f"{key}.range": self._near(card["range"], 2, 1)})
        if card["use"] == "worker":
            edits.append(
                {
                    f"{key}.{self._dice.choice(('workers', 'motivated'))}": self._dice.choice(
                        ("any", *n.WORKERS[:3])
                    )
                }
            )
        if section == "superprojects":
            edits += [{f"{key}.price": self._nudged(card["price"])}] * 2
        return self._dice.choice(edits)

    def superprojects(self) -> Edit:
        """All of them at once, as a designer does who wants to see more built."""
        more = self._dice.randint(1, 5)
        return {
            f"superprojects.{key}.vp": card["vp"] + more
            for key, card in self._values["superprojects"].items()
        }

    def board(self) -> Edit:
        key, board = (
            ("boards.a", self._values["boards"]["a"]) if self._dice.random() < 0.5 else self._one("boards")
        )
        other, row = self._one("boards")[1], self._dice.choice(n.ROWS)
        step = self._dice.choice((1, 3))
        edit = self._dice.choice(
            (
                *({row: self._nudged(board[row])}, {row: self._nudged(board[row])}),
                {
                    name: other[name]
                    for name in ("morale_vp", "morale_start", "supply_water", "morale_max_vp")
                },
                {name: other[name] for name in ("slots", "covered_slots")},
                {"supply_water": [max(0, water + step - 2) for water in board["supply_water"]]},
                {
                    "time_travel_vp": self._dice.choice(
                        (other["time_travel_vp"], list(range(0, 9 * step, step)))
                    )
                },
                {"empty_slot_water": self._dice.randint(0, 2)},
            )
        )
        return {f"{key}.{name}": value for name, value in edit.items()}

    def bonus(self) -> Edit:
        worker, action = self._dice.choice(n.WORKERS[:3]), self._dice.choice(n.CAPITAL_ACTIONS)
        card, tile = self._one("endgame_cards")[0], self._dice.choice(list(self._values["tiles"][action]))
        return self._dice.choice(
            (
                {f"recruit.bonus.{worker}": self._nudged(self._values["recruit"]["bonus"][worker])},
                {"mine.hex_bonus": self._nudged(self._values["mine"]["hex_bonus"])},
                {"anomaly.seal_cost": self._nudged(self._values["anomaly"]["seal_cost"])},
                {f"tiles.{action}.{tile}.gain": self._dice.choice(_GAINS)},
                {f"{card}.vp": self._dice.randint(0, 7)},
            )
        )


# Each sort of edit, and the most of it that one game gets. About half of the sorts are in any one game.
_SORTS: dict[Callable[[_Designer], Edit], int] = {
    _Designer.number: 3,
    _Designer.start: 8,
    _Designer.seat: 1,
    _Designer.leader: 8,
    _Designer.condition_points: 6,
    _Designer.condition: 6,
    _Designer.item: 24,
    _Designer.board: 3,
    _Designer.bonus: 3,
}
_ALL_SUPERPROJECTS = 0.12  # the share of games with that edit


def varied(rulebook: Rulebook, seed: int) -> Rulebook:
    """These rules with some edits. An edit that the rules refuse is left out."""
    dice = Random(seed)
    designer = _Designer(rulebook, dice)
    edits = [designer.superprojects()] if dice.random() < _ALL_SUPERPROJECTS else []
    for sort, most in _SORTS.items():
        edits += [sort(designer) for _ in range(dice.randint(1, most) * (dice.random() < 0.55))]
    return with_edits(rulebook, edits)


def with_edits(rulebook: Rulebook, edits: list[Edit]) -> Rulebook:
    """Checking rules is slow, so the edits are tried all at once, and then by halves."""
    try:
        changed = rulebook.changed({key: value for edit in edits for key, value in edit.items()})
        for players in PLAYER_COUNTS:
            changed.check_match(players)
    except BadInput:
        if len(edits) <= 1:
            return rulebook
        return with_edits(with_edits(rulebook, edits[::2]), edits[1::2])
    return changed

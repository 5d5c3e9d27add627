"""New cards to practise on: Leaders, triggers, Endgame cards and Anomaly tiles, drawn at random."""

from random import Random

from analysis.commands.learn.variations import Edit, with_edits
from simcore.anachrony import names as n
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.card_keys import PASSIVE

_SMALL = (
    *("1 water", "1 water", "2 water", "1 vp", "1 vp", "1 titanium", "1 uranium", "1 gold", "1 any"),
    *("1 random ore", "1 energy core", "1 paradox removed", "1 water, 1 vp"),
)
_LARGE = (
    *(
        "3 water",
        "4 water",
        "2 vp",
        "3 vp",
        "2 any",
        "1 neutronium",
        "2 energy cores",
        "1 exosuit",
        "1 morale",
    ),
    *("wake", "1 hire", "1 scientist", "1 engineer", "1 administrator", "1 genius", "1 warp returned"),
    *("1 research", "1 research, 1 water", "1 recruit", "1 construct", "1 capital action", "2 vp, 1 paradox"),
)
_COSTS = ("1 water", "1 water", "2 water", "2 water", "3 water", "1 any", "1 energy core", "1 vp", "1 worker")
_HIGH_COSTS = ("3 water", "4 water", "2 any", "1 neutronium", "2 vp", "3 vp", "1 worker", "1 gold, 2 water")
_LOSSES = ("1 water", "1 water", "2 water", "1 vp", "1 any", "1 morale", "1 energy core", "1 exosuit")
_RARE_EVENTS = ("seal", "evacuate", "anomaly", "impact", "purify", "trade", "council")
_EVENTS = (*n.EVENTS[: n.ON_END], *n.EVENTS[: n.ON_COUNCIL], "warp", "time_travel", "power_up", "clean_up")
_SETS = {"water": (2, 3, 4, 6), "worker": (2, 3, 6), "morale step": (2, 5), "maximum morale": (1,)}
_BURDENS = n.ABILITIES[n.NEVER_MOTIVATED : n.COVERED_SLOT]


class _Author:
    """Each public method writes one card, or changes one."""

    def __init__(self, rulebook: Rulebook, dice: Random) -> None:
        self._values, self._dice, self._count = rulebook.values, dice, 0

    def _new(self, section: str) -> str:
        self._count += 1
        return f"{section}.new_{section}_{self._count}"

    def _old(self, section: str) -> str:
        return f"{section}.{self._dice.choice(list(self._values[section]))}"

    def _counts(self, large: bool) -> str:
        thing = self._dice.choice((*n.COUNTS, *n.COUNTS[n.FIRST_ROW_COUNT :]))
        return f"{self._dice.choice(_SETS.get(thing, (2, 2, 3) if large else (1, 1, 2)))} {thing}"

    def _trigger(self, card: str, harm: float = 0.12) -> Edit:
        dice = self._dice
        if dice.random() < 0.22:
            ending: Edit = {"lose" if dice.random() < harm else "gain": f"{dice.choice((1, 1, 2, 3))} vp"}
            ending |= {"per": self._counts(False), "at_most": dice.choice((2, 3, 4, 6, 99, 99))}
            return {f"{card}.on.end": ending}
        event, form = dice.choice(_EVENTS), dice.random()
        keys: Edit = {
            "gain": dice.choice(_LARGE if event in _RARE_EVENTS and dice.random() < 0.6 else _SMALL)
        }
        if dice.random() < harm:
            harms = ({"lose": dice.choice(_LOSSES)}, {"lose": dice.choice(_LOSSES)}, {"gain": "1 paradox"})
            keys = dice.choice((*harms, {"cost": dice.choice(_COSTS), "otherwise": dice.choice(_LOSSES)}))
        elif form < 0.12:
            keys = {"cost": dice.choice(_HIGH_COSTS), "gain": dice.choice((*_SMALL, *_LARGE))}
        elif form < 0.33:
            keys = {"cost": dice.choice(_COSTS), "gain": dice.choice((*_SMALL, *_LARGE, *_LARGE))}
        elif form < 0.45:
            keys = {"gain": dice.choice(_LARGE), "limit": dice.choice(("era", "game"))}
        elif form < 0.6:
            keys = {"gain": dice.choice(_SMALL), "per": self._counts(False), "at_most": dice.randint(1, 4)}
        elif form < 0.66:
            keys = {"gain": dice.choice(_LARGE), "lose": dice.choice(_LOSSES)}
        if dice.random() < 0.18:
            keys["if"] = self._counts(True)
        return {f"{card}.on.{event}": keys}

    def leader(self) -> Edit:
        dice, card = self._dice, self._new("leaders")
        edit: Edit = {f"{card}.name": card.partition(".")[2], f"{card}.path": dice.choice(n.PATHS)}
        for _ in range(dice.choice((1, 1, 2, 2, 3))):
            edit |= self._trigger(card)
        if dice.random() < 0.4:
            edit[f"{card}.start.{dice.choice(('water', 'water', *n.GOODS[: n.WATER], 'energy_cores'))}"] = (
                dice.randint(1, 3)
            )
        if dice.random() < 0.15:
            edit[f"{card}.passive.{dice.choice([*PASSIVE.keys])}"] = 1
        return edit

    def old_leader(self) -> Edit:
        return self._trigger(self._old("leaders"), harm=0.3)

    def building(self) -> Edit:
        if self._dice.random() < 0.5:
            return self._trigger(self._old("buildings"))
        card = self._new("buildings")
        printed = {
            f"{card}.type": self._dice.choice(n.ROWS[n.FACTORY :]),
            f"{card}.vp": self._dice.randint(0, 3),
        }
        return printed | self._trigger(card, harm=0.05)

    def superproject(self) -> Edit:
        return self._trigger(self._old("superprojects"))

    def board(self) -> Edit:
        return self._trigger("boards.a" if self._dice.random() < 0.6 else self._old("boards"), harm=0.3)

    def endgame_card(self) -> Edit:
        card, dice = self._new("endgame_cards"), self._dice
        keys = {
            "name": card.partition(".")[2],
            "counts": dice.choice(n.COUNTS),
            "vp": dice.choice((2, 3, 3, 5)),
        }
        return {card: keys}

    def anomaly_tile(self) -> Edit:
        card, dice = self._old("anomaly_tiles"), self._dice
        edits: list[Edit] = [{f"{card}.vp": dice.randint(-7, 0)}, {f"{card}.warp": dice.choice(n.TILE_WARPS)}]
        return dice.choice(
            [*edits, self._trigger(card, harm=0.7), {f"{card}.passive.{dice.choice(_BURDENS)}": 1}]
        )


def with_new_cards(rulebook: Rulebook, seed: int) -> Rulebook:
    """These rules with a small expansion. A card that the rules refuse is left out."""
    dice = Random(seed)
    author = _Author(rulebook, dice)
    edits = [author.leader() for _ in range(dice.randint(4, 12))]
    sorts = {author.old_leader: 4, author.building: 24, author.superproject: 8, author.endgame_card: 5}
    for sort, most in (sorts | {author.board: 2, author.anomaly_tile: 8}).items():
        edits += [sort() for _ in range(dice.randint(1, most) * (dice.random() < 0.6))]
    return with_edits(rulebook, edits)

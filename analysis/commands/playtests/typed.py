"""What people type for a score, a seat, a Path, a Leader or a condition."""

import math
import re
import unicodedata
from collections.abc import Mapping

from analysis.commands.playtests.log import RawPlayer, Unusable
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Place
from simcore.anachrony.rulebook import Rulebook
from simcore.config.cells import DATE
from simcore.config.lookup import find_named, fold, quote
from simcore.config.sheets import plain_number
from simcore.errors import BadInput

_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]{1,2})?"  # a third decimal might be thousands
_PRODUCT = rf"{_NUMBER}(?: ?[*x] ?{_NUMBER})*"
_SUM = re.compile(
    rf"(?:= ?)?([-+]? ?{_PRODUCT}(?: ?(?:\+ ?-|[-+]) ?{_PRODUCT})*)(?: ?(?:vps?|pts?|points)\.?)?"
)
_SIGNS = str.maketrans("\u2212\u2013\u00d7", "--x")
_LONGEST_SUM = 200
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_EXPANSION_PATH = "unity"


def score_of(text: str) -> float | None:
    """A number or a sum, such as `44`, `44,5`, `44 VP` or `31+3*4-2`. None if it is neither."""
    text = " ".join(unicodedata.normalize("NFKC", plain_number(text)).casefold().translate(_SIGNS).split())
    if len(text) > _LONGEST_SUM or DATE.fullmatch(text) or not (found := _SUM.fullmatch(text)):
        return None
    terms = re.findall(r"-?[^-+]+", found[1].replace(" ", "").replace(",", "."))
    return sum(math.prod(map(float, re.split("[*x]", term))) for term in terms)


def ordinal_of(text: str) -> int | None:
    """A seat or a rank: `2`, `2nd`, `second`, `P2` or `Seat 2`."""
    word = fold(plain_number(text))
    found = re.fullmatch(r"(?:p|player|seat)?_?([0-9])(?:st|nd|rd|th)?", word)
    return int(found[1]) if found and not text.startswith("-") else _ORDINALS.get(word)


class Cards:
    """The Paths, Leaders and conditions of some rules, by the names that people give them."""

    def __init__(self, rulebook: Rulebook) -> None:
        leaders, conditions = rulebook.leader_paths, dict(enumerate(rulebook.condition_paths))
        self._paths_of = {"leader": leaders, "condition": conditions}
        self.names: dict[str, dict[int, str]] = {
            "path": dict(enumerate(path.capitalize() for path in n.PATHS)),
            "leader": {leader: rulebook.item_names[leader] for leader in leaders},
            "condition": dict(enumerate(rulebook.condition_names)),
        }
        keys: dict[str, Mapping[int, str]] = {
            "path": {},
            "leader": {leader: rulebook.item_keys[leader] for leader in leaders},
            "condition": dict(enumerate(rulebook.condition_keys)),
        }
        self._spellings = {
            kind: {name: card for card, name in [*names.items(), *keys[kind].items()]}
            for kind, names in self.names.items()
        }
        phrases = [
            (fold(name), kind, card)
            for kind, names in self._spellings.items()
            for name, card in names.items()
        ]
        last_words = [fold(name).rpartition("_")[2] for name in self.names["leader"].values()]
        phrases += [
            (word, "leader", leader)
            for word, leader in zip(last_words, leaders, strict=True)
            if last_words.count(word) == 1
        ]
        # The longest first, since a Leader's name may hold the name of a Path.
        self._phrases = sorted((each for each in phrases if each[0]), key=lambda each: -len(each[0]))
        paths = rulebook.pack().paths
        self._dealt = {
            "leader": {
                one for one, path in leaders.items() if paths[path].leaders >> one - n.FIRST_LEADER & 1
            },
            "condition": {one for one, path in conditions.items() if paths[path].conditions >> one & 1},
        }

    def named_in(self, text: str) -> set[tuple[str, int]]:
        """The kind and number of each card whose name stands in free text."""
        words, found = f"_{fold(text)}_", set()
        for phrase, kind, card in self._phrases:
            if f"_{phrase}_" in words:
                words = words.replace(f"_{phrase}_", "__")
                found.add((kind, card))
        if f"_{_EXPANSION_PATH}_" in words and "power" not in words and not found:
            raise Unusable("the Path of Unity belongs to an expansion")
        return found

    def _in_column(self, text: str, kind: str) -> set[tuple[str, int]]:
        """A cell that is meant to hold one kind may have a short form, too."""
        found = self.named_in(text) if kind != "condition" or " " in text else set()
        if text.strip("?") and not any(kind in (each, "path") for each, _ in found):
            what = kind if kind == "condition" else kind.capitalize()
            found.add((kind, find_named(text, self._spellings[kind], what)))
        return found

    def place_of(self, player: RawPlayer) -> tuple[Place, list[tuple[str, str]]]:
        """The player's cards, and what was left out and why. Raises `Unusable`."""
        found, left_out = self.named_in(player.role), []
        if player.role and not found:
            left_out.append(("a role or colour", f"{quote(player.role)} names no Path, Leader or condition"))
        try:
            found |= self._in_column(player.path, "path") | self._in_column(player.leader, "leader")
        except BadInput as error:
            hint = " (a new Leader needs --rules)" * str(error).startswith("unknown Leader")
            raise Unusable(f"{error}{hint}") from None
        try:
            if len(player.condition) == 1 and player.condition != "?":  # a side, and not a first letter
                raise BadInput(f"{quote(player.condition)} is not the name of a condition")
            found |= self._in_column(player.condition, "condition")
        except BadInput as error:
            left_out.append(("a condition", str(error)))
        cards = sorted(found, reverse=True)
        paths = {card if kind == "path" else self._paths_of[kind][card] for kind, card in cards}
        if len(paths) > 1 or len(dict(cards)) < len(cards):
            names = " and ".join(self.names[kind][card] for kind, card in cards)
            raise Unusable(f"one player cannot have {names}")
        for kind, card in cards:
            if kind != "path" and card not in self._dealt[kind]:
                raise Unusable(f"the rules keep {self.names[kind][card]} out of the game")
        return Place(
            None, min(paths, default=None), dict(cards).get("leader"), dict(cards).get("condition")
        ), left_out

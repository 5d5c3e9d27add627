"""The kinds of value that are Anachrony's own: costs, gains, sets of Workers and the like."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.phrases import NOTHING, UNCOUNTED, UnknownWord, amounts, say, word_for
from simcore.config.lookup import either, fold
from simcore.config.schema import Kind, ListOf, Part, Unfit, Whole

MAX_GOODS = 99
MAX_COUNT = 9

_OR = re.compile(r"\bor\b", re.IGNORECASE)
_NONE_OF = re.compile(r"\b(?:no\s|zero\s|0+)\s*[a-z]", re.IGNORECASE)
_ARROW = re.compile(r"-+>|=>|\u2013>|\u2192")


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise Unfit
    return value


class Phrase(Kind):
    """Amounts of some words. Unless `most` says otherwise, 99 of a good and 9 of anything else."""

    has_parts = True

    def __init__(
        self,
        words: Sequence[str],
        allowed: str,
        most: int | None = None,
        terms: tuple[int, int] | None = None,
        ordered: int = 0,
    ) -> None:
        self.words, self.allowed, self.most = tuple(words), allowed, most
        self.terms = terms or (0, len(words))
        self.ordered = ordered  # how many of the first words keep the order that they were given in

    def limit(self, word: str) -> int:
        if word in UNCOUNTED:
            return 1
        return self.most or (MAX_GOODS if word in n.GOODS[: n.ANY] else MAX_COUNT)

    def read(self, value: Any) -> str:
        try:
            found = amounts(NOTHING if type(value) is int and value == 0 else _text(value), self.words)
        except UnknownWord as unknown:
            if all(word in self.allowed for word in self.words):
                raise
            raise Unfit(f"{unknown}; the words are {either(self.words, 'and')}") from None
        for word, amount in found.items():
            if amount > self.limit(word):
                limit = f"the limit is {say({word: self.limit(word)})}"
                raise Unfit(f'"{word}" takes no number' if word in UNCOUNTED else limit)
        if not self.terms[0] <= len(found) <= self.terms[1]:
            raise Unfit
        order = [*list(found)[: self.ordered], *self.words]
        return say({word: found[word] for word in order if word in found})

    def parts(self, value: Any) -> Iterable[str]:
        return [word.replace(" ", "_") for word in amounts(value, self.words)]

    def part(self, value: Any, name: str) -> Part:
        try:
            word = word_for(name, self.words)
        except Unfit as unfit:
            raise Unfit(f"is a phrase, whose keys are its words ({unfit})") from None
        amount = amounts(value or NOTHING, self.words).get(word, 0)
        return Part(word.replace(" ", "_"), Whole(0, self.limit(word)), amount)

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        return say({**amounts(value or NOTHING, self.words), word_for(name, self.words): new})


class Threshold(Phrase):
    """Amounts that must be reached. "no labs" would hold for everyone, which nobody means by it."""

    def read(self, value: Any) -> str:
        phrase = super().read(value)
        if _NONE_OF.search(str(value)):
            raise Unfit('an amount here means "at least", so a card cannot ask for none of something')
        return phrase


class Count(Kind):
    """One of the things that can be counted."""

    allowed = f"one of {either(n.COUNTS)}"

    def read(self, value: Any) -> str:
        return word_for(fold(_text(value)).removeprefix("1_"), n.COUNTS)


class Options(ListOf):
    """One phrase, or a choice between several: a list, or phrases joined by "or"."""

    def __init__(self, phrase: Phrase, most: int, always_list: bool = False) -> None:
        super().__init__(phrase, 1, most, separator=";")
        self.always_list = always_list
        self.allowed = f"{phrase.allowed}, or a list of up to {most} such options"

    def read(self, value: Any) -> str | list[str]:
        if not isinstance(value, list | tuple):
            value = _OR.split(value) if isinstance(value, str) else [value]
        if len(value) != 1:
            return super().read(value)
        phrase = self.entry.read(value[0])
        return [phrase] if self.always_list else phrase

    def parse(self, text: str) -> Any:
        return super().parse(text) if ";" in text else Kind.parse(self, text)

    def parts(self, value: Any) -> Iterable[str]:
        return super().parts(value) if isinstance(value, list) else self.entry.parts(value)

    def part(self, value: Any, name: str) -> Part:
        return super().part(value, name) if isinstance(value, list) else self.entry.part(value, name)

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        if isinstance(value, list):
            return super().with_part(value, name, new)
        return self.entry.with_part(value, name, new)


class Slot(Kind):
    """The cost of an Exosuit slot."""

    has_parts = True
    allowed = f'"nothing", up to {MAX_COUNT} each of water, energy core and any, or two such joined by "or"'
    _cost = Phrase(("water", "energy core", "any"), allowed, most=MAX_COUNT)
    _options = Options(_cost, 2)

    def read(self, value: Any) -> str:
        costs = dict.fromkeys(self._cost.read(cost) for cost in _OR.split(_text(value)))
        if len(costs) > 2:
            raise Unfit
        return " or ".join(costs)

    def parts(self, value: Any) -> Iterable[str]:
        return self._options.parts(self._options.read(value))

    def part(self, value: Any, name: str) -> Part:
        return self._options.part(self._options.read(value), name)

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        costs = self._options.with_part(self._options.read(value), name, new)
        return costs if isinstance(costs, str) else " or ".join(costs)


class Exchange(Kind):
    """One of Trade's options."""

    has_parts = True
    allowed = 'goods for goods, such as "3 water -> 1 energy core"'
    _side = Phrase(n.GOODS, allowed)

    def read(self, value: Any) -> str:
        sides = _ARROW.split(_text(value))
        if len(sides) != 2:
            raise Unfit
        return " -> ".join(map(self._side.read, sides))

    def parts(self, value: Any) -> Sequence[str]:
        return ("cost", "gain")

    def part(self, value: Any, name: str) -> Part:
        if (side := fold(name)) not in self.parts(value):
            raise Unfit("has a cost and a gain")
        return Part(side, self._side, value.split(" -> ")[side == "gain"])

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        cost, gain = value.split(" -> ")
        return f"{cost} -> {new}" if name == "gain" else f"{new} -> {gain}"


class WorkerSet(Kind):
    """Types of Worker. A Genius is in every set but "none", so it is named only when it is alone."""

    allowed = '"any", "none" or types of Worker, such as "scientist, engineer"'

    def read(self, value: Any) -> str:
        if isinstance(value, list | tuple):
            value = ", ".join(map(_text, value)) or "none"
        if fold(_text(value)) in ("any", "all", "any_worker"):
            return "any"
        if fold(value) in ("none", "nobody", NOTHING):
            return "none"
        found = amounts(_OR.sub(",", value), n.WORKERS)
        if not found or re.search(r"\d", value):
            raise Unfit
        named = [worker for worker in n.WORKERS[: n.GENIUS] if worker in found]
        return "any" if len(named) == n.GENIUS else ", ".join(named) or "genius"


class BreakthroughCost(Kind):
    has_parts = True
    allowed = (
        f'a shape and an icon ("circle warfare"), up to {MAX_COUNT} of a shape ("2 triangles") or "nothing"'
    )
    _shapes = Phrase(n.SHAPES, allowed, terms=(0, 1))

    def read(self, value: Any) -> str:
        spelling = fold(_text(value)).removeprefix("1_")
        for shape in n.SHAPES:
            for icon in n.ICONS:
                if spelling in (f"{shape}_{icon}", f"{icon}_{shape}"):
                    return f"{shape} {icon}"
            if spelling.startswith(f"{shape}_"):
                raise Unfit(f"the icons are {either(n.ICONS, 'and')}")
        return self._shapes.read(value)

    def parts(self, value: Any) -> Iterable[str]:
        return () if value.startswith(n.SHAPES) else self._shapes.parts(value)

    def part(self, value: Any, name: str) -> Part:
        return super().part(value, name) if value.startswith(n.SHAPES) else self._shapes.part(value, name)

    def with_part(self, value: Any, name: str, new: Any) -> Any:
        return self._shapes.with_part(value, name, new)


class Switch(Whole):
    """An ability that one has or has not."""

    def __init__(self) -> None:
        super().__init__(0, 1)
        self.allowed = "0 or 1"

    def read(self, value: Any) -> int:
        return super().read(int(value) if isinstance(value, bool) else value)


class Places(ListOf):
    """Places in a list, from 1, in any order."""

    def __init__(self, most: int) -> None:
        super().__init__(Whole(1, most), 0, most)

    def read(self, value: Any) -> list[int]:
        return sorted(set(super().read(value)))

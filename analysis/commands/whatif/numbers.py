"""The keys of some rules that hold a whole number."""

from collections.abc import Iterable
from functools import lru_cache

from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.schema import fields, whole_numbers


def numbers_of(rulebook: Rulebook) -> dict[str, int]:
    """Every whole number by its key, with the entries of lists and the amounts in phrases."""
    return dict(_numbers(rulebook))


@lru_cache(maxsize=4)  # each edit on a page asks again, of the same rules and of the printed ones
def _numbers(rulebook: Rulebook) -> dict[str, int]:
    return {
        ".".join(key): number
        for names, field, value in fields(SCHEMA, rulebook.values)
        for key, number in whole_numbers(field.kind, value, names)
    }


def keys_under(key: str, keys: Iterable[str]) -> list[str]:
    """Those that lie under a key, such as the amounts in its phrase."""
    return [each for each in keys if each.startswith(f"{key}.")]

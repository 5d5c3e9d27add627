"""The keys of some rules that hold a whole number."""

from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.keys import SCHEMA
from simcore.config.schema import fields, whole_numbers


def numbers_of(rulebook: Rulebook) -> dict[str, int]:
    """Every whole number by its key, with the entries of lists and the amounts in phrases."""
    return {
        ".".join(key): number
        for names, field, value in fields(SCHEMA, rulebook.values)
        for key, number in whole_numbers(field.kind, value, names)
    }

"""Rule files that say only what differs from the printed game, kept up to date as the rules are edited."""

import contextlib
from functools import cache, lru_cache
from typing import Any

from simcore.anachrony.rulebook import components, triggers
from simcore.anachrony.rulebook.book import Rulebook, load_rules
from simcore.anachrony.rulebook.keys import FORMAT, SCHEMA
from simcore.anachrony.rulebook.phrases import NOTHING
from simcore.config.changes import Layer
from simcore.config.schema import Key, sections
from simcore.config.toml_edits import TomlText
from simcore.config.toml_files import comments_in, parse_toml, without_format
from simcore.config.userfiles import FilePath, read_text
from simcore.errors import BadInput

UNCHANGED = f"format = {FORMAT}\n"


@cache
def printed_rules() -> Rulebook:
    """`load_rules()`, for a caller that asks at each keystroke."""
    return load_rules()


@lru_cache(maxsize=8)
def rules_in(text: str) -> Rulebook:
    """What `--rules` makes of a TOML file with this text."""
    changes = without_format(parse_toml(text), FORMAT, "the rule file")
    return printed_rules().under(Layer("", list(changes.items())))


def rule_text(path: FilePath) -> str:
    """A rule file or a sheet as TOML with its `format`. If it is TOML already, that is its own text."""
    rulebook = load_rules([path])
    with contextlib.suppress(BadInput):
        if rules_in(text := read_text(path).content) == rulebook:
            return text if TomlText(text).has(("format",)) else UNCHANGED + text
    return _edited(UNCHANGED, printed_rules(), rulebook)


def rewritten(text: str, after: Rulebook) -> str:
    """A rule file's text, changed as little as gives other rules. No comment is lost."""
    with contextlib.suppress(BadInput):
        if rules_in(edited := _edited(text, rules_in(text), after)) == after:
            return edited
    # A layout that cannot take the change, such as one that would put new cards in another order.
    comments = "".join(f"{comment}\n" for comment in comments_in(text))
    return _edited(comments + UNCHANGED, printed_rules(), after)


def without(text: str, table: str) -> str:
    """A rule file's text that leaves a card or table as it is printed. An added card is gone."""
    toml, key = TomlText(text), tuple(table.split("."))
    toml.remove(key, key)
    return str(toml)


@lru_cache(maxsize=8)
def _needed(rulebook: Rulebook) -> dict[Key, Any]:
    """The keys that a file must give: the changes, and the defaults that have to be said."""
    needed = {key: value for key, _, value in rulebook.changes()}
    for trigger in triggers.triggers_of(components.cards(rulebook.values)):
        if triggers.does_nothing(trigger.values):
            needed[f"{trigger.rule_key}.gain"] = NOTHING
    for card in components.listed(rulebook.values, "conditions"):
        if f"{card.rule_key}.bonus_vp" in needed:
            needed[f"{card.rule_key}.bonus_per"] = card.values["bonus_per"]
    return {tuple(key.split(".")): value for key, value in needed.items()}


def _edited(text: str, before: Rulebook, after: Rulebook) -> str:
    toml, old, new = TomlText(text), _needed(before), _needed(after)
    old_tables = {table: values for table, _, values in sections(SCHEMA, before.values)}
    for table, _, values in sections(SCHEMA, after.values):
        if values == old_tables.get(table):
            continue
        for key in (key for key in new | old if key[: len(table)] == table):
            if key not in new:
                toml.remove(table, key)
            elif new[key] != old.get(key) or not toml.has(key):
                toml.put(table, key, new[key])
    return str(toml)

"""Finding the words that a user's file misspells, which would otherwise just never match."""

import ast
from collections.abc import Iterator

from simcore.anachrony.rulebook import Rulebook
from simcore.config.lookup import quote, suggest
from strategies.plugins import words as w


def _vocabulary(rulebook: Rulebook) -> dict[str, list[str]]:
    """For each property of the views, the words that it gives; for each method, those that it takes."""
    fixed = {
        "verb": w.VERBS,
        "space": w.SPACES,
        "row": w.ROWS,
        "path": w.PATHS,
        "count": w.COUNTS,
        "in_pool": w.POOLED,
        **dict.fromkeys(("worker", "active", "tired"), w.WORKERS),
        **dict.fromkeys(("borrows", "owes"), w.WARP_TILES),
    }
    return {
        **{name: w.texts_of(codes) for name, codes in fixed.items()},
        **{name: list(rulebook.item_keys.values()) for name in ("item", "has", "on_offer")},
        "leader": [rulebook.item_keys[leader] for leader in rulebook.leader_paths],
        "has_endgame_card": rulebook.endgame_keys,
        "subject": [*w.texts_of(w.SUBJECTS), *rulebook.endgame_keys],
        "condition": rulebook.condition_keys,
    }


def _uses(tree: ast.Module) -> Iterator[tuple[str, ast.expr]]:
    """Each attribute's name, with what it is compared with or, for a method, given."""
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
                for one, other in ((left, right), (right, left)):
                    if isinstance(one, ast.Attribute):
                        yield from ((one.attr, each) for each in getattr(other, "elts", [other]))
            case ast.Call(ast.Attribute(owner, name), [argument]) if name != "count" or _is_player(owner):
                yield name, argument


def _is_player(node: ast.expr) -> bool:
    """Lists and texts have a `count` of their own."""
    return ast.unparse(node).rpartition(".")[2].startswith(("me", "player", "rival", "other", "opponent"))


def misspellings(tree: ast.Module, rulebook: Rulebook) -> Iterator[tuple[int, str]]:
    """Each line with such a word, and what is wrong."""
    vocabulary = _vocabulary(rulebook)
    for name, node in _uses(tree):
        if name in vocabulary and isinstance(node, ast.Constant):
            words, value = vocabulary[name], node.value
            if type(value) is int and str(value) in words:
                yield node.lineno, f'an item is text: write "{value}"'
            elif isinstance(value, str) and value and value not in words:
                yield node.lineno, f"{quote(value)} is not a word for .{name}: {suggest(value, words)}"

"""Strategies by name or file."""

from collections.abc import Mapping
from typing import Any

from simcore.anachrony.match import Entrant
from simcore.anachrony.mind import Mind
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.state import Handicap
from simcore.jit.cache import source_hash
from simcore.lookup import find_name
from strategies.randomly import choose_randomly


def load_strategy(name: str, rulebook: Rulebook) -> Entrant:
    return restore_strategy({"name": find_name(name, ["random"], "strategy")}, rulebook)


def restore_strategy(spec: Mapping[str, Any], rulebook: Rulebook, trust: bool = False) -> Entrant:
    def prepare(rulebook: Rulebook, mind: Mind, handicap: Handicap) -> None:
        mind.choose = choose_randomly.address

    return Entrant(spec["name"], spec, prepare)


def signature() -> str:
    return source_hash("simcore.anachrony.sitting", "strategies.randomly")[:16]

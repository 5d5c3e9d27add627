"""The terms on which a player practises: an experiment's handicaps, and insurance for its Evacuation."""

from dataclasses import replace

from simcore.anachrony.driving.handicaps import HandicapSpec, handicapped
from simcore.anachrony.driving.match import Entrant

_TERMS = ("handicaps", "insured")  # the keys of a spec that are no part of its strategy


def insure(entrant: Entrant) -> Entrant:
    """In practice, an Evacuation that this player misses counts as if it were paid. No rule is changed."""
    return replace(entrant, spec={**entrant.spec, "insured": True})


def is_insured(entrant: Entrant) -> bool:
    return bool(entrant.spec.get("insured"))


def strategy_spec(entrant: Entrant) -> dict[str, object]:
    """Its spec without the terms."""
    return {key: value for key, value in entrant.spec.items() if key not in _TERMS}


def in_place_of(former: Entrant, entrant: Entrant) -> Entrant:
    """Whoever takes another's seat takes its handicaps too."""
    for handicap in former.spec.get("handicaps", ()):
        entrant = handicapped(entrant, HandicapSpec(**handicap))
    return entrant

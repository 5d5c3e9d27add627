"""Counts of how often each effect made a difference, so that an untested one shows as a zero."""

from collections import Counter

from .printed import SIDES_B
from .rules import PRINTED_RULES

RULES = (
    "variant fixed_paradox",
    "variant tight_council",
    "variant endgame_draft",
    "anomaly sealed",
    "anomaly covers a building",
    "anomaly with nowhere to go",
    "no warp returned for a building",
    "worker set aside",
    "building uncovered",
    "two other shapes spent",
    "research reroll",
    "research with no breakthrough left",
    "forced worker lost",
    "late evacuation",
    "evacuation capped",
    "capital collapsed early",
    "tie for the most VP",
)


class Exercise(Counter):
    def note(self, component, what):
        self[f"{component.title} {what}"] += 1

    def ability(self, player, name):
        """Credit everything that gives the player this ability."""
        for source in player.sources():
            if name in source.abilities:
                self.note(source, name)

    def rule(self, name):
        self[name] += 1


def _expected(rules):
    for item in (*rules.buildings.values(), *rules.superprojects.values(), *rules.leaders.values()):
        effects = ["used"] * (item.use != "passive") + ["when built"] * bool(item.when_built)
        yield from (f"{item.title} {effect}" for effect in (*effects, *item.abilities))
    for condition in rules.conditions.values():
        yield from (f"{condition.title} met", f"{condition.title} bonus")
    for tiles in rules.tiles.values():
        yield from (f"{tile.title} used" for tile in tiles.values())
    yield from (f"{card.title} won" for card in rules.endgame_cards.values())
    for key, differences in SIDES_B.items():
        fields = [field for field in differences if field != "passive"]
        yield from (f"boards.{key} {effect}" for effect in (*fields, *rules.boards[key].abilities))
    yield from RULES


EXPECTED = tuple(_expected(PRINTED_RULES))

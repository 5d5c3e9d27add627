"""Counts of how often each effect made a difference, so that an untested one shows as a zero."""

from collections import Counter

from .printed import SIDES_B, START_FIELDS
from .rules import PRINTED_RULES
from .words import CARD_ABILITIES, COUNTS, TRIGGER_COSTS, TRIGGER_GAINS, TRIGGER_LOSSES, TRIGGERS, WARP_RULES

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
CARD_RULES = (
    "if not met",
    "otherwise",
    "sets dropped by beyond",
    "sets dropped by at_most",
    "limit era reached",
    "limit game reached",
    "trigger within a trigger",
    "trigger too deep",
    "more beside an action",
    "exosuit before power up",
    "vp paid for a genius",
    "new leader",
    "anomaly tiles reshuffled",
    "no anomaly tile left",
    "building given up for a tile",
    "worker back from a removed tile",
    "anomaly covers a building",
    "anomaly with nowhere to go",
    "building uncovered",
    "endgame_cards.most_anomalies won",
)
CARD_TABLES = ("leaders", "buildings", "superprojects", "anomaly_tiles", "boards")
START_KEYS = (*START_FIELDS, "active", "tired")


class Exercise(Counter):
    def note(self, component, what):
        self[f"{component.title} {what}"] += 1

    def ability(self, player, name):
        """Credit everything that gives the player this ability."""
        for source in player.sources():
            if name in source.abilities:
                self.note(source, name)
                self.rule(f"ability {name}")

    def trigger(self, card, trigger, depth):
        """Credit a trigger that gives or takes, the kind of card that has it, and each of its words."""
        self.note(card, f"on {trigger.event}")
        self.rule(f"on {trigger.event}")
        self.rule(f"trigger on {card.title.partition('.')[0]}")
        if depth > 1:
            self.rule("trigger within a trigger")
        phrases = (trigger.needs, trigger.per, trigger.cost, trigger.lose, trigger.gain)
        for key, phrase in zip(("if", "per", "cost", "lose", "gain"), phrases, strict=True):
            self.update(f"{key} {noun}" for noun in phrase)

    def start(self, leader):
        self.update(f"start {key}" for key in START_KEYS if f"start.{key}" in leader.fields)
        if leader.key not in PRINTED_RULES.leaders:
            self.rule("new leader")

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


def _expected_of_cards(rules):
    for prefix, words in {
        "on": TRIGGERS,
        "trigger on": CARD_TABLES,
        "if": COUNTS,
        "per": COUNTS,
        "cost": TRIGGER_COSTS,
        "lose": TRIGGER_LOSSES,
        "gain": TRIGGER_GAINS,
        "start": START_KEYS,
        "endgame card counts": COUNTS,
        "ability": CARD_ABILITIES,
        "warp": WARP_RULES,
    }.items():
        yield from (f"{prefix} {word}" for word in words)
    for tile in rules.anomaly_tiles.values():
        effects = ["gained", "removed", *tile.abilities, *(f"on {event}" for event in tile.triggers)]
        yield from (f"{tile.title} {effect}" for effect in effects + ["used"] * (tile.use == "worker"))
    yield from CARD_RULES


EXPECTED = tuple(_expected(PRINTED_RULES))
EXPECTED_OF_CARDS = tuple(_expected_of_cards(PRINTED_RULES))

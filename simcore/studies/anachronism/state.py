"""The cards and a duel, as the kernel holds them."""

from simcore.jit.record import Byte, Record, Row, Wide, row

NONE = -1
ROUNDS, SUPPORTS = 5, 4
MAX_CARDS, MAX_SPEED = 256, 6

# A space is 4 * row + column. An offset is where one space lies from another, on a board of 7 by 7.
WIDTH, SPACES, OFFSETS = 4, 16, 49
NORTH, EAST, SOUTH, WEST = range(4)
FACINGS = 4
OUT_OF_REACH = -99

TYPES = ("warrior", "inspiration", "weapon", "armor", "special")
WARRIOR, INSPIRATION, WEAPON, ARMOR, SPECIAL = range(5)
# A player may have one face-up card of each type and of each of these traits. A card's `tags` has both.
LIMITED_TRAITS = ("shield", "torso", "head", "leg", "arm")
SHIELD = len(TYPES)

ABILITIES = {
    "none": "the card has no ability",
    "diagonal step": "one action: step one space diagonally",
    "extra weapon attack": "two actions: one more weapon attack, with a face-up inspiration",
    "reroll one die": "once a game, one die of either player is re-rolled",
    "pierce new armor": "an enemy armor does nothing in the round that it is revealed",
    "reroll defence": "once a round, the defence dice are re-rolled; a lower roll discards the card",
    "defence with inspiration": "+amount defence with a face-up inspiration",
    "low initiative if metal": "with a Metal owner, low initiative goes first from now on",
    "damage against shield": "+amount damage against a face-up shield; on a weapon, only its own hits",
    "defence if metal": "+amount defence for a Metal owner",
    "attack outside grid": "+amount attack from outside the enemy's basic grid",
}
(
    NO_ABILITY,
    DIAGONAL_STEP,
    EXTRA_WEAPON_ATTACK,
    REROLL_ONE_DIE,
    PIERCE_NEW_ARMOR,
    REROLL_DEFENCE,
    DEFENCE_WITH_INSPIRATION,
    LOW_INITIATIVE,
    DAMAGE_AGAINST_SHIELD,
    DEFENCE_IF_METAL,
    ATTACK_OUTSIDE_GRID,
) = range(len(ABILITIES))

BASIC_ATTACK, WEAPON_ATTACK, EXTRA_ATTACK = range(3)
OWN_SLOT = SUPPORTS  # a fighter's slots are the four supports by round, and then the warrior


class Card(Record):
    tags: int
    metal: bool
    life: int
    speed: int
    experience: int
    damage: int
    initiative: int
    hands: int
    ability: int
    amount: int
    supports: Row[int] = row(SUPPORTS)  # NONE if they are dealt at random
    grid: Row[Byte] = row(OFFSETS * FACINGS)  # the attack modifier at `FACINGS * offset + facing`


class Rules(Record):
    hands: int
    free_facing: bool
    lower_experience_first: bool
    ars_needs_grid: bool
    warrior_count: int
    support_count: int
    warriors: Row[int] = row(MAX_CARDS)
    supports: Row[int] = row(MAX_CARDS)
    cards: Row[Card] = row(MAX_CARDS)
    steps: Row[Byte] = row(2 * SPACES**3)  # see `arena.distance`


class Fighter(Record):
    slots: Row[int] = row(SUPPORTS + 1)
    face_up: int  # this and the next two are sets of slots
    working: int
    spent: int  # whose re-roll has been used
    tags: int  # of the face-up cards
    weapon: int
    powers: Row[int] = row(len(ABILITIES))  # the total amount of each working ability
    life: int
    space: int
    facing: int
    actions: int
    weapon_used: bool


class Attack(Record):
    """An attack whose dice are on the table: the attacker's two, then the defender's."""

    side: int
    dice: Row[int] = row(4)
    net: int  # the attacker's modifiers less the defender's
    wins_tie: bool
    damage: int
    bonus: int


class Duel(Record):
    key: Wide
    draws: int
    round: int  # from 0
    low_first: bool
    fighters: Row[Fighter] = row(2)
    attack: Attack

"""The values in the box, transcribed for the referee alone, as a flat dict of dotted rule keys."""

import re

from .words import ICONS, ROWS, SHAPES

LETTERS = {
    "T": "titanium",
    "U": "uranium",
    "G": "gold",
    "N": "neutronium",
    "X": "any",
    "W": "water",
    "E": "energy core",
    "V": "vp",
    "P": "paradox",
    "Sc": "scientist",
    "En": "engineer",
    "Ad": "administrator",
    "Ge": "genius",
}


def say(short):
    """Spell out shorthand: "N 2T" is "1 neutronium, 2 titanium"."""
    terms = [f"{count or 1} {LETTERS[letter]}" for count, letter in re.findall(r"(\d*)([A-Z][a-z]?)", short)]
    return ", ".join(terms) or "nothing"


def each(shorts):
    return [say(short) for short in shorts.split("/")]


def numbers(text):
    return [int(word) for word in text.split()]


def worker(cost="", gain="", who="any", **more):
    return {"use": "worker", "workers": who, "cost": each(cost), "gain": each(gain)} | more


def free(cost="", gain="", **more):
    return {"use": "free", "cost": each(cost), "gain": each(gain)} | more


def passive(**abilities):
    return {"passive": abilities}


def does(effect):
    return {"gain": effect}


SC, EN, AD = "scientist", "engineer", "administrator"
KEEN = {"motivated": "any"}

# Numbers: VP, and what the building does.
BUILDINGS = {
    "101": (4, worker(range=1)),
    "102 103": (3, worker(range=2)),
    "104": (4, worker(who=SC, range=2)),
    "105 106": (2, worker(range=3)),
    "107": (3, worker("U", "V", range=3)),
    "108": (2, worker(who=SC, range=2) | KEEN),
    "109": (2, worker("N", "2V", SC, range=3)),
    "110": (2, worker("W", range=4)),
    "111": (1, worker(range=3, when_built="warp returned")),
    "112": (1, worker("W", "V", range=1, scaling="cost")),
    "113": (1, worker("X", "V", range=1, scaling="cost and gain")),
    "114": (1, worker("W", "", SC, range=3, trips=2)),
    "115": (3, worker("G", "V", range=3)),
    "201": (1, worker("", "2T") | KEEN),
    "202": (1, worker("W", "3T")),
    "203": (2, worker("W", "X") | KEEN),
    "204": (3, worker("", "G") | KEEN),
    "205": (2, worker("W", "2G")),
    "206": (3, worker("", "U") | KEEN),
    "207": (2, worker("W", "2U")),
    "208": (2, worker("G W", "N V")),
    "209": (2, worker("U W", "N V")),
    "210": (1, worker("3W", "3X / N", EN)),
    "211": (3, worker("T", "E", EN) | KEEN),
    "212": (2, worker("", "E", EN)),
    "213": (2, worker("2X", "2E", EN)),
    "214": (1, worker("3W", "2E", EN)),
    "215": (1, free("W", "X")),
    "301 302": (1, free("", "W", when_built=say("3W"))),
    "303 304": (1, free("", "2W")),
    "305 306": (3, worker("", "3W") | KEEN),
    "307 308": (2, worker("", "5W", AD)),
    "309": (2, worker("N", "8W")),
    "310": (2, worker("", "7W", dies=True)),
    "311 312": (1, passive(supply_halvings=1)),
    "313": (1, worker("U", "6W V") | KEEN),
    "314": (1, worker("G", "6W V") | KEEN),
    "315": (2, {"when_built": say("8W")}),
    "401": (4, passive(range=1)),
    "402": (3, passive(range=2)),
    "403": (2, worker("E") | does("exosuit") | KEEN),
    "404": (3, worker(who=SC) | does("paradox removed")),
    "405": (3, passive(paradox_limit=1)),
    "406": (2, passive(anomaly_vp=2)),
    "407": (2, worker(who=SC) | does("warp returned")),
    "408": (2, worker(motivated=AD) | does("wake")),
    "409": (2, worker("2W", "Sc / En", AD) | KEEN),
    "410": (1, worker("2W", "Ge", AD) | KEEN),
    "411": (2, passive(second_die=1)),
    "412": (2, worker("X", "2V")),
    "413": (2, worker("", "W V")),
    "414": (1, free("", "2V P")),
    "415": (2, worker("", "2W 2V", SC, dies=True)),
}

# Price, Breakthrough (shape and icon by number; a shape alone means two of it), VP, and what it does.
SUPERPROJECTS = {
    "anti_gravity_field": ("4T En", (1, 1), 6, passive(construct_discount=1)),
    "archive_of_the_eras": ("N 2T 2G", (2, 4), 5, passive(time_travel_vp=1)),
    "cloning_vat": ("2U 2T 4W", (2,), 6, worker() | does("clone")),
    "continuum_stabilizer": ("2T 2G", (3, 4), 6, {"when_built": "3 warp returned"}),
    "dark_matter_converter": ("2T 2G 2W", (2, 5), 6, free("", "Ge / N / E") | {"cost": "worker"}),
    "exocrawler": ("2U 3T", (2, 2), 6, free() | does("exosuit placement")),
    "grand_reservoir": ("2U 2T 2W En", (3, 3), 6, passive(water_saving=1)),
    "neutronium_research_center": ("2N 3T Sc", (2, 1), 8, {"when_built": "2 research"}),
    "outback_conditioner": ("2U 2T 2G", (3, 5), 4, worker("2W") | does("capital action")),
    "particle_collider": ("U 2T G 2W", (3, 1), 7, free("2X / N", "N / 2X")),
    "quantum_chameleon": ("N U T G", (3,), 5, worker(who="genius") | does("copy")),
    "rescue_pods": ("E 2T 3W", (1, 3), 5, passive(evacuation_met=1)),
    "synthetic_endorphins": ("3T 3W Sc", (1, 5), 5, passive(no_morale_penalty=1, safe_force=1)),
    "tectonic_drill": ("3T G En", (3, 2), 6, passive(mine_extra=1)),
    "temporal_tourism": ("N 3T 3W", (1, 4), 6, free(range=3)),
    "the_ultimate_plan": ("U 2T G Sc", (1,), 3, passive(superproject_vp=3)),
    "uranium_cores": ("3U T Sc", (1, 2), 5, free() | does("exosuit")),
    "welfare_society": ("2T 2G 4W", (2, 3), 6, worker("W", who=AD) | does("morale")),
}

CLEAN_UP = {"use": "clean_up"}
LEADERS = {
    "haulani": ("harmony", free() | does("board placement")),
    "zaida": ("harmony", free("2W") | does("hire") | CLEAN_UP),
    "wolfe": ("dominance", passive(core_exchange=1)),
    "samira": ("dominance", free("2W", "X") | passive(clean_up_finds=1) | CLEAN_UP),
    "valerian": ("progress", passive(genius_scientists=1)),
    "cornella": ("progress", free("3W") | does("research") | CLEAN_UP),
    "caratacus": ("salvation", free("/ 2W") | does([say("2W P"), "paradox removed"])),
    "amena": ("salvation", passive(uncovered_slots=1)),
}


def on(trigger, **keys):
    return {"on": {trigger: keys}}


# Variable Anomalies. Numbers: VP, when a Warp tile comes back, and what the tile does.
BEFORE, AFTER = "before_impact", "after_impact"
ANOMALY_TILES = {
    "x01": (-2, BEFORE, on("clean_up", lose="water", per="water", beyond=3)),
    "x02": (-2, BEFORE, on("clean_up", cost=say("3W"), otherwise="morale")),
    "x03": (-2, BEFORE, passive(never_motivated=1, supply_leaves_tired=1)),
    "x04": (-2, BEFORE, passive(genius_exosuit_vp=1)),
    "x05": (-2, BEFORE, passive(less_range=2)),
    "x06": (-2, BEFORE, passive(covered_slot=1)),
    "x07": (-3, BEFORE, passive(core_water=1)),
    "x08": (-3, BEFORE, on("paradox_phase", gain=say("P"), **{"if": "4 warp tile"})),
    "x09 x10 x11 x12": (-4, "always", {}),
    "x13": (-5, AFTER, worker("", "2W") | KEEN),
    "x14": (-5, AFTER, worker("", "T") | KEEN),
    "x15": (-5, AFTER, worker(who="genius") | does("warp returned")),
    "x16": (-6, "never", worker(who=SC) | does("research, paradox")),
}

CONDITION_FIELDS = ("path", "requires", "vp", "bonus_vp", "bonus_per")
CONDITIONS = {
    "welfare_and_prosperity": ("harmony", "3 life support", 2, 3, "genius, gold"),
    "natures_resurgence": ("harmony", "6 occupied spot", 2, 3, "building, administrator"),
    "industrial_revolution": ("dominance", "3 factory", 5, 2, "engineer, titanium"),
    "the_power_of_unity": ("dominance", "maximum morale", 3, 1, "worker"),
    "technological_superiority": ("progress", "3 lab", 6, 4, "breakthrough, 2 scientist"),
    "the_apex_of_humanity": ("progress", "8 water", 3, 5, "superproject"),
    "overwhelming_power": ("salvation", "3 power plant", 3, 3, "neutronium"),
    "masters_of_time": ("salvation", "2 anomaly", 4, 5, "2 time travel step, 2 uranium"),
}

START_FIELDS = ("neutronium", "gold", "uranium", "titanium", "water", "energy_cores", "breakthroughs")
STARTS = {
    "harmony": ("0 0 1 3 6 3 0", "2Sc 2En", "Ge"),
    "dominance": ("0 1 2 2 3 4 0", "2Sc 2En", "En"),
    "progress": ("0 1 1 2 3 4 1", "2Sc 2Ad", "En"),
    "salvation": ("1 2 0 2 4 3 0", "3Sc En", "Ad"),
}

SIDE_A = {
    "morale_vp": numbers("-6 -4 -2 0 2 4 6"),
    "morale_start": 4,
    "supply_water": numbers("4 4 5 5 6 7 7"),
    "supply_motivated": AD,
    "morale_max_vp": 2,
    "time_travel_vp": numbers("0 2 4 6 8 10 12 14 16"),
    "slots": each("/ / / E / E / E"),
    "covered_slots": [2, 3],
    "empty_slot_water": 1,
    "power_plant": each("N 2T W / N 2T G 2W / 2N 2T 2W"),
    "factory": each("2T G / 2T G 2W / 2T 2G 2W"),
    "life_support": each("2T / U 2T W / U 2T G 2W"),
    "lab": each("U 2T W / U 2T 2W / 2U 2T G 2W"),
}

# Only what differs from side A.
SIDES_B = {
    "harmony_b": {
        "morale_vp": numbers("-4 -2 0 2 4 6 8"),
        "morale_start": 3,
        "supply_water": numbers("4 4 5 5 6 7 8"),
        "morale_max_vp": 3,
        "slots": [*each("/ /"), "energy core or 3 water", "energy core", "energy core or 3 water"],
        "covered_slots": [2, 3, 5],
        "empty_slot_water": 2,
        "factory": each("2T G W / 2T G 2W / 2T 2G 2W"),
        "life_support": each("2T W / U 2T W / U 2T G 2W"),
    }
    | passive(give_up_building=1),
    "dominance_b": {
        "morale_vp": numbers("-3 -2 -1 0 2 4 6"),
        "supply_water": numbers("4 4 4 4 5 5 5"),
        "time_travel_vp": numbers("0 2 4 6 8 10 12 12 12"),
        "empty_slot_water": 0,
        "power_plant": each("N 2T W / N 2T 2W / 2N 2T 2W"),
        "factory": each("2T G / 2T G 2W / 2T G 2W"),
        "life_support": each("2T / 2T W / U 2T G 2W"),
    }
    | passive(free_supply=1, superproject_anywhere=1),
    "progress_b": {
        "morale_vp": numbers("-6 -4 -2 0 3 5 7"),
        "supply_water": numbers("4 4 5 5 7 8 8"),
        "supply_motivated": "none",
        "time_travel_vp": numbers("0 1 2 4 8 10 12 14 16"),
        "slots": each("/ /") + ["energy core or any"] * 3,
        "power_plant": each("N 2T G W / N 2T G 2W / 2N 2T 2W"),
        "life_support": each("U 2T / U 2T W / U 2T G 2W"),
    }
    | passive(motivated_scientists=1, paradox_limit=1),
    "salvation_b": {
        "morale_vp": numbers("-8 -6 -4 -2 0 2 4"),
        "morale_start": 5,
        "supply_water": numbers("4 4 4 5 5 6 7"),
        "time_travel_vp": numbers("0 2 4 6 8 12 14 16 20"),
        "slots": each("/ X / E / X / / E"),
        "power_plant": each("N 2T W / N 2T 2W / 2N 2T 2W"),
        "lab": each("U 2T W / U 2T 2W / N 2T 2W"),
    }
    | passive(anomaly_anywhere=1),
}

TILES = {
    "construct": {
        "again": does("construct"),
        "neutronium_less": {"discount": say("N")},
        "any_less": {"discount": say("X")},
        "superproject_vp": {"superproject_vp": 2},
        "spot_vp": {"spot_vp": [1, 2, 3]},
    },
    "recruit": {
        "again": does("recruit"),
        "exosuit": does("exosuit"),
        "morale": does("morale"),
        "double_bonus": {"extra_bonuses": 1},
        "wake": does("wake"),
    },
    "research": {
        "again": does("research"),
        "vp": does(say("2V")),
        "second_die": {"second_die": True},
        "paradoxes": does("2 paradox removed"),
        "superproject": does("superproject construct"),
    },
}

MINE_CARDS = "GUUUT NGUTT NGGUT NGUUT NNGTT NNUUU GGGUT GGUTT GGUUT GUTTT NGTTT"
RECRUIT_CARDS = "1012 2101 1210 2101 2011 0202 1111 0112 0211 0220 1021"
TRADES = "3W/E E/3W E/N N/E N/2X 2X/N 2X/3W 3W/2X"
ENDGAME_CARDS = {
    "workers": "worker",
    "water": "water",
    "breakthroughs": "breakthrough",
    "spots": "occupied spot",
    "morale": "morale step",
    "superprojects": "superproject",
    "time_travels": "time travel step",
    "range": "range",
}

GENERAL = {
    "format": 1,
    "game": {
        "eras": 7,
        "impact_era": 4,
        "exosuits": 6,
        "seat_water": [0, 1, 1, 2],
        "capital_hexes": [2, 2, 3],
    },
    "variants": {"fixed_paradox": False, "tight_council": False, "endgame_draft": False},
    "modules": {"variable_anomalies": False},
    "variable_anomalies": {"remover_cost": each("2X W / N W"), "endgame_vp": 3},
    "rulings": {"stand_in_bonuses": True, "give_up_returns_warp": False, "give_up_tires_at_once": False},
    "paradox": {"die": [0, 1, 1, 1, 1, 2], "fixed": 1},
    "anomaly": {"vp": -3, "paradox_limit": 3, "warp_returns": 1, "seal_cost": each("2X 2W / N 2W")},
    "power_up": {"water_per_core": 2},
    "warp": {
        "limit": 2,
        "worker_water": 1,
        "unpaid_vp": -2,
        "tiles": dict.fromkeys(("titanium", "uranium", "gold", "neutronium", SC, EN, AD, "exosuit"), 1)
        | {"water": 2},
    },
    "breakthroughs": {"copies": 3, "vp": 1, "set_vp": 2},
    "construct": {
        "workers": f"{SC}, {EN}",
        "hex_water": [0, 1, 2],
        "discount": say("T"),
        "discount_workers": EN,
    },
    "recruit": {
        "workers": f"{EN}, {AD}",
        "hex_water": [0, 1, 2],
        "genius_recruiters": AD,
        "cards": [say("{}Ad {}En {}Ge {}Sc".format(*card)) for card in RECRUIT_CARDS.split()],
        "bonus": {SC: say("2W"), EN: say("E"), AD: say("V")},
    },
    "research": {
        "workers": SC,
        "hex_water": [0, 1, 2],
        "shape_die": list(SHAPES),
        "icon_die": [*ICONS, "?"],
        "second_die_water": 1,
    },
    "council": {"left_water": 2, "right_water": 1},
    "mine": {
        "workers": "any",
        "motivated": EN,
        "hex_bonus": each("U / G / T"),
        "impact_resource": "neutronium",
        "cards": [say(card) for card in MINE_CARDS.split()],
    },
    "purify": {"water": 3, "bonus": 1, "bonus_workers": SC},
    "trade": {
        "exchanges": [" -> ".join(each(pair)) for pair in TRADES.split()],
        "bonus": 1,
        "bonus_workers": AD,
    },
    "force_workers": {"morale": 1},
    "evacuation": {"cap": 30, "late_penalty": 3, "late_slot": [2, 3, 4]},
    "endgame": {"cards": 5, "draft_hand": [4, 2, 2], "draft_keep": [2, 1, 1]},
}


def breakthrough_phrase(shape, icon=None):
    return f"{SHAPES[shape - 1]} {ICONS[icon - 1]}" if icon else f"2 {SHAPES[shape - 1]}"


def flatten(tree, prefix=""):
    flat = {}
    for key, value in tree.items():
        flat |= flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


PRINTED = flatten(
    GENERAL
    | {
        "buildings": {
            number: {"type": ROWS[int(number[0]) - 1], "vp": vp} | fields
            for twins, (vp, fields) in BUILDINGS.items()
            for number in twins.split()
        },
        "superprojects": {
            key: {"price": say(price), "breakthrough": breakthrough_phrase(*needs), "vp": vp} | fields
            for key, (price, needs, vp, fields) in SUPERPROJECTS.items()
        },
        "leaders": {key: {"path": path} | fields for key, (path, fields) in LEADERS.items()},
        "conditions": {key: dict(zip(CONDITION_FIELDS, row, strict=True)) for key, row in CONDITIONS.items()},
        "paths": {
            path: {
                "start": dict(zip(START_FIELDS, numbers(counts), strict=True))
                | {"active": say(active), "tired": say(tired)}
            }
            for path, (counts, active, tired) in STARTS.items()
        },
        "boards": {"a": SIDE_A} | {key: SIDE_A | fields for key, fields in SIDES_B.items()},
        "tiles": TILES,
        "endgame_cards": {card: {"counts": noun, "vp": 3} for card, noun in ENDGAME_CARDS.items()},
        "anomaly_tiles": {
            key: {"vp": vp, "warp": warp} | fields
            for twins, (vp, warp, fields) in ANOMALY_TILES.items()
            for key in twins.split()
        },
    }
)

"""Each card in plain sentences, made from its values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from simcore.anachrony import names as n
from simcore.anachrony.rulebook.card_keys import START_GOODS
from simcore.anachrony.rulebook.components import Component
from simcore.anachrony.rulebook.phrases import NOTHING, Amounts, amounts, options, say
from simcore.anachrony.rulebook.trigger_packing import SHORT_FORMS
from simcore.config.lookup import either
from simcore.config.schema import Table

EVENTS = {event: f"whenever you {event.replace('_', ' ').title()}" for event in n.EVENTS} | {
    "council": "whenever you use the World Council",
    "purify": "whenever you Purify Water",
    "seal": "whenever you seal an Anomaly",
    "evacuate": "when you Evacuate",
    "warp": "whenever you place a Warp tile",
    "time_travel": "whenever you take a Time Travel step",
    "anomaly": "whenever you gain an Anomaly",
    "paradox_phase": "as each Paradox phase starts",
    "power_up": "at Power up",
    "clean_up": "at Clean up",
    "impact": "after the Impact",
    "end": "at the end",
}

NO_EFFECT = "No effect."

_ORE = "Titanium/Uranium/Gold"

# In these two tables {n} is the amount, {s} and {es} make a plural, and {times} is "" or " twice".
# The abilities in SHORT_FORMS are told as their triggers.
ABILITIES = {
    "range": "your Power Plants reach {n} Era{s} further",
    "supply_halvings": "Supply costs you half, rounded up",
    "paradox_limit": "it takes {n} more Paradox{es} to give you an Anomaly",
    "anomaly_vp": "each of your Anomalies is worth {n} VP more",
    "second_die": "when you Research, you may pay Water to set the second die",
    "construct_discount": f"each Construct costs you {{n}} {_ORE} less",
    "time_travel_vp": "each of your Time Travel steps is worth {n} VP more",
    "water_saving": "your first Water cost of each turn is {n} less",
    "evacuation_met": "your Evacuation condition counts as met",
    "no_morale_penalty": "you lose no VP for low Morale",
    "safe_force": "Force Workers never costs you a Worker",
    "superproject_vp": "each of your Superprojects is worth {n} VP more",
    "core_exchange": "at Power up, you may exchange Energy Cores and Water",
    "genius_scientists": "your Scientists are placed and retrieved as Geniuses",
    "uncovered_slots": "the Impact covers none of your Exosuit slots",
    "give_up_building": "you may give up a building in place of taking an Anomaly",
    "free_supply": "Supply is a Free Action for you, and takes no Worker",
    "superproject_anywhere": "your Superprojects may go on any two adjacent empty spots",
    "motivated_scientists": "your Scientists stay Motivated on your Power Plants, Factories and Labs",
    "anomaly_anywhere": "your Anomalies may go on any empty spot",
    "never_motivated": "none of your Workers stays Motivated",
    "supply_leaves_tired": "Supply leaves one of your Tired Workers Tired",
    "genius_exosuit_vp": "placing a Genius in an Exosuit costs you {n} VP",
    "less_range": "your Power Plants reach {n} Era{s} less far, but at least 1",
    "core_water": "pay {n} Water with each Energy Core that you pay",
    "covered_slot": "cover one of your Exosuit slots",
    "construct_water": f"in each Construct, you may pay Water in place of {{n}} {_ORE}, one for one",
}
# The effects that are done. Everything else is gained.
_DEEDS = {
    "wake": "make all your Tired Workers Active",
    "clone": "gain {n} Tired Worker{s} of the type placed",
    "hire": "hire {n} Worker{s} of a type on this Era's Recruit card",
    "paradox removed": "remove {n} Paradox{es}",
    "warp returned": "take back {n} Warp tile{s}",
    "research": "Research{times}",
    "recruit": "Recruit{times}",
    "construct": "Construct{times}",
    "superproject construct": "Construct {n} Superproject{s}",
    "capital action": "take {n} Capital Action{s}",
    "copy": "use any player's building or Superproject that takes a Worker",
    "board placement": "place a Worker on your Player board",
    "exosuit placement": "place a Worker in an Exosuit on the Main board",
}
# How a word of a phrase is printed, if not with capitals.
_PRINTED = {
    **{word: word for word in ("building", "buildings", "occupied", "spot", "spots", "tile", "tiles")},
    **{word: word for word in ("step", "steps", "maximum", "random")},
    **dict.fromkeys(("any", "ore"), _ORE),
    "vp": "VP",
    "range": "total range",
    "exosuit": "powered Exosuit",
    "exosuits": "powered Exosuits",
}
_LIMITS = {"era": "once per Era", "game": "once per game"}
_SCALINGS = {"cost": "the cost", "cost and gain": "the cost and the gain"}
_WARP_TIMES = {"always": "", "before_impact": " before the Impact", "after_impact": " after the Impact"}


def _sentences(clauses: Iterable[str]) -> str:
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses) or NO_EFFECT


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _fill(wording: str, amount: int) -> str:
    many = amount != 1
    return wording.format(n=amount, s="s" * many, es="es" * many, times=f" {_times(amount)}" * many)


def _term(word: str, amount: int) -> str:
    return " ".join(_PRINTED.get(part, part.title()) for part in say({word: amount}).split())


def _things(found: Amounts | str) -> str:
    """As in "2 Water and 1 Energy Core"."""
    found = amounts(found) if isinstance(found, str) else found
    return either([_term(*term) for term in found.items()] or [NOTHING], "and")


def _each(phrase: str) -> str:
    found = amounts(phrase)
    if len(found) > 1:
        return f"for each set of {_things(found)}"
    return "for having maximum Morale" if "maximum morale" in found else f"for each {_one(_things(found))}"


def _one(term: str) -> str:
    return "Era of total range" if term == "1 total range" else term.removeprefix("1 ")


def _gain(phrase: str) -> list[str]:
    """In the order in which it is played."""
    found, deeds = amounts(phrase), []
    for is_deed, words in groupby(sorted(found, key=(*n.GOODS, *n.EFFECTS).index), _DEEDS.__contains__):
        if is_deed:
            deeds += [_fill(_DEEDS[word], found[word]) for word in words]
        else:
            deeds.append(f"gain {_things({word: found[word] for word in words})}")
    return deeds


def _deal(cost: str, deeds: Sequence[str]) -> str:
    done = ", then ".join(deeds)
    if cost == NOTHING:
        return done or "do nothing"
    return f"pay {_things(cost)} to {done}" if done else f"pay {_things(cost)}"


def _choice(cost: str | list[str], gain: str | list[str], then: Sequence[str] = ()) -> str:
    pairs = options(cost, gain)
    return ", or ".join(_deal(paid, [*_gain(gained), *then]) for paid, gained in pairs)


def _trigger(event: str, values: Table) -> str:
    opening = [EVENTS[event]]
    if "limit" in values:
        opening = [_LIMITS[values["limit"]], EVENTS[event].replace("whenever", "when")]
    if "if" in values:
        least = "" if values["if"] == "maximum morale" else "at least "
        opening.append(f"if you have {least}{_things(values['if'])}")
    loss = [f"lose {_things(values['lose'])}"] if "lose" in values else []
    deeds = [*loss, *_gain(values.get("gain", NOTHING))]
    text = "you may " * ("cost" in values) + _deal(values.get("cost", NOTHING), deeds)
    if "per" in values:
        sets = _each(values["per"]) + (f" beyond the first {values['beyond']}" if "beyond" in values else "")
        text += f", once {sets}" if "cost" in values or len(deeds) > 1 else f" {sets}"
        text += f", at most {_times(values['at_most'])}" if "at_most" in values else ""
    if "otherwise" in values:
        text += f"; if you do not, lose {_things(values['otherwise'])}"
    return ", ".join([*opening, text])


def _triggers(card: Table, event: str) -> Iterator[str]:
    """A card's answers to an event, in the order in which they come."""
    for ability, (its_event, gain, _) in SHORT_FORMS.items():
        if its_event == event and ability in card["passive"]:
            yield _trigger(event, {"gain": say(dict.fromkeys(amounts(gain), card["passive"][ability]))})
    if card.get("use") == event:
        may = "you may " * (card["cost"] != NOTHING)
        yield f"{EVENTS[event]}, {may}{_choice(card['cost'], card['gain'])}"
    if event in card["on"]:
        yield _trigger(event, card["on"][event])


def _worker(workers: str) -> str:
    if workers in ("any", "none"):
        return "any Worker" if workers == "any" else "no Worker"
    return f"{'an' if workers[0] in 'ae' else 'a'} {either(workers.title().split(', '))}"


def _placing(card: Table) -> str:
    text = f"place {_worker(card['workers'])}"
    if card.get("dies"):
        return f"{text}, who dies"
    if card["motivated"] == "any":
        return f"{text}, who stays Motivated"
    return text if card["motivated"] == "none" else f"{text} ({_worker(card['motivated'])} stays Motivated)"


def _use(card: Table) -> Iterator[str]:
    travel = []
    if card.get("range"):
        travel = [_fill("Time Travel up to {n} Era{s}", card["range"]) + _fill("{times}", card["trips"])]
    user = _placing(card) if card["use"] == "worker" else "Free Action"
    yield f"{user}: {_choice(card['cost'], card['gain'], travel)}"
    if card.get("scaling", "none") != "none":
        yield f"you may multiply {_SCALINGS[card['scaling']]} to multiply the range"


def _started(start: Table) -> tuple[list[str], list[str]]:
    """What a start gives, and what it takes away."""
    found = {good: start.get(key, 0) for good, key in zip(n.GOODS, START_GOODS, strict=False)}
    found["breakthrough"] = start.get("breakthroughs", 0)
    more = [_term(word, amount) for word, amount in found.items() if amount > 0]
    for state in ("active", "tired"):
        workers = amounts(start.get(state, NOTHING)).items()
        more += [_term(*worker).replace(" ", f" {state.title()} ", 1) for worker in workers]
    return more, [_term(word, -amount) for word, amount in found.items() if amount < 0]


def _start(start: Table) -> Iterator[str]:
    more, less = _started(start)
    parts = [f"{either(terms, 'and')} {word}" for terms, word in ((more, "more"), (less, "less")) if terms]
    if parts:
        yield f"start with {', and '.join(parts)}"


def _warp(warp: str, returns: int) -> str:
    if warp == "never" or not returns:
        return "gaining it takes back no Warp tile"
    return f"when you gain it{_WARP_TIMES[warp]}, {_fill(_DEEDS['warp returned'], returns)}"


def _item(card: Table, rules: Table) -> Iterator[str]:
    yield from _start(card.get("start", {}))
    if card.get("use") in ("worker", "free"):
        yield from _use(card)
    if card.get("when_built", NOTHING) != NOTHING:
        yield f"when built, {_choice(NOTHING, card['when_built'])}"
    for name, amount in card["passive"].items():
        if name == "supply_halvings" and amount > 1:
            yield "Supply costs you nothing"
        elif name not in SHORT_FORMS:
            yield _fill(ABILITIES[name], amount)
    for event in n.EVENTS:
        yield from _triggers(card, event)
    if "warp" in card:
        yield _warp(card["warp"], rules["anomaly"]["warp_returns"])


def _score(vp: int) -> str:
    return f"gain {vp} VP" if vp >= 0 else f"lose {-vp} VP"


def _endgame_card(card: Table) -> Iterator[str]:
    most = f"the most {_term(card['counts'], 2).removeprefix('2 ')}"
    best = {
        "morale step": "the highest Morale",
        "maximum morale": "maximum Morale, or nobody has",
        "range": "the greatest total range",
    }
    yield f"{EVENTS['end']}, if you have {best.get(card['counts'], most)}, {_score(card['vp'])}"


def _condition(card: Table) -> Iterator[str]:
    if card["requires"] != NOTHING:
        yield f"to Evacuate, you need {_things(card['requires'])}"
    bonus = f", and {_score(card['bonus_vp'])} {_each(card['bonus_per'])}" if card["bonus_vp"] else ""
    yield f"{EVENTS['evacuate']}, {_score(card['vp'])}{bonus}"


def _capital_tile(tile: Table, action: str) -> Iterator[str]:
    if tile.get("discount", NOTHING) != NOTHING:
        yield f"this Construct costs {_things(tile['discount'])} less"
    if tile.get("superproject_vp"):
        yield f"if you build a Superproject, gain {tile['superproject_vp']} VP"
    if any(tile.get("spot_vp", ())):
        yield f"gain {either(map(str, tile['spot_vp']))} VP for a building on a first, second or third spot"
    if tile.get("extra_bonuses"):
        yield f"take the Recruit bonus {_times(tile['extra_bonuses'] + 1)}"
    if tile.get("second_die"):
        yield "you may set the second Research die too"
    if tile["gain"] != NOTHING:
        yield f"after this {action.title()}, {_choice(NOTHING, tile['gain'])}"


def in_a_sentence(name: str) -> str:
    """A card's name, where a bare number would not be understood."""
    return "Building " * name.isdecimal() + name


def describe(card: Component, rules: Table) -> str:
    """What a card of any kind does, under the values of some rules."""
    section, _, action = card.section.partition(".")
    if section == "tiles":
        return _sentences(_capital_tile(card.values, action))
    if section == "conditions":
        return _sentences(_condition(card.values))
    if section == "endgame_cards":
        return _sentences(_endgame_card(card.values))
    return _sentences(_item(card.values, rules))


def describe_start(start: Table) -> str:
    """That of a Path."""
    return _sentences([f"start with {either(_started(start)[0] or [NOTHING], 'and')}"])


def describe_gain(phrase: str) -> str:
    return _sentences([_choice(NOTHING, phrase)])


def describe_trigger(card: Component, event: str) -> str:
    return _sentences(_triggers(card.values, event))


def describe_exchanges(exchanges: Sequence[str]) -> str:
    costs, gains = zip(*(exchange.split(" -> ") for exchange in exchanges), strict=True)
    return _sentences([_choice(list(costs), list(gains))])


def describe_costs(costs: list[str]) -> str:
    return _sentences([_choice(costs, NOTHING)])

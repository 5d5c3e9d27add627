"""What a summary and a page must say about the players behind their figures. Loads no pandas."""

from collections import defaultdict

from analysis.engine.provenance import Info, describe_match
from analysis.pages.hard_cards import hard_cards
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import load_rules
from simcore.config.lookup import either
from strategies.recipes.recipe import is_learned

STRONGER = "--strategy expert is a stronger player than those in these games."
_NOT_TEXT = ("name", "deal")  # the keys of a card that leave what it does alone
# By whether Variable Anomalies is played, the keys that then do nothing.
_IDLE = {False: ("anomaly_tiles.", "variable_anomalies."), True: ("anomaly.vp", "anomaly.seal_cost")}
_INSTEAD = ", which uses anomaly_tiles.KEY.vp and variable_anomalies.remover_cost"


def caveats(*runs: Info) -> list[str]:
    """The lines for figures from these runs: idle keys, `card_warnings`, and any stronger player."""
    specs = [strategy["spec"] for info in runs for strategy in info["strategies"]]
    weaker = any(spec.get("player") == "weights" for spec in specs) and not any(map(is_learned, specs))
    return _idle_keys(*runs) + card_warnings(*runs) + [STRONGER] * weaker


def match_caveats(*matches: Match) -> list[str]:
    return caveats(*map(describe_match, matches))


def _idle_keys(*runs: Info) -> list[str]:
    """A line for the changed keys that do nothing with Variable Anomalies, and one for those without."""
    idle: dict[bool, dict[str, None]] = {False: {}, True: {}}
    for info in runs:
        module = info["rules"].get("modules", {}).get("variable_anomalies", False)
        for key, _, _ in info["rule_changes"]:
            if key.startswith(_IDLE[module]):
                idle[module][".".join(key.split(".")[:2])] = None
    return [
        f"Note: changing {either(keys, 'and')} does nothing {'with' if module else 'without'} "
        f"modules.variable_anomalies=true{_INSTEAD * module}."
        for module, keys in idle.items()
        if keys
    ]


def card_warnings(*runs: Info) -> list[str]:
    """What strategies made of weights may get wrong about the cards."""
    return _stale_factors(*runs) + misjudged_cards(*runs)


def misjudged_cards(*runs: Info) -> list[str]:
    """A line for the cards that weights cannot value, however they are tuned."""
    names: dict[str, None] = {}
    cards: dict[str, dict[str, None]] = defaultdict(dict)
    for info in runs:
        weighing = [each["name"] for each in info["strategies"] if each["spec"].get("player") == "weights"]
        for card, reason in hard_cards(info["rules"], info["settings"]["boards"]) if weighing else ():
            names |= dict.fromkeys(weighing)
            cards[reason][card] = None
    told = "; ".join(f"{either(some, 'and')} ({reason})" for reason, some in cards.items())
    return (
        [f"Warning: {either(names, 'and')} may misjudge {told}. --strategy expert reads such cards."]
        if cards
        else []
    )


def _stale_factors(*runs: Info) -> list[str]:
    """A line for each set of changed cards that some strategies have factors for."""
    known: dict[str, dict[str, str]] = defaultdict(dict)
    for info in runs:
        changed = _changed_cards(info)
        for strategy in info["strategies"]:
            factors = strategy["spec"].get("factors")
            if strategy["spec"].get("player") == "weights" and isinstance(factors, dict):
                known[strategy["name"]] |= {card: name for card, name in changed.items() if factors.get(card)}
    sharing = defaultdict(list)
    for name, cards in known.items():
        if cards:
            sharing[", ".join(cards.values())].append(name)
    return [
        f"Warning: the rules change {cards}, for which {' and '.join(names)} "
        f"{'has' if len(names) == 1 else 'have'} factors by name. Unless those were tuned to the change, "
        "the results reflect the old card; --strategy expert reads the card."
        for cards, names in sharing.items()
    ]


def _changed_cards(info: Info) -> dict[str, str]:
    """The names of the printed cards in play that do something else now, by the key of their factors."""
    changed = {tuple(key.split(".")[:3]) for key, _, _ in info["rule_changes"]}
    rules, printed = info["rules"], load_rules().values
    tables = {key[:2] for key in changed if key[-1] not in _NOT_TEXT}
    cards = {}
    for section, kind in (("leaders", "leader"), ("conditions", "condition")):
        for key in printed[section]:
            if (section, key) in tables and (card := rules[section].get(key)) and card.get("deal") != "never":
                cards[f"{kind}.{key}"] = card.get("name", key)
    for path in n.PATHS:
        if ("boards", f"{path}_b") in tables and info["settings"]["boards"] == "b":
            cards[f"side_b.{path}"] = f"side B of {path.capitalize()}'s board"
    return cards

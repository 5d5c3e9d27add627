"""`run --resume`: any option that is given again must agree with the stored run."""

import json
from pathlib import Path

from analysis.engine import options
from analysis.engine.provenance import Info
from analysis.engine.setup import Setup
from analysis.runs.stored_run import stored_match, stored_rulebook
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import corrections
from simcore.errors import BadInput


def agreed_match(info: Info, folder: Path, given: Setup, trust: bool) -> Match:
    """The run's match. A strategy that the user names again needs no `trust`."""

    def refuse(option: str, has: str) -> BadInput:
        return BadInput(f"{option} differs from the run in {folder}, which has {has}: leave it out to resume")

    rulebook, settings = stored_rulebook(info, folder), info["settings"]
    # An older run has the former values of corrected rulings, which its own options never named.
    rulings = {key: rulebook.get(key) for key in corrections.KEYS}
    asked = options.make_rulebook(given["rules"], given["set"]).unless_given(rulings)
    if (given["rules"] or given["set"]) and asked != rulebook:
        changes = [f"{key}={json.dumps(value)}" for key, _, value in rulebook.changes()]
        raise refuse(
            "--rules or --set", ", ".join(changes[:3] + ["..."] * (len(changes) > 3)) or "the printed rules"
        )
    names = options.strategy_list(given["strategy"])
    entrants = options.read_entrants(rulebook, names, settings["players"]) if names else ()
    specs = json.loads(json.dumps([dict(entrant.spec) for entrant in entrants]))
    if specs and specs != [strategy["spec"] for strategy in info["strategies"]]:
        theirs = ", ".join(strategy["name"] for strategy in info["strategies"])
        raise refuse("--strategy", f"{theirs}, as they were when it began")
    match = stored_match(info, folder, trust, entrants)
    readers = {
        "players": lambda players: options.read_player_count(players, 0, 0),
        "seed": options.pick_seed,
        "boards": lambda boards: str(boards).strip().lower(),
        "paths": lambda paths: options.read_fixed_paths(rulebook, options.name_list(paths, "--paths")),
        "leaders": lambda names: options.read_fixed_leaders(rulebook, options.name_list(names, "--leaders")),
    }
    for name, read in readers.items():
        if given[name] is not None and read(given[name]) != getattr(match, name):
            has = info["seed"] if name == "seed" else settings[name]
            shown = ",".join(has) if isinstance(has, list) else has
            raise refuse(f"--{name}", f"--{name} {shown}" if shown != "" else f"no --{name}")
    return match

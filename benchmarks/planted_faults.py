"""Plant small faults in a copy of the kernel, one at a time, and count how many the tests catch.

Exits with 1 if a fault is missed, and with 2 if one can no longer be planted or the tests fail without one.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple, NoReturn

from simcore.jit import cache

ROOT = Path(__file__).resolve().parents[1]
KERNEL = Path("simcore", "anachrony")
COPIED = ("analysis", "anasim", "simcore", "strategies", "tests", "examples", "docs")

# Tried in turn, with NUMBA_DISABLE_JIT. Small positions are quickest uncompiled, and whole games compiled.
STAGES = {
    "1": ["tests/simcore/anachrony/play", "tests/analysis/commands/replay/test_playthroughs.py"],
    "0": ["tests/simcore/anachrony/driving/test_invariants.py", "tests/simcore/anachrony/test_referee.py"],
}


class Fault(NamedTuple):
    what: str
    right: str  # text that stands once in the kernel
    wrong: str


FAULTS = (
    Fault("half the cost of Supply is rounded down", "(water + 1) // 2", "water // 2"),
    Fault(
        "a fourth Paradox is kept",
        "= 0 if due else",
        "= player.paradoxes - paradox_limit(rules, player) if due else",
    ),
    Fault("a player rolls on after an Anomaly", "if not has(struck, player.seat):", "if True:"),
    Fault(
        "Neutronium breaks no tie",
        "ore(player.assets) + player.assets[n.NEUTRONIUM] >",
        "ore(player.assets) >",
    ),
    Fault("a set needs no square", "min(circles, min(triangles, squares))", "min(circles, triangles)"),
    Fault("deployed Exosuits can be gained again", "rules.exosuits - player.deployed)", "rules.exosuits)"),
    Fault("the Impact leaves the top Resource in the Mine pool", "table.mine_pool[card.top] -= 1", "pass"),
    Fault(
        "the late slot comes one early", "table.evacuations + 1 == rules", "table.evacuations + 2 == rules"
    ),
    Fault("113 reaches nearer Eras too", "min(payments, farthest) if", "1 if"),
    Fault("a Superproject may span two rows", "empty >> 1 & ~LAST_COLUMN", "empty >> 1"),
    Fault("Grand Reservoir saves after the turn", "table.players[last].water_saving = 0", "pass"),
    Fault(
        "a given-up building's spot stays used",
        "player.used_spots &= ~bit(spot)\n    player.buildings",
        "player.buildings",
    ),
    Fault(
        "Progress's Scientists stay Motivated on Life Supports",
        "has(SCIENTISTS_ROWS, ",
        "has(0b1111, ",
    ),
    Fault("a die that cannot help may be rerolled", "if shape_helps or not icon_helps:", "if True:"),
    Fault(
        "the left Council space always makes seat 2 First Player",
        "table.first_player = player.seat",
        "table.first_player = 1",
    ),
    Fault("Samira never finds Gold", "FIND, player.seat), 3)", "FIND, player.seat), 2)"),
    Fault(
        "all seats roll the same dice",
        "derive(game.secrets.key, ~stream)",
        "derive(game.secrets.key, ~source)",
    ),
    Fault("sealed Anomalies are not recorded", "player.anomalies_sealed += 1", "pass"),
    Fault(
        "the score at the Impact is taken an Era late",
        "    if table.era == rules.impact_era:\n        for",
        "    if table.era == rules.impact_era + 1:\n        for",
    ),
    Fault(
        "a build is recorded in the Era in Focus",
        "[player.build_count] = table.era",
        "[player.build_count] = player.focus",
    ),
)


def give_up(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(2)


def file_of(fault: Fault, root: Path) -> Path:
    paths = (root / KERNEL).rglob("*.py")
    found = [path for path in paths for _ in range(path.read_text(encoding="utf-8").count(fault.right))]
    if len(found) != 1:
        give_up(f"cannot plant '{fault.what}': {fault.right!r} stands {len(found)} times in {KERNEL}")
    return found[0]


def first_failure(root: Path) -> str | None:
    """The first test that fails in this copy."""
    for no_jit, tests in STAGES.items():
        variables = {"NUMBA_DISABLE_JIT": no_jit, "ANASIM_CACHE_DIR": str(root / "cache")}
        variables |= {"PYTHONPATH": str(root), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-rfE", *tests]
        done = subprocess.run(command, cwd=root, env=os.environ | variables, capture_output=True, text=True)
        if done.returncode:
            failed = re.search(r"^(?:FAILED|ERROR) (\S+::\w+)", done.stdout, re.MULTILINE)
            if not failed:
                give_up(f"the tests did not run:\n{done.stdout}{done.stderr}")
            return failed[1]
    return None


def catch(fault: Fault, root: Path) -> str | None:
    path = file_of(fault, root)
    source = path.read_text(encoding="utf-8")
    path.write_text(source.replace(fault.right, fault.wrong), encoding="utf-8")
    test = first_failure(root)
    path.write_text(source, encoding="utf-8")
    return test


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    every = range(1, len(FAULTS) + 1)
    parser.add_argument("--only", type=int, nargs="+", choices=every, metavar="N", help="plant only these")
    numbers = parser.parse_args().only or every
    for fault in FAULTS:
        file_of(fault, ROOT)

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name in COPIED:
            shutil.copytree(ROOT / name, root / name, ignore=shutil.ignore_patterns("__pycache__"))
        for name in ("cli.py", "pyproject.toml"):
            shutil.copy(ROOT / name, root)
        if cache.folder().is_dir():
            shutil.copytree(cache.folder(), root / "cache")
        if test := first_failure(root):
            give_up(f"{test} fails with no fault planted")
        caught = 0
        for number in numbers:
            test = catch(FAULTS[number - 1], root)
            caught += test is not None
            print(f"{number:>2}  {FAULTS[number - 1].what}: {test or 'MISSED'}", flush=True)
    print(f"caught {caught} of {len(numbers)}")
    return int(caught < len(numbers))


if __name__ == "__main__":
    sys.exit(main())

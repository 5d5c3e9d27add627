"""Compiled code is the Python that it was made from: the same games, never stale, never out of bounds."""

import os
import shutil
import subprocess
import sys

import pytest

import anasim
from simcore.anachrony.play import engine
from simcore.jit import cache
from tests import ROOT
from tests.random_rules import random_changes

RULE_FILES = 120


def python(code, folder=ROOT, **variables):
    """What this code prints in a process of its own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment = inherited | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"} | variables
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


TABLES = """
import anasim
from simcore.jit import jit_enabled
print(jit_enabled())
for options in [
    dict(games=6, strategy="random"),
    dict(games=2, strategy="standard"),
    dict(games=2, strategy="standard", players=2, boards="b", rules="examples/new-components.toml"),
]:
    run = anasim.run(seed=7, jobs=1, **options)
    print(run.games.to_csv(), run.players.to_csv(), run.builds.to_csv())
"""


def test_the_tables_are_the_same_with_the_jit_off():
    compiled, plain = python(TABLES).splitlines(), python(TABLES, NUMBA_DISABLE_JIT="1").splitlines()
    assert (compiled[0], plain[0]) == ("True", "False")
    assert len(compiled) > 50 and compiled[1:] == plain[1:]


PROBE = """
from simcore.anachrony.moves import offer
from simcore.anachrony.state import Moves
from simcore.jit import entry

@entry
def probe(moves: Moves) -> int:
    offer(moves, 0, 1, 0)
    return moves.moves[0]
"""
PROBING = """
from simcore.anachrony.state import Moves
from simcore.jit import KernelFault, on_compile
from simcore.probe import probe
on_compile(lambda: print("compiled", end=" "))
try:
    print(probe(Moves(count=COUNT)))
except KernelFault:
    print("fault")
"""


@pytest.fixture
def probe(tmp_path):
    """Calls a tiny entry in a copy of the kernel, with a cache of its own."""
    shutil.copytree(ROOT / "simcore", tmp_path / "simcore", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "simcore" / "probe.py").write_text(PROBE)

    def call(count="0", **variables):
        code = PROBING.replace("COUNT", count)
        return python(code, tmp_path, ANASIM_CACHE_DIR=str(tmp_path / "cache"), **variables)

    return call


def test_the_cache_never_hides_an_edit_in_another_file(probe, tmp_path):
    assert [probe(), probe()] == ["compiled 64", "64"]
    path = tmp_path / "simcore" / "anachrony" / "moves.py"
    before = path.stat()
    path.write_text(path.read_text("utf-8").replace("subject << 6", "subject << 7"), "utf-8")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert probe() == "compiled 128"


def test_every_file_of_rules_is_in_the_engines_cache_key(monkeypatch):
    read, hashed = cache._read, set()
    monkeypatch.setattr(cache, "_read", lambda module: hashed.add(module) or read(module))
    cache.source_hash(engine.__name__)
    files = (ROOT / "simcore" / "anachrony" / "play").glob("[!_]*.py")
    assert {f"{engine.__package__}.{path.stem}" for path in files} | {"simcore.anachrony.names"} <= hashed


def test_bounds_checks_stop_an_index_past_the_end(probe):
    assert probe("len(Moves().moves)", NUMBA_BOUNDSCHECK="1") == "compiled fault"


RANDOM_RULES = f"""
from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
from tests.random_rules import random_changes
played = 0
for seed in range({RULE_FILES}):
    players, boards, wild = 2 + seed % 3, "ab"[seed // 3 % 2], seed % 4 > 0
    strategies = ["standard", "random", "standard", "standard"][:players]
    match = make_match(seed=seed, strategy=strategies, boards=boards, set=random_changes(seed, wild))
    played += len(BatchPlayer(match).play(0, 25).games)
print(played)
"""


def test_random_accepted_rules_play_to_the_end_with_bounds_checks_on():
    assert python(RANDOM_RULES, NUMBA_BOUNDSCHECK="1") == str(25 * RULE_FILES)


def test_no_change_of_values_compiles_or_loads_anything(monkeypatch):
    anasim.run(1, seed=1)

    def refuse(name, *_):
        pytest.fail(f"{name} was compiled or loaded again")

    monkeypatch.setattr(cache, "load", refuse)
    assert len(anasim.run(5, seed=1, players=3, boards="b", set=random_changes(1, wild=True)).games) == 5

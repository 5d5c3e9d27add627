"""numba's settings mean here what they mean to numba, and no code is loaded that other settings made."""

import pytest

from simcore.jit.settings import has_feature
from tests import ROOT
from tests.simcore.jit.test_compiling import python

DOUBLE = """
import sys
from simcore.jit import entry, on_compile

@entry
def double(number: int) -> int:
    return 2 * number
"""
COMPILE = DOUBLE + "print(double(21))"
LOOK_UP = (
    DOUBLE + 'on_compile(lambda: print("missing") or sys.exit()); print(double(21), "numba" in sys.modules)'
)
FOUND = "42 False"  # and without loading numba


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """One that holds `double`, as the default settings compile it."""
    folder = str(tmp_path_factory.mktemp("cache"))
    python(COMPILE, ANASIM_CACHE_DIR=folder)
    return folder


@pytest.fixture
def run(cache, tmp_path):
    return lambda code, **more: python(code, tmp_path, PYTHONPATH=str(ROOT), ANASIM_CACHE_DIR=cache, **more)


@pytest.mark.parametrize(
    ("name", "value", "outcome"),
    [
        ("NUMBA_DEBUGINFO", "1", "missing"),
        ("NUMBA_OPT", "0", "missing"),
        ("NUMBA_CPU_FEATURES", "", "missing"),
        ("PYTHONOPTIMIZE", "1", "missing"),
        ("NUMBA_DEBUGINFO", "0", FOUND),
        ("NUMBA_NUM_THREADS", "77", FOUND),
        ("NUMBA_CACHE_DIR", "elsewhere", FOUND),
    ],
)
def test_only_a_variable_that_shapes_code_needs_other_code(run, name, value, outcome):
    assert run(LOOK_UP, **{name: value}) == outcome


def test_numbas_file_of_settings_counts_too(run, tmp_path):
    pytest.importorskip("yaml", reason="without it numba ignores the file")
    (tmp_path / ".numba_config.yaml").write_bytes(b"debuginfo: 1")
    assert run(LOOK_UP) == "missing"


def test_another_numba_or_llvmlite_needs_other_code(run, tmp_path):
    assert run("import llvmlite; llvmlite.__version__ += '.1'" + LOOK_UP) == "missing"
    (tmp_path / "numba-9.dist-info").mkdir()
    (tmp_path / "numba-9.dist-info" / "METADATA").write_bytes(b"Name: numba\nVersion: 9")
    assert run(LOOK_UP) == "missing"


def test_code_is_not_stored_if_the_settings_changed_on_the_way(tmp_path):
    change = "import os; on_compile(lambda: os.environ.update(NUMBA_DEBUGINFO='1')); print(double(21))"
    assert python(DOUBLE + change, ANASIM_CACHE_DIR=str(tmp_path)) == "42"
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "variables",
    [
        {"NUMBA_DISABLE_JIT": "false"},
        {"NUMBA_DISABLE_JIT": "2", "NUMBA_CPU_NAME": "generic"},
        {"NUMBA_CPU_FEATURES": ""},
    ],
    ids=str,
)
def test_the_switch_and_the_processor_are_those_of_numba(variables):
    code = """
from simcore.jit.settings import jit_enabled, processor
print((jit_enabled(), *processor()))
from numba.core import config, registry
print((not config.DISABLE_JIT, *registry.cpu_target.target_context.codegen().magic_tuple()[1:]))
"""
    ours, numbas = python(code, **variables).replace(",-avx'", "'").splitlines()
    assert ours == numbas


@pytest.mark.skipif(not has_feature("avx2"), reason="needs an x86 with AVX2")
@pytest.mark.parametrize(("enabled", "outcome"), [("1", "True True"), ("0", "False False")])
def test_avx_can_be_turned_off(enabled, outcome):
    code = """
import llvmlite.binding as llvm
from simcore.jit import cache, settings
add = "define double @add(double %a) { %b = fadd double %a, %a ret double %b }"
assembly = cache.target_machine().emit_assembly(llvm.parse_assembly(add))
print(settings.has_feature("avx2"), "vaddsd" in assembly)
"""
    assert python(code, NUMBA_ENABLE_AVX=enabled) == outcome

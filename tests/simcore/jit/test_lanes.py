"""Lanes give the values that they promise, and the very same bits compiled as plain, on any processor."""

import ctypes

import numpy as np
import pytest

from simcore.jit import entry
from simcore.jit import lanes as v
from simcore.jit.primitives import all_if, bit, bit_if, each, either, lowest_bit, members, size, span, spread
from simcore.jit.record import LINE, Byte, Real, Record, Row, Short, row
from simcore.jit.settings import has_feature
from tests.simcore.jit.test_compiling import python

FOUR = v.constant(range(4))


class Sums(Record):
    bits: int
    places: Row[int] = row(16)
    counts: Row[Byte] = row(32)
    prices: Row[Real] = row(16)
    halves: Row[Short] = row(64)
    products: Row[int] = row(64)
    bytes: Row[Short] = row(64)
    folds: Row[int] = row(16)
    few: Row[Real] = row(4)
    reals: Row[Real] = row(128)
    wholes: Row[int] = row(96)


@entry
def work(sums: Sums) -> int:
    places, prices, counts = v.lanes(sums.places), v.lanes(sums.prices), v.lanes(sums.counts)
    v.put(sums.reals, v.pick(prices, places))
    v.put_block(sums.reals, 16, v.pick(v.lanes(sums.few), places) / (prices * prices + 0.1))
    v.put_block(sums.reals, 32, v.where(sums.bits, v.lesser(prices, 0.3), v.greater(places, prices) - 7))
    v.put_block(sums.reals, 48, v.joined(v.pick(prices, FOUR + 14), v.pick(prices, v.pick(places, FOUR))))
    v.put_block(sums.reals, 56, v.lanes_of(v.summed(prices), v.highest(prices), v.least(prices), 0.1))
    v.put(sums.wholes, v.pick(counts, places))
    v.put_block(sums.wholes, 16, v.sizes(places) + v.whole(prices * 9.0) + (sums.bits >> v.PLACES & 5))
    v.put_block(sums.wholes, 32, v.pick(places, counts))
    for part in each(2):
        sums.wholes[64 + part] = v.block(sums.counts, 16 * part) > prices
    v.put_members(sums.wholes, 66, places, sums.bits)
    v.put_members(sums.reals, 66, prices, sums.bits)
    v.put_members(sums.wholes, 56, v.pick(places, FOUR), sums.bits & 15)
    v.put_block(sums.wholes, 56 + size(sums.bits & 15), FOUR)
    v.put_block(sums.reals, 60, v.pick(v.lanes(sums.few), v.pick(places, FOUR)))
    v.put_block(sums.wholes, 48, v.lanes_of(spread(sums.bits) >> 32, spread(sums.bits) & span(0, 31)))
    halves = v.shorts(sums.halves)
    v.put(sums.products, v.pair_products(v.paired(halves), v.paired(v.greater(halves + halves, 0))))
    v.put_block(sums.products, 32, v.pair_products(v.paired(halves), 3 << 16 | 2))
    v.put(sums.bytes, v.pair_products(v.short_block(sums.halves, 32), 127 << 8 | 5))
    v.put(sums.folds, v.sums_of(places, places * places, places - 7, v.pick(places, places)))
    v.put_block(sums.folds, 4, v.sums_of(FOUR, FOUR + 1, FOUR * 3, v.pick(places, FOUR)))
    sums.folds[8], sums.folds[9] = v.united(places), either(sums.bits & 1 == 1, 3, sums.bits)
    return v.summed(counts)


def filled(seed):
    dice, sums = np.random.default_rng(seed), Sums()
    sums.bits = int(dice.integers(1 << 16))
    sums.places[:], sums.counts[:] = dice.integers(40, size=16), dice.integers(-99, 99, size=32)
    sums.prices[:], sums.few[:] = dice.normal(size=16) * 30, dice.normal(size=4)
    sums.halves[:] = dice.integers(-(2**15), 2**15, size=64)
    return sums


def outcome(function, seed):
    sums = filled(seed)
    answer, end = function(sums), 66 + sums.bits.bit_count()
    return answer, sums.reals[:end], sums.wholes[:end], sums.products[:], sums.bytes[:], sums.folds[:]


def disagreements():
    return [seed for seed in range(50) if outcome(work, seed) != outcome(work.function, seed)]


def test_lanes_hold_what_their_names_say():
    sums = filled(1)
    assert work(sums) == sum(sums.counts)
    assert sums.reals[:16] == [sums.prices[place % 16] for place in sums.places]
    assert sums.wholes[:16] == [sums.counts[place % 32] for place in sums.places]
    assert sums.reals[48:52] == [sums.prices[place] for place in (14, 15, 0, 1)]
    assert sums.reals[56:59] == pytest.approx(
        [sum(sums.prices), max(sums.prices), min(sums.prices)], abs=1e-3
    )
    assert sums.wholes[65] == sum((sums.counts[16 + lane] > sums.prices[lane]) << lane for lane in range(16))
    members = [sums.places[lane] for lane in range(16) if sums.bits >> lane & 1]
    assert sums.wholes[66 : 66 + len(members)] == members
    assert sums.wholes[48] << 32 | sums.wholes[49] == sum((sums.bits >> k & 1) << 4 * k for k in range(16))
    pairs = zip(sums.halves[::2], sums.halves[1::2], strict=True)
    assert sums.products[32:] == [2 * first + 3 * second for first, second in pairs]
    lows, highs = np.frombuffer(sums.halves, np.int8)[64:].astype(int).reshape(-1, 2).T
    assert sums.bytes[:32] == list(5 * lows + 127 * highs)
    places = np.array(sums.places)
    totals = [places.sum(), places @ places, places.sum() - 7 * 16, places[places % 16].sum(), 6, 10, 18]
    assert sums.folds[:9] == [*totals, places[:4].sum(), np.bitwise_or.reduce(places)]
    assert sums.folds[9] == (3 if sums.bits % 2 else sums.bits)


def test_compiled_lanes_equal_plain_ones():
    assert disagreements() == []


@pytest.mark.skipif(not has_feature("sse2"), reason="these are x86 processors")
@pytest.mark.parametrize(("processor", "features"), [("x86-64", ""), ("haswell", "+avx2")])
def test_older_processors_agree(processor, features):
    if features and not has_feature("avx2"):
        pytest.skip("this processor is older still")
    code = "from tests.simcore.jit.test_lanes import *; print(has_feature('avx512f'), disagreements())"
    assert python(code, NUMBA_CPU_NAME=processor, NUMBA_CPU_FEATURES=features) == "False []"


def test_long_rows_start_on_cache_lines():
    sums = Sums.aligned()
    assert [ctypes.addressof(row) % LINE for row in (sums.places, sums.prices, sums.reals)] == [0, 0, 0]


@entry
def make_sets(sums: Sums, start: int, stop: int) -> int:
    places, bits = v.lanes(sums.places), span(start, stop)
    sums.wholes[0], sums.wholes[1] = v.among(places, bits), v.having(places, start)
    sums.wholes[2], sums.wholes[3] = lowest_bit(bits), bit(start) | bit_if(start < stop, stop)
    return bits & all_if(start != 1)


@pytest.mark.parametrize("make", [make_sets, make_sets.function], ids=["compiled", "plain"])
@pytest.mark.parametrize(("start", "stop"), [(0, 0), (0, 3), (1, 4), (2, 9), (3, 2)])
def test_bit_sets_hold_what_python_sets_do(make, start, stop):
    sums, numbers = Sums(), range(start, stop)
    sums.places[:] = range(15, -1, -1)
    assert list(members(make(sums, start, stop))) == ([] if start == 1 else list(numbers))
    assert [set(members(bits)) for bits in sums.wholes[:4]] == [
        {15 - number for number in numbers},
        {15 - number for number in range(16) if number & 2**start},
        set(numbers[:1]),
        {start, stop} if numbers else {start},
    ]

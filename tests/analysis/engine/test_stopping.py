"""The rule that stops a run when its intervals are narrow enough."""

import subprocess
import sys
from contextlib import closing

import pytest

from analysis.engine.executor import play
from analysis.engine.options import make_match
from analysis.engine.stopping import WinRateWatch, read_precision
from analysis.estimates.wins import win_rates
from simcore.errors import BadInput
from tests.helpers import run_match


@pytest.mark.parametrize("text", ["0.2%", " 0.2 % ", "0,2%", ".2%", "±0.2%", "0.002", 0.002, "2e-3"])
def test_ways_to_write_it(text):
    assert read_precision(text) == 0.002


@pytest.mark.parametrize("text", ["", "0", "0%", "-1%", "nan", "inf", "tight", "50%", "1e-9", True])
def test_refused(text):
    with pytest.raises(BadInput, match=r"--precision must be from 0\.001% to 20%"):
        read_precision(text)


def test_a_bare_percentage_is_not_taken_for_a_share():
    with pytest.raises(BadInput, match=r"did you mean 0\.2%"):
        read_precision("0.2")


def test_it_stops_at_the_first_narrow_check_however_the_games_arrive():
    match = make_match(seed=1, strategy="random", players=3)
    run = run_match(match, 5000, jobs=1, chunk_games=777)
    widest = {
        games: win_rates(run.players[run.players.game < games]).eval("high - low").max() / 2
        for games in (3000, 4000)
    }
    assert widest[4000] < 0.0185 < widest[3000]
    for stored in (0, 1, 3, 7):
        watch = WinRateWatch(0.0185, ["random"] * 3)
        watch.read(list(run.arrow_chunks("players"))[:stored])
        first = min(777 * stored, 4000)
        with closing(play(match, first, 10**6, 1 + stored % 2)) as pieces:
            played = sum(len(piece[0]) for piece in watch.follow(pieces))
        assert watch.stop == first + played == 4000


def test_it_loads_neither_pandas_nor_scipy():
    code = "import sys, analysis.engine.stopping; sys.exit(bool({'pandas', 'scipy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

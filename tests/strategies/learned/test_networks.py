"""Network files, and the copies that runs keep."""

import io
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

import anasim
from strategies.learned.network import LARGEST_FILE, SIZES, Network, row_names
from strategies.recipes.networks import SHIPPED
from tests.simcore.jit.test_compiling import python

EXPERT = SHIPPED / "expert.npz"


def edited(**changes):
    file = io.BytesIO()
    np.savez(file, **{**np.load(EXPERT), **changes})
    return file.getvalue()


@pytest.mark.parametrize("name", ["expert", "expert-2", "expert-large"])
def test_a_shipped_network_is_small_and_survives_a_round_trip(name):
    network = Network((SHIPPED / f"{name}.npz").read_bytes())
    weights = network.weights()
    again = Network.of(weights).weights()
    assert len(network.data) <= LARGEST_FILE
    assert all(np.array_equal(weights[part], again[part]) and weights[part].any() for part in weights)


def test_a_network_from_before_an_input_was_added_ignores_it():
    stored = np.load(EXPERT)
    older = Network(
        edited(inputs=stored["inputs"][:0:-1], inputs_rows=stored["inputs_rows"][:0:-1])
    ).weights()
    whole, lost = (
        Network(EXPERT.read_bytes()).weights(),
        row_names(SIZES["small"])["inputs"].index(stored["inputs_rows"][0].decode()),
    )
    assert whole["inputs"][lost].any()
    whole["inputs"][lost] = 0
    assert np.array_equal(older["inputs"], whole["inputs"])


def flipped():
    data = bytearray(EXPERT.read_bytes())
    data[len(data) // 2] ^= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"version 1\noid sha256:0\n", "damaged"),
        (lambda: EXPERT.read_bytes()[:-40], "damaged"),
        (flipped, "damaged"),
        (lambda: edited(links=np.zeros((3, 3), np.int16)), "damaged"),
        (lambda: edited(links=np.array([print], object)), "damaged"),
        (lambda: edited(format=2), "format 2"),
        (lambda: edited(verdict_rows=np.array([b"omen"] * 32)), "'omen'"),
        (lambda: bytes(LARGEST_FILE + 1), "3 MB"),
    ],
)
def test_a_bad_network_is_refused_in_one_line(command, write, content, cause):
    Path("net.npz").write_bytes(content())
    write("mine.toml", 'network = "net.npz"')
    status, _, error = command("run --games 10 --strategy mine.toml --out out")
    assert (status, error.count("\n")) == (2, 1)
    assert "net.npz" in error and cause in error.replace('"', "'")
    assert not Path("out").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('network = "nowhere.npz"', "no such file"),
        ('network = "expret"', "expert"),
        ('base = "expert"\nweights.water = 2', "weights would do nothing"),
        ('base = "chronobot"\nnetwork = "expert"', "network cannot be added"),
    ],
)
def test_a_bad_strategy_file_is_refused(command, write, text, cause):
    status, _, error = command(f"strategies {write('mine.toml', text)}")
    assert status == 2 and cause in error


@pytest.mark.parametrize("name", ["master", "mine.toml"])
def test_a_printed_learned_strategy_reads_back_from_another_folder(command, write, name):
    shutil.copy(EXPERT, "net.npz")
    write("mine.toml", 'network = "net.npz"\nalways.warp = true')
    Path("other").mkdir()
    write("other/again.toml", command(f"strategies {name}")[1])
    first, second = (
        anasim.run(1, seed=1, players=2, strategy=[one, "random"]) for one in (name, "other/again.toml")
    )
    assert first.players.score.tolist() == second.players.score.tolist()


def test_a_run_outlives_the_network_that_it_was_played_by(command, write):
    Path("net.npz").write_bytes(edited(verdict=np.ones((32, 1), np.int16)))
    write("mine.toml", 'network = "net.npz"')
    whole = anasim.run(40, seed=1, strategy="mine.toml")
    anasim.run(20, seed=1, strategy="mine.toml", out="out")
    Path("net.npz").unlink()
    python(f"import anasim; anasim.run(40, out={str(Path('out').resolve())!r}, resume=True)")
    assert_frame_equal(anasim.open_run("out").players, whole.players)
    assert whole.match().entrants[0].files

    digest = json.loads(Path("out/run.json").read_text("utf-8"))["strategies"][0]["spec"]["network"]
    for content, cause in ((flipped(), "damaged"), (EXPERT.read_bytes(), "not the network")):
        Path(f"out/networks/{digest}.npz").write_bytes(content)
        status, _, error = command("run --resume --games 41 --no-report --out out")
        assert (status, error.count("\n")) == (2, 1) and cause in error
    assert len(anasim.open_run("out").games) == 40
    assert command("replay out --game 0")[0] == 0

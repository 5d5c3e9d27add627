"""A stored run names the version that can extend it, so the version rises when games or formats change."""

import hashlib

from analysis.engine import checkpoints
from analysis.engine.provenance import version
from benchmarks.speed import bench_signature
from simcore.runtime import store
from strategies.recipes import networks

# Add a line for each new version, and never change that of a released one.
VERSIONS = {
    "0.2.0": {"run": 2, "checkpoint": 1, "games": "63aec4a827a8", "networks": "c5f673ddb7ca"},
    "0.3.0": {"run": 2, "checkpoint": 1, "games": "63aec4a827a8", "networks": "fc17d3aa5972"},
    "0.4.0": {"run": 2, "checkpoint": 1, "games": "63aec4a827a8", "networks": "8a9d596d9dba"},
    "0.5.0": {"run": 2, "checkpoint": 1, "games": "63aec4a827a8", "networks": "8a9d596d9dba"},
    "0.6.0": {"run": 2, "checkpoint": 1, "games": "63aec4a827a8", "networks": "8a9d596d9dba"},
}


def test_this_version_has_the_formats_and_the_games_of_its_line():
    shipped = b"".join(path.read_bytes() for path in sorted(networks.SHIPPED.glob("*.npz")))
    assert VERSIONS[version()] == {
        "run": store.FORMAT,
        "checkpoint": checkpoints.FORMAT,
        "games": bench_signature(),
        "networks": hashlib.sha256(shipped).hexdigest()[:12],
    }

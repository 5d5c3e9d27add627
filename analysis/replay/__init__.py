"""One game, told in the game's own words. `stored.replay` tells one of a run."""

from analysis.replay.narrator import tell
from analysis.replay.story import Event, Replay

__all__ = ["Event", "Replay", "tell"]

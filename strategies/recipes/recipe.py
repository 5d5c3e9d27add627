"""A recipe: a strategy told in full as plain data, which is how a run stores it."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from simcore.errors import BadInput

FORMAT = 1

# A weight is one number, or three: early in the game, late, and in the last Era.
Weight = float | list[float]


@dataclass(frozen=True)
class Recipe:
    name: str
    description: str = ""
    player: str = "weights"  # or "learned", "random" or "chronobot"
    weights: dict[str, Weight] = field(default_factory=dict)  # any left out are zero
    factors: dict[str, dict[str, float]] = field(default_factory=dict)  # by circumstance: "leader.wolfe"
    forbid: dict[str, Any] = field(default_factory=dict)
    fixed: list[str] = field(default_factory=list)  # the weights that make a style, which tuning leaves alone
    playouts: int = 0  # for each decision that is searched; 0 for no search
    always: dict[str, bool] = field(default_factory=dict)
    source: str = ""  # a user's Python file, which has the last word and the weights to fall back on
    file: str = ""  # its name
    network: str = ""  # a learned player's, by its digest; `networks.py` has the network itself
    path: str = field(default="", compare=False)  # where it was read, for messages and debuggers; not stored

    def spec(self) -> dict[str, Any]:
        """Only a learned player's has `network`, so that those of the others are as they always were."""
        left_out = ("path",) if self.network else ("path", "network")
        return {"format": FORMAT} | {key: value for key, value in asdict(self).items() if key not in left_out}

    @classmethod
    def from_spec(cls, spec: Any) -> "Recipe":
        if not isinstance(spec, dict) or spec.get("format") != FORMAT:
            raise BadInput(f"the stored strategy is not of format {FORMAT}, the one that this anasim reads")
        given, kinds = (
            {key: value for key, value in spec.items() if key != "format"},
            cls("", network="?").spec(),
        )
        if "name" not in given or any(
            type(value) is not type(kinds.get(key)) for key, value in given.items()
        ):
            raise BadInput("the stored strategy is damaged")
        return cls(**given)


def is_learned(spec: Mapping[str, Any]) -> bool:
    return spec.get("player") == "learned"


def is_slow(spec: Mapping[str, Any]) -> bool:
    """Whether the strategy looks ahead, which takes thousands of times as long."""
    return bool(spec.get("playouts"))

"""The rule keys of Warp's Edge."""

from pathlib import Path

from simcore.config.changes import Fault
from simcore.config.schema import Field, Flag, ListOf, Section, Table, Whole
from simcore.config.values import Book
from simcore.studies.warps_edge.bag import MAX_WARPS, TOKENS, WAYFINDER

_COUNT = Whole(0, 50)


def _by_token(tokens: tuple[str, ...]) -> dict[str, Field]:
    return {token: Field(_COUNT, token.replace("_", " of value ")) for token in tokens}


_GAME = {
    "warps": Field(Whole(1, MAX_WARPS), "MADE UP: warps in a game"),
    "draw": Field(Whole(2, 20), "tokens drawn in Step 4"),
    "fewest_gained": Field(_COUNT, "MADE UP: the fewest tokens bought and won in a warp"),
    "most_gained": Field(_COUNT, "MADE UP: the most"),
}
_WORTH = _by_token(TOKENS[:WAYFINDER]) | {
    "lost_stun": Field(_COUNT, "the cost of the B side of anomaly 3"),
    "time_token": Field(_COUNT, "the cost of drawing a time token"),
}
_ANOMALIES = {
    "mix": Field(ListOf(Whole(0, 12), 4), "ASSUMED: tokens of anomalies 1 to 4"),
    "draws": Field(Whole(0, 20), "tokens that the A side of anomaly 4 draws"),
    "most_taken": Field(Whole(1, 8), "the study tries from one up to this many in a warp"),
}
_SHIP = {
    "relic_mx": Field(Flag(), "one more token unless three alike are drawn"),
    "wayfinder_reveals": Field(Whole(0, 20), "tokens that a Wayfinder looks at"),
}
_HOURGLASS = {
    "in_play": Field(Flag(), "the mothership is the Hourglass"),
    "time_tokens": Field(_COUNT, "its supply"),
    "stun_percent": Field(
        Whole(0, 100), "MADE UP: how often a turn stuns a section, which adds a time token"
    ),
}
_READINGS = {
    "short_hand": Field(Flag(), "a hand that cannot be filled is still played before the warp ends"),
    "keep_gained": Field(Flag(), "a token from an A side joins the bag, and is not used only once"),
    "b_outside_step4": Field(Flag(), "an anomaly drawn by an effect resolves its B side, and is not blank"),
    "redraw_time_token": Field(Flag(), "another token is drawn in place of a time token"),
}
SCHEMA = Section(
    "",
    {
        "game": Section("", _GAME),
        "bag": Section("MADE UP: the tokens at the start.", _by_token(TOKENS)),
        "gains": Section(
            "MADE UP: the relative odds of each token that is bought or won.", _by_token(TOKENS)
        ),
        "worth": Section("MADE UP: what a token is worth when it is played.", _WORTH),
        "anomalies": Section("", _ANOMALIES),
        "ship": Section("", _SHIP),
        "hourglass": Section("", _HOURGLASS),
        "readings": Section("What the text leaves open.", _READINGS),
    },
)

# The study also plays with each of these switched, one at a time: what to call it if on, and if off.
SWITCHES = {
    "ship.relic_mx": ("With Relic MX", "Without Relic MX"),
    "bag.wayfinder": ("With a Wayfinder", "Without Wayfinders"),
    "hourglass.in_play": ("With time tokens", "Without time tokens"),
    "readings.short_hand": ("Short hands are played", "Short hands are lost"),
    "readings.keep_gained": ("A's tokens are kept", "A's tokens are used once"),
    "readings.b_outside_step4": ("B on any draw", "B only in Step 4"),
}
AS_GIVEN = "As given"


def _check(values: Table) -> None:
    game = values["game"]
    if game["fewest_gained"] > game["most_gained"]:
        keys = "game.fewest_gained", "game.most_gained"
        raise Fault(f"{keys[0]} cannot be more than {keys[1]}", *keys)
    if game["most_gained"] and not any(values["gains"].values()):
        raise Fault("tokens are gained, so one of gains must be above 0", *(f"gains.{t}" for t in TOKENS))
    if sum(values["bag"].values()) - values["bag"]["wayfinder"] < game["draw"]:
        bearing = "game.draw", *(f"bag.{token}" for token in TOKENS)
        raise Fault(f"the bag needs a hand of {game['draw']} tokens, Wayfinders apart", *bearing)
    if not any(values["anomalies"]["mix"]):
        raise Fault("anomalies.mix holds no anomaly", "anomalies.mix")


BOOK = Book("Warp's Edge", SCHEMA, Path(__file__).with_name("values.toml"), _check)


def setups(values: Table) -> dict[str, Table]:
    """The values as given, and then with each switch thrown."""
    found = {AS_GIVEN: values}
    for key, (on, off) in SWITCHES.items():
        pair = (0, 1) if key.startswith("bag.") else (False, True)
        found[off if BOOK.get(values, key) else on] = BOOK.flipped(values, key, pair)[1]
    return found

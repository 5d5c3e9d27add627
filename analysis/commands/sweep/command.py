"""`anasim sweep`: the game at each value of one or two keys."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

import pandas as pd

from analysis.commands.sweep import page
from analysis.commands.whatif.answer import Answer, about, read_games, value_text, with_changes, write_folder
from analysis.commands.whatif.measures import labelled, told_apart
from analysis.commands.whatif.numbers import keys_under, numbers_of
from analysis.commands.whatif.ranges import Values, read_values
from analysis.engine import options
from analysis.engine.collecting import Experiment, Played, collect
from analysis.engine.command import command
from analysis.engine.options import Number
from analysis.engine.workspace import Workspace
from analysis.estimates.groups import means, rates
from analysis.estimates.sums import Tables, Totals
from analysis.estimates.wins import win_rates
from analysis.pages.caveats import match_caveats
from simcore.anachrony.rulebook import Rulebook
from simcore.config.lookup import quote
from simcore.errors import BadInput

MAX_VALUES, MAX_POINTS = 100, 400
# Without --games, the points share about this many, within these bounds for each.
_BUDGET, _FEWEST, _MOST = 1_000_000, 5_000, 100_000


@command(arguments=["keys"])
def sweep(
    work: Workspace, keys: str | Iterable[str] | Mapping[str, Values] = (), games: Number | None = None
) -> Answer:
    """Play `games` at each value of one or two keys, all on the same seeds.

    `keys` is like `"anomaly.vp=-6..0"` or `{"anomaly.vp": range(-6, 1)}`. The table has a column for each
    key, then `measure`, `group`, `value`, `low` and `high`.
    """
    match = work.setup.match()
    axes = _read_axes(keys, match.rulebook)
    points = [dict(zip(axes, values, strict=True)) for values in itertools.product(*axes.values())]
    matches = [with_changes(match, point) for point in points]
    shared = min(max(_BUDGET // len(points) // 1000 * 1000, _FEWEST), _MOST)
    count = read_games(shared if games is None else games)
    spelt = [f"{key}={','.join(map(str, values))}" for key, values in axes.items()]
    work.begin(match, spelt, count, keys=spelt, games=count)
    experiments = [Experiment([each], count, partial(_measure, point)) for point, each in enumerate(matches)]
    table = _table(collect(work, experiments)[""], _leaders_of(axes, match.rulebook))
    table = table.join(pd.DataFrame(points), on="point")
    swept = page.Swept(table, list(axes), [match.rulebook.get(key) for key in axes])
    played, notes = (
        f"{count:,} games at each of {len(points)} points, seed {match.seed}",
        match_caveats(*matches),
    )
    tables, report = {"sweep": table[[*axes, "measure", "group", "value", "low", "high"]]}, None
    if work.folder:
        sections = [*page.sections(swept, notes), about(work.describe(match), played)]
        report = write_folder(work.folder, tables, f"Sweep of {' and '.join(axes)}", played, sections)
    return Answer("\n\n".join([f"{played}.", page.summary(swept), *notes]), tables, report)


def _read_axes(
    keys: str | Iterable[str] | Mapping[str, Values], rulebook: Rulebook
) -> dict[str, Sequence[int]]:
    if isinstance(keys, Mapping):
        asked = [(str(key), values) for key, values in keys.items()]
    else:
        asked = [_key_and_values(text) for text in options.text_list(keys, "sweep")]
    if not 1 <= len(asked) <= 2:
        raise BadInput(
            f"a sweep varies one or two keys, not {len(asked)}: give KEY=VALUES, as in anomaly.vp=-6..0"
        )
    axes: dict[str, Sequence[int]] = {}
    for text, values in asked:
        now = rulebook.get(text)
        key = text if text == "format" else rulebook.spell(text)
        if type(now) is not int or key == "format":
            raise BadInput(
                f"{key} is not a number of the game, so it cannot be swept: {_instead(rulebook, key)}"
            )
        if key in axes:
            raise BadInput(f"{key} is given twice")
        axes[key] = read_values(key, values, MAX_VALUES)
    if (points := math.prod(map(len, axes.values()))) > MAX_POINTS:
        raise BadInput(
            f"a sweep of {points:,} points is more than the {MAX_POINTS} that fit: take fewer values"
        )
    return axes


def _key_and_values(text: str) -> tuple[str, Values]:
    key, equals, values = text.partition("=")
    if not (equals and key.strip()):
        raise BadInput(f"a sweep takes KEY=VALUES, as in anomaly.vp=-6..0, not {quote(text)}")
    return key.strip(), values


def _instead(rulebook: Rulebook, key: str) -> str:
    now = rulebook.get(key)
    if isinstance(now, dict):
        inside = next((name for name, value in now.items() if type(value) is int), next(iter(now), "KEY"))
        return f"it is a table, with keys such as {key}.{inside}"
    if isinstance(now, list) and now and type(now[0]) is int:
        return f"it is a list, so sweep one entry, as in {key}.1"
    amounts = keys_under(key, numbers_of(rulebook))
    hint = f"sweep an amount, as in {amounts[0]}, or " if amounts else ""
    return f"it is {quote(value_text(now))}; {hint}try other values with anasim compare --variant"


def _leaders_of(keys: Iterable[str], rulebook: Rulebook) -> list[str]:
    tables = {".".join(key.split(".")[:2]) for key in keys}
    return [rulebook.item_names[one] for one in rulebook.leader_paths if rulebook.rule_key(one) in tables]


def _measure(point: int, totals: Totals, played: Played) -> None:
    players, by_path = played.players.assign(point=point), ["point", "path"]
    for kind in ("path", "leader", "condition", "seat"):
        totals.add((kind, "win_rate"), win_rates, players, ["point", kind])
    totals.add(("path", "evacuation_rate"), rates, players, "evacuation_era", by_path)
    for measure in ("score", "anomalies_suffered"):
        totals.add(("path", measure), means, players, measure, by_path)
    totals.add(("game", "eras"), means, played.games.assign(point=point), "eras", "point")


def _table(tables: Tables, leaders: Sequence[str]) -> pd.DataFrame:
    """By `point`: `measure`, `group`, `kind`, `value`, `low` and `high`.

    The win rates of the Paths and of these Leaders are `followed`. They have `fair`: that of all the Paths
    together at that point.
    """
    names = dict.fromkeys(("win_rate", "rate", "mean"), "value")
    wins = tables["path", "win_rate"]
    at_point = wins.assign(won=wins["win_rate"] * wins["games"]).groupby("point")
    fair = at_point["won"].sum() / at_point["games"].sum()
    parts = [
        labelled(kind, rows.rename(columns=names).assign(measure=of)) for (kind, of), rows in tables.items()
    ]
    table = pd.concat(parts, ignore_index=True)
    who = (table["kind"] == "path") | (table["kind"] == "leader") & table["group"].isin(leaders)
    table = table.assign(followed=who & (table["measure"] == "win_rate"), fair=table["point"].map(fair))
    return told_apart(table.astype({"fair": float})).sort_values("point", kind="stable", ignore_index=True)

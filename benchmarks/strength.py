"""How strong a learned player is, and how far its findings can be trusted. docs/players.md has the figures.

python -m benchmarks.strength rivals unseen cards twins second
"""

import argparse
import re
import tempfile
from collections.abc import Callable
from typing import Any

import pandas as pd

import anasim
from analysis.commands.learn.new_cards import with_new_cards
from analysis.commands.learn.variations import varied
from anasim.estimates import win_rates
from simcore.anachrony.rulebook import Rulebook, load_rules
from tests.random_cards import random_cards
from tests.random_rules import random_changes

SEED, RULE_SETS = 101, 20
OF_A_CARD = re.compile(
    r"leaders|buildings|superproj|endgame_cards|anomaly_tiles|modules|boards.*\.(on|passive)\."
)
TWINS = {
    "conditions.industrial_revolution": {
        "requires": "maximum morale",
        "vp": 3,
        "bonus_vp": 1,
        "bonus_per": "1 worker",
    },
    "leaders.wolfe": {
        "use": "clean_up",
        "cost": "2 water",
        "gain": "1 any",
        "passive.clean_up_finds": 1,
        "passive.core_exchange": 0,
    },
}


def _text(rate: Any) -> str:
    return f"{rate['win_rate']:.1%} ({rate['low']:.1%} to {rate['high']:.1%})"


def _alone(strategy: str, games: int, players: int = 4, **options: Any) -> pd.DataFrame:
    """The rows of one player among `standard` ones."""
    rows = anasim.run(games, seed=SEED, strategy=[strategy, *["standard"] * (players - 1)], **options).players
    return rows[rows.strategy != "standard"]


def _overall(rows: pd.DataFrame) -> Any:
    return win_rates(rows, "strategy").iloc[0]


def _show(rows: pd.DataFrame, by: str) -> None:
    for rate in win_rates(rows, by).to_dict("records"):
        print(f"  {rate[by]}: {_text(rate)}")


def _changes(rulebook: Rulebook) -> dict[str, Any]:
    return {key: value for key, _, value in rulebook.changes()}


def _under_each(strategy: str, games: int, sorts: dict[str, Callable[[int], dict[str, Any]]]) -> None:
    for name, changes in sorts.items():
        rates = [_overall(_alone(strategy, games, set=changes(seed))) for seed in range(RULE_SETS)]
        print(f"{name}:", " ".join(f"{rate['win_rate']:.0%}" for rate in rates))
        print("  the least:", _text(min(rates, key=lambda rate: rate["win_rate"])))


def rivals(strategy: str, games: int) -> None:
    """Against `standard`: by Leader, on side B, and at smaller tables."""
    print("four players:", _text(_overall(rows := _alone(strategy, games))))
    _show(rows, "leader")
    print("side B:", _text(_overall(_alone(strategy, games // 2, boards="b"))))
    for players in (3, 2):
        print(f"{players} players:", _text(_overall(_alone(strategy, games // 2, players))))


def unseen(strategy: str, games: int) -> None:
    """Against `standard` under rules that were never practised: like those that were, and from the tests."""
    sorts = {
        "like practice": lambda seed: _changes(varied(load_rules(), seed)),
        "from the tests": random_changes,
    }
    _under_each(strategy, games // 10, sorts)


def cards(strategy: str, games: int) -> None:
    """Against `standard` with Variable Anomalies, and under new cards that were never practised."""
    module = {"modules.variable_anomalies": True}
    print("Variable Anomalies:", _text(_overall(_alone(strategy, games // 2, set=module))))

    def like_practice(seed: int) -> dict[str, Any]:
        return _changes(with_new_cards(load_rules(sets=module if seed % 4 == 3 else {}), seed))

    def cards_alone(seed: int) -> dict[str, Any]:
        return {key: value for key, value in random_cards(seed).items() if OF_A_CARD.match(key)}

    sorts = {"like practice": like_practice, "the tests' cards": cards_alone}
    _under_each(strategy, games // 10, sorts | {"those, with the tests' other edits": random_cards})


def twins(strategy: str, games: int) -> None:
    """Dominance's two Leaders have one text, and so have its two conditions."""
    changes = {f"{card}.{key}": value for card, text in TWINS.items() for key, value in text.items()}
    rows = anasim.run(games, seed=SEED, strategy=strategy, set=changes).players
    for by in ("leader", "condition"):
        _show(rows[rows.path == "Dominance"], by)


def second(strategy: str, games: int) -> None:
    """Tables of four, beside tables of `expert-2` on the same deals."""
    runs = {name: anasim.run(games, seed=SEED, strategy=name).players for name in (strategy, "expert-2")}
    for by in ("path", "leader"):
        table = pd.DataFrame(
            {name: win_rates(rows, by).set_index(by).win_rate for name, rows in runs.items()}
        )
        print((100 * table.assign(gap=table[strategy] - table["expert-2"])).round(1))


def adapting(strategy: str, games: int) -> None:
    """How far three minutes of learning move the win rate of a changed Leader and a changed condition."""
    changes = {"leaders.cornella.cost": "1 water", "leaders.cornella.gain": "1 genius"}
    changes |= {"conditions.masters_of_time.requires": "4 time travel steps"}
    with tempfile.TemporaryDirectory() as folder:
        learned = anasim.learn(strategy, set=changes, minutes=3, seed=SEED, out=folder)
        print(learned.summary)
        for name, player in (("before", strategy), ("after", learned.file)):
            rows = anasim.run(games, seed=SEED, strategy=player, set=changes).players
            print(name)
            _show(rows[rows.leader.str.contains("Cornella")], "leader")
            _show(rows[rows.condition == "Masters of Time"], "condition")


PARTS: dict[str, Callable[[str, int], None]] = {
    part.__name__: part for part in (rivals, unseen, cards, twins, second, adapting)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--strategy", default="expert")
    parser.add_argument("--games", type=int, default=40_000, help="for each part's main figure")
    arguments = parser.parse_args()
    for name in arguments.parts:
        print(f"\n{PARTS[name].__doc__}", flush=True)
        PARTS[name](arguments.strategy, arguments.games)


if __name__ == "__main__":
    main()

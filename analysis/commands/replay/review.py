"""Where a player lost most against the advice, in a finished game.

The largest of many noisy losses is mostly noise. So the decisions are screened, the likeliest are advised
on, and the few that are shown are measured once more, on chance that had no part in picking them.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from analysis.commands.replay import advice
from analysis.commands.replay.prospects import Prospects
from analysis.estimates.pairs import paired
from simcore.anachrony.driving.match import Match
from simcore.anachrony.driving.stepping import LiveGame

ADVISED, SHOWN = 10, 5
COLUMNS = ["decision", "era", "move", "better", "win", "better_win", "loss", "low", "high"]
_SCREENING, _MEASURING = 1, 2  # streams of chance, beside that of the advice
_SCREENS = 5  # for the work of one piece of advice


class _Choice(NamedTuple):
    decision: int  # its place among all the game's choices
    live: LiveGame
    move: int


def review(
    match: Match,
    number: int,
    moves: Sequence[str],
    seat: int,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> pd.DataFrame:
    """The `COLUMNS` of a few of a seat's choices among `moves`, worst first. Seats count from 0.

    Only a choice that `expert` would not have made is looked at. `low` and `high` are those of the `loss`.
    """
    choices = list(_doubtful(match, number, moves, seat))
    done, total = 0, len(choices) + _SCREENS * (min(len(choices), ADVISED) + min(len(choices), SHOWN))

    def advance(work: int) -> None:
        nonlocal done
        done += work
        progress(done, total)

    screened = []
    for choice in choices:
        screened.append((_screened_loss(choice), choice))
        advance(1)
    advised = []
    for _, choice in sorted(screened, key=lambda pair: -pair[0])[:ADVISED]:
        wins = advice.advise(choice.live).set_index("move")["win"]
        if (loss := wins.iloc[0] - wins[choice.live.name(choice.move)]) > 0:
            advised.append((loss, choice, str(wins.index[0])))
        advance(_SCREENS)
    rows = []
    for _, choice, better in sorted(advised, key=lambda each: -each[0])[:SHOWN]:
        rows.append(_measured(choice, better))
        advance(_SCREENS)
    progress(total, total)
    return pd.DataFrame(rows, columns=COLUMNS).sort_values("loss", ascending=False, ignore_index=True)


def _doubtful(match: Match, number: int, moves: Sequence[str], seat: int) -> Iterator[_Choice]:
    live = LiveGame(match, number)
    live.advance()
    for decision, name in enumerate(moves):
        move = live.named(name)
        if live.table.task.seat == seat and Prospects(live).first_thought != move:
            yield _Choice(decision, live.copy(), move)
        live.advance(move)


def _screened_loss(choice: _Choice) -> float:
    prospects = Prospects(choice.live, _SCREENING)
    prospects.spend(advice.DECISIONS // _SCREENS, [prospects.first_thought, choice.move])
    return float(prospects.wins[prospects.first_thought].mean() - prospects.wins[choice.move].mean())


def _measured(choice: _Choice, better: str) -> tuple[object, ...]:
    live, prospects = choice.live, Prospects(choice.live, _MEASURING)
    both = [choice.move, live.named(better)]
    prospects.spend(advice.DECISIONS, both)
    played, advised = (pd.DataFrame({"win": prospects.wins[move]}).reset_index(names="game") for move in both)
    found = paired(played, advised, "win").iloc[0]
    figures = found[["baseline", "variant", "difference", "low", "high"]]
    return choice.decision, live.table.era, live.name(choice.move), better, *figures

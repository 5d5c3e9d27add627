"""A game to replay, in which the subject did much as it usually does."""

from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from analysis.commands.run.command import command_line, run_match
from analysis.commands.why.accounts import Accounts
from analysis.commands.why.subject import ENDGAME, Subject
from analysis.engine import watching
from analysis.engine.setup import command_text
from analysis.engine.stopping import Stop
from analysis.engine.workspace import Workspace
from analysis.runs.stored_run import MOVES
from simcore.anachrony.driving.ledger.reciter import Reciter
from simcore.anachrony.driving.match import Match
from simcore.runtime.folders import lock_folder

FOLDER = "games"
MOST_GAMES = 400


class Typical(NamedTuple):
    game: int
    seat: int
    score: int
    rank: int
    among: int  # the subject's players from whom it was picked
    commands: list[str]  # that play the game anew and tell it
    stored: Path | None  # the run that holds it


def typical_game(
    work: Workspace, subject: Subject, match: Match, accounts: Accounts, games: int
) -> Typical | None:
    """Of the first games of a plain run, the one whose score and sources of VP are nearest to their means."""
    watching.stage("Picking a typical game")
    folder = work.folder and work.folder / FOLDER
    if folder:
        folder.mkdir(exist_ok=True)
    with lock_folder(folder) if folder else nullcontext():
        run = run_match(work, match, Stop(min(games, MOST_GAMES)), folder, work.setup)
    moves = pa.concat_tables(run.arrow_chunks(MOVES))
    players = run.players[["game", "seat", "path", "leader", "condition", "score", "rank"]]
    holders = accounts.holders(Reciter(match, counts_more=True), moves, run.games, players)
    own = holders[accounts.belongs_to(subject, holders)]
    profile = own.filter(regex=r"^(vp \d+|score)$")
    if subject.kind == ENDGAME:  # one of those who scored it
        profile = profile[profile.drop(columns="score").any(axis=1)]
    if profile.empty:
        return None
    distances = ((profile - profile.mean()) ** 2).sum(axis=1)
    nearest = own.loc[distances.index].iloc[int(distances.argmin())]
    game, seat, score, rank = (int(nearest[column]) for column in ("game", "seat", "score", "rank"))
    out = f"reports/seed-{match.seed}-game-{game}"
    commands = [f"{command_line(match, game + 1, work.setup)} --out {out}", replay_command(out, game)]
    return Typical(game, seat, score, rank, len(profile), commands, folder)


def replay_command(folder: Path | str, game: int) -> str:
    return command_text(["replay", str(folder)], {"game": [str(game)]})

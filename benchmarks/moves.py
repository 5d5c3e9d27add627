"""What it costs a run to keep its moves: bytes a game, and CPU time against the same run without them."""

import statistics
import time
from dataclasses import replace

import click

from analysis.engine.options import make_match
from simcore.anachrony.driving.batch import BatchPlayer
from simcore.anachrony.driving.tables import to_tables
from simcore.runtime import store
from simcore.runtime.chunker import join_pieces

PIECES, PIECE_GAMES = 256, 64  # a full chunk, in pieces so short that a drifting machine slows both alike


def chunk(players: list[BatchPlayer], first: int) -> tuple[list[float], list[int]]:
    """For each player, the seconds to play and encode a chunk, and its bytes. They take turns at playing."""
    seconds, sizes = [0.0, 0.0], []
    pieces: list[list] = [[], []]
    for piece in range(PIECES):
        for place in (piece % 2, 1 - piece % 2):
            began = time.process_time()
            pieces[place].append(players[place].play(first + piece * PIECE_GAMES, PIECE_GAMES))
            seconds[place] += time.process_time() - began
    for place, player in enumerate(players):
        began = time.process_time()
        sizes.append(
            sum(map(len, store.encode(to_tables(player.match, join_pieces(pieces[place]))).values()))
        )
        seconds[place] += time.process_time() - began
    return seconds, sizes


@click.command(help=__doc__)
@click.option("--strategy", multiple=True, default=["standard", "expert"], show_default=True)
@click.option("--chunks", type=click.IntRange(2), default=6, show_default=True)
def main(strategy: tuple[str, ...], chunks: int) -> None:
    games = PIECES * PIECE_GAMES
    for name in strategy:
        match = make_match(strategy=name, seed=1)
        players = [BatchPlayer(replace(match, keeps_moves=keeps)) for keeps in (False, True)]
        timed, sizes = zip(*(chunk(players, number * games) for number in range(chunks)), strict=True)
        costs = [kept / plain - 1 for plain, kept in timed]
        print(
            f"{name}: {sizes[0][1] / games:.0f} bytes a game, and {sizes[0][0] / games:.0f} without moves; "
            f"{statistics.median(costs):+.1%} CPU time (chunks from {min(costs):+.1%} to {max(costs):+.1%})"
        )


if __name__ == "__main__":
    main()

"""How a strategy that looks ahead starts a playout without seeing any secret."""

from simcore.anachrony.state import Game, Table
from simcore.jit import kernel
from simcore.jit.primitives import assign, clear


@kernel
def imagine(game: Game, table: Table, key: int) -> None:
    """Make `game` a copy of the table, with decks and dice drawn from `key`, and rivals without handicaps."""
    assign(game.table, table)
    clear(game.secrets)
    game.secrets.key = key
    game.secrets.draft_hands[table.task.seat] = table.hand  # or else this seat would draft again
    for seat in range(table.player_count):
        if seat != table.task.seat:
            clear(game.table.players[seat].handicap)

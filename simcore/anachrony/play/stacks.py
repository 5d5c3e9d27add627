"""The eight stacks of buildings."""

from simcore.anachrony.names import DECK_SIZE, MAX_ERAS, NONE, ROW_COUNT
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.draws import draw, note
from simcore.anachrony.state import Game
from simcore.jit import kernel


@kernel
def uncover_primary(game: Game, rules: Rules, row: int) -> None:
    """Turn up a primary stack's next building. Given-up ones come only after all the others."""
    table = game.table
    card = draw(game, rules, row)
    first = row * DECK_SIZE
    if card == NONE and table.buried_counts[row]:
        card = note(game, row, NONE, table.buried[first] - first)
        table.buried_counts[row] -= 1
        for place in range(first, first + table.buried_counts[row]):
            table.buried[place] = table.buried[place + 1]
    table.offer[row] = NONE if card == NONE else first + card


@kernel
def shift_buildings(game: Game, rules: Rules) -> None:
    """Preparation moves the top of each primary stack onto its secondary stack."""
    table = game.table
    for row in range(ROW_COUNT):
        if table.offer[row] != NONE:
            table.secondary[row * MAX_ERAS + table.secondary_heights[row]] = table.offer[row]
            table.secondary_heights[row] += 1
            table.offer[ROW_COUNT + row] = table.offer[row]
            uncover_primary(game, rules, row)


@kernel
def take_building(game: Game, rules: Rules, item: int) -> None:
    table = game.table
    row = item // DECK_SIZE
    if table.offer[row] == item:
        uncover_primary(game, rules, row)
    else:
        table.secondary_heights[row] -= 1
        height = table.secondary_heights[row]
        table.offer[ROW_COUNT + row] = table.secondary[row * MAX_ERAS + height - 1] if height else NONE


@kernel
def bury_building(game: Game, rules: Rules, item: int) -> None:
    """Put a building at the bottom of its primary stack."""
    table = game.table
    row = item // DECK_SIZE
    table.buried[row * DECK_SIZE + table.buried_counts[row]] = item
    table.buried_counts[row] += 1
    if table.offer[row] == NONE:
        uncover_primary(game, rules, row)

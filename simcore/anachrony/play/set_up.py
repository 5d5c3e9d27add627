"""Setup, the Endgame draft, and each Era's Preparation."""

from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.packed_rules import Rules
from simcore.anachrony.play.anomaly_tiles import set_up_tiles, shift_tiles
from simcore.anachrony.play.chronobot import set_up_chronobot
from simcore.anachrony.play.draws import draw, next_key, note, top_card
from simcore.anachrony.play.gifts import give_extras, note_superproject
from simcore.anachrony.play.research import take_breakthrough
from simcore.anachrony.play.spots import set_up_board
from simcore.anachrony.play.stacks import shift_buildings, uncover_primary
from simcore.anachrony.state import DRAFT_CARD, START_BREAKTHROUGH, Game, Player, Table
from simcore.anachrony.tasks import announce_to_all, next_phase, then
from simcore.jit import kernel
from simcore.jit.lanes import greater, lanes, put
from simcore.jit.primitives import assign, bit, bit_if, members, size
from simcore.jit.record import BLOCK
from simcore.runtime.chance import below


@kernel
def set_up(game: Game, rules: Rules) -> None:
    """Lay the game out for players who have their Paths, Leaders and conditions."""
    table = game.table
    for deck in range(n.DECK_COUNT):
        table.undrawn[deck] = rules.decks[deck].cards
    for space in range(n.CAPITAL_SPACES):
        table.tiles[space] = n.NO_TILE
        table.unusable |= bit_if(space % n.HEXES >= rules.hexes[table.player_count], space)
    if rules.tight_council and table.player_count == 2:
        table.unusable |= bit(n.COUNCIL_RIGHT)
    for row in range(n.ROW_COUNT):
        table.offer[n.ROW_COUNT + row] = n.NONE
        uncover_primary(game, rules, row)
    for era in range(BLOCK):
        table.superprojects[era] = table.timeline[era] = n.NONE
    reveal_superproject(game, rules, 1)
    if rules.variable_anomalies:
        set_up_tiles(game, rules)
    for breakthrough in range(n.BREAKTHROUGH_KINDS):
        table.breakthroughs[breakthrough] = rules.breakthrough_copies
        table.breakthroughs_left |= bit_if(rules.breakthrough_copies > 0, breakthrough)
    if table.solo:
        set_up_chronobot(table, rules)
    for seat in range(int(table.solo), table.player_count):
        set_up_player(game, rules, table.players[seat])
    table.era = 1
    if table.solo:
        next_phase(table, tasks.PREPARATION)
    elif rules.endgame_draft:
        next_phase(table, tasks.DRAFT)
    else:
        deal_endgame_cards(game, rules)


@kernel
def set_up_player(game: Game, rules: Rules, player: Player) -> None:
    path = rules.paths[player.path]
    start, led = rules.starts[player.leader - n.FIRST_LEADER], int(not player.handicap.no_leader)
    put(player.assets, greater(lanes(path.goods) + lanes(start.goods) * led, 0))
    put(player.active, lanes(path.active) + lanes(start.active) * led)
    put(player.tired, lanes(path.tired) + lanes(start.tired) * led)
    player.assets[n.WATER] += rules.seat_water[player.seat]
    give_extras(player)
    player.morale = path.board.morale_start
    player.focus = 1
    set_up_board(rules, player)
    for _ in range(path.breakthroughs + start.breakthroughs * led):
        breakthrough = random_breakthrough(game.table, next_key(game, START_BREAKTHROUGH, player.seat))
        take_breakthrough(game.table, player, note(game, START_BREAKTHROUGH, player.seat, breakthrough))


@kernel
def random_breakthrough(table: Table, key: int) -> int:
    tiles = 0
    for breakthrough in range(n.BREAKTHROUGH_KINDS):
        tiles += table.breakthroughs[breakthrough]
    place, breakthrough = below(key, tiles), 0
    while place >= table.breakthroughs[breakthrough]:
        place -= table.breakthroughs[breakthrough]
        breakthrough += 1
    return breakthrough


@kernel
def show_endgame_card(table: Table, card: int) -> None:
    table.endgame_order[size(table.endgame)] = card
    table.endgame |= bit(card)
    table.undrawn[n.ENDGAME_DECK] &= ~bit(card)


@kernel
def deal_endgame_cards(game: Game, rules: Rules) -> None:
    for draws_left in range(rules.endgame_cards - size(game.table.endgame), 0, -1):
        show_endgame_card(game.table, draw(game, rules, n.ENDGAME_DECK, draws_left))
    next_phase(game.table, tasks.PREPARATION)


@kernel
def draft(game: Game, rules: Rules) -> None:
    """Deal a hand to whoever has had none. When all have chosen, show the cards kept."""
    table, secrets = game.table, game.secrets
    undealt = table.undrawn[n.ENDGAME_DECK]
    table.hand = 0
    for seat in range(table.player_count):
        undealt &= ~secrets.draft_hands[seat]
    for seat in range(table.player_count):
        if secrets.draft_hands[seat] == 0:
            for _ in range(rules.draft_hand[table.player_count]):
                card = top_card(game, rules, n.ENDGAME_DECK, DRAFT_CARD, undealt & ~table.hand)
                table.hand |= bit(note(game, DRAFT_CARD, seat, card))
            secrets.draft_hands[seat] = table.hand
            then(table, tasks.CHOOSE_CARD, table.players[seat], count=rules.draft_keep[table.player_count])
            next_phase(table, tasks.DRAFT)
            return
    for card in members(secrets.draft_kept):
        show_endgame_card(table, card)
    deal_endgame_cards(game, rules)


@kernel
def keep_card(game: Game, card: int) -> None:
    game.table.hand &= ~bit(card)
    game.secrets.draft_kept |= bit(card)


@kernel
def reveal_superproject(game: Game, rules: Rules, era: int) -> None:
    item = n.FIRST_SUPERPROJECT + draw(game, rules, n.SUPERPROJECT_DECK, rules.eras - era + 1)
    game.table.superprojects[era] = game.table.timeline[era] = item
    note_superproject(game.table, era)


@kernel
def preparation(game: Game, rules: Rules) -> None:
    table = game.table
    if table.era < rules.eras:
        reveal_superproject(game, rules, table.era + 1)
    shift_buildings(game, rules)
    if rules.variable_anomalies:
        shift_tiles(game, rules)
    table.recruit_card = draw(game, rules, n.RECRUIT_DECK)
    assign(table.recruit_pool, rules.recruit_cards[table.recruit_card].counts)
    card = rules.mine_cards[draw(game, rules, n.MINE_DECK)]
    assign(table.mine_pool, card.counts)
    if table.impact:
        table.mine_pool[card.top] -= 1
        table.mine_pool[rules.mine_impact_resource] += 1
    if table.era > 1:
        announce_to_all(table, n.ON_PARADOX_PHASE)
    next_phase(table, tasks.PARADOX_PHASE if table.era > 1 else tasks.POWER_UP_PHASE)

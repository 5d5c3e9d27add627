from simcore.anachrony import names as n
from simcore.anachrony.play.construct import bill_for
from simcore.anachrony.rules import Goods, Rules
from simcore.anachrony.state import Player
from simcore.jit import kernel
from simcore.jit.lanes import put


@kernel
def bill_into(rules: Rules, player: Player, cost: Goods, worker: int, tile: int, bill: Goods) -> None:
    put(bill, bill_for(rules, player, cost, worker, tile))


@kernel
def held_for(player: Player, tile: int) -> int:
    goods, workers = player.assets[tile & 7], player.active[tile - n.FIRST_WORKER_TILE & 3]
    return player.powered if tile == n.EXOSUIT_TILE else workers if tile >= n.FIRST_WORKER_TILE else goods

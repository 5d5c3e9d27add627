"""Write the stored replays again from their moves: python -m tests.playthroughs"""

import argparse

from analysis.commands.replay.narrator import tell
from analysis.engine.options import make_match
from tests.playthroughs import FOLDER, OPTIONS, retell

parser = argparse.ArgumentParser(prog="python -m tests.playthroughs", description=__doc__)
parser.add_argument("--play", metavar="STRATEGY", help="first replace the moves by this strategy's")
strategy = parser.parse_args().play

for name, options in OPTIONS.items():
    if strategy:
        moves = tell(make_match(strategy=strategy, **options), 0).moves()
        (FOLDER / f"{name}.moves").write_bytes("".join(f"{move}\n" for move in moves).encode())
    (FOLDER / f"{name}.txt").write_bytes(retell(name).text().encode())

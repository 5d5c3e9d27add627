"""From files to a checked log. A file's kind is told by what it holds."""

import re
from collections.abc import Sequence

from analysis.commands.playtests.apps import read_bgg, read_bgstats
from analysis.commands.playtests.checking import check_games
from analysis.commands.playtests.log import WHOLE_GAME, Log, RawGame
from analysis.commands.playtests.sheet import read_games
from simcore.anachrony.rulebook import Rulebook
from simcore.config.userfiles import FilePath, file_name, read_bytes, read_text
from simcore.config.workbooks import is_workbook
from simcore.errors import BadInput

MOST_BYTES = 30_000_000
MOST_GAMES = 10_000


def read_log(files: Sequence[FilePath], rulebook: Rulebook, keep_expansions: bool = False) -> Log:
    """It has at least one game."""
    log, raw_games, names = Log(), [], ", ".join(map(file_name, files))
    for path in files:
        raw_games += _read(path, f"{file_name(path)}, " * (len(files) > 1), log)
    if len(raw_games) > MOST_GAMES:
        raise BadInput(f"{names}: {len(raw_games):,} games are over the limit of {MOST_GAMES:,}")
    check_games(raw_games, rulebook, keep_expansions, log)
    if not log.games:
        skips = [skip for skip in log.skipped if skip.what == WHOLE_GAME]
        if not skips:
            raise BadInput(f"{names}: there is no game of Anachrony in it")
        raise BadInput(f"{names}: no game can be used, of {len(skips):,}; {skips[0].where}: {skips[0].why}")
    return log


def _read(path: FilePath, prefix: str, log: Log) -> list[RawGame]:
    """`prefix` goes before each game's place in the file."""
    if is_workbook(read_bytes(path, MOST_BYTES)):
        return read_games(path, None, prefix, log)
    text, name = read_text(path, MOST_BYTES), file_name(path)
    start = text.content.lstrip()[:500]
    if not start:
        raise BadInput(f"{name}: the file is empty")
    if re.match(r'\{|\[\s*[]\[{"]', start) or name.lower().endswith(".json"):
        return read_bgstats(text.content, name, prefix, log)
    if start.startswith("<") or re.search(r"<plays\s", start):
        return read_bgg(text.content, name, prefix, log)
    return read_games(path, text, prefix, log)

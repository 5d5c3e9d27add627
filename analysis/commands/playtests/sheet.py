"""A designer's own sheet, with a row for each player or for each game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from analysis.commands.playtests.headings import KNOWN, OF_A_GAME, Heading, read_headings
from analysis.commands.playtests.log import Log, RawGame, RawPlayer, Skip, Unusable
from analysis.commands.playtests.typed import ordinal_of, score_of
from simcore.anachrony import names as n
from simcore.config.cells import FLAGS
from simcore.config.lookup import either, fold, printable, quote, squash
from simcore.config.sheets import Tab, plain_number, read_tabs
from simcore.config.userfiles import FilePath, Text, file_name
from simcore.errors import BadInput

Cells = dict[str, str]  # by field, and under "where" the row
_YES = {
    "1",
    "x",
    "y",
    "yes",
    "ja",
    "oui",
    "si",
    "sí",
    "w",
    "win",
    "won",
    "winner",
    "*",
    "✓",
    "✔",
    "tie",
    "draw",
}
_NO = {"0", "n", "no", "nein", "non", "l", "loss", "lose", "lost", "loser"}
_KEYS = ("game", "session", "date", "table")
_SUMMARIES = ("total", "totals", "sum", "average", "mean")
_TEXTS = ("where", "name", "seat", "path", "leader", "condition", "role", "score")
_LAYOUT = "a sheet needs a header with Game and Score or Winner, over a row for each player"


def read_games(path: FilePath, text: Text | None, prefix: str, log: Log) -> list[RawGame]:
    name, found, faults = file_name(path), [], []
    tabs = read_tabs(path, {word: word for word in KNOWN}, text)
    for tab in tabs:
        title = f"sheet {quote(tab.title)}, " * bool(tab.title)
        try:
            found += _games(tab, f"{name}, {title}".rstrip(", "), prefix + title, log)
        except Unusable as error:
            faults.append(Skip(f"{prefix}{title}".rstrip(", "), "the sheet", str(error)))
    if len(faults) == len(tabs):
        raise BadInput(f"{name}: {faults[0].why if faults else _LAYOUT}")
    log.skipped += faults
    if text:
        for person in dict.fromkeys(player.name for game in found for player in game.players):
            text.check_legible(person, name)
    return found


def _games(tab: Tab, place: str, prefix: str, log: Log) -> list[RawGame]:
    """Raises `Unusable` for a tab that holds no games."""
    columns, unknown = read_headings(tab.headings, place)
    if not {"score", "won", "rank"} & {heading.field for heading in columns}:
        raise Unusable(
            _LAYOUT + f"; the unknown columns are {either(unknown[:8], 'and')}" if unknown else _LAYOUT
        )
    if not tab.rows:
        raise Unusable("there are no rows under the header")
    rows: dict[int, dict[str, Cells]] = {}  # by number, and then by group
    for number, row in tab.rows.items():
        where = f"{prefix}row {number}"
        if fold(next(filter(None, row), "")) in _SUMMARIES:
            log.skipped.append(Skip(where, "a row", "it sums up other rows"))
        elif cells := [(heading, row[at]) for heading, at in columns.items() if row[at]]:
            rows[number] = {"": {"where": where}}
            for heading, cell in cells:
                rows[number].setdefault(heading.group, {"where": where})[heading.field] = cell
        else:
            log.skipped.append(Skip(where, "a row", "it has nothing in the known columns"))
    groups = {heading.group for heading in columns}
    # Beside one "Score", a column for each Path or player is something else.
    if len(groups - {""}) > 1 and Heading("score") not in columns:
        games = [_of_a_row(row) for row in rows.values()]
        if any(map(str.isdigit, groups)) and not any(each.field in ("seat", "first") for each in columns):
            why = 'a player\'s number need not be a seat: head the columns "Seat 1 Path" and so on if it is'
            log.skipped.append(Skip(place, "the order of the players", why))
    else:
        unknown += [quote(tab.headings[at]) for heading, at in columns.items() if heading.group]
        games = list(_of_players({number: row[""] for number, row in rows.items()}, prefix, log))
    if unknown:
        log.skipped.append(Skip(place, "the columns " + either(unknown, "and"), "they are not known"))
    return games


def _of_a_row(row: dict[str, Cells]) -> RawGame:
    players = []
    for group, cells in row.items():
        if group in n.PATHS:
            players.append({"path": group} | cells)
        elif group:
            players.append({"seat": group} | cells if group.startswith("seat") else cells)
    return _game(row[""]["where"], players, [row[""]])


def _of_players(rows: dict[int, Cells], prefix: str, log: Log) -> Iterator[RawGame]:
    unnumbered = {number for number, row in rows.items() if "game" not in row and _is_player(row)}
    strays = unnumbered if 4 * len(unnumbered) < len(rows) else set()  # or else cells are merged, or the like
    titled = any(fold(row.get("game", "")) == "anachrony" for row in rows.values())
    for numbers in _split(rows):
        cells = [rows[number] for number in numbers]
        label = next((row["game"] for row in cells if "game" in row), "")
        where = f"{prefix}row {numbers[0]}" + (f" (game {printable(label[:30])})" if label else "")
        if not (players := list(filter(_is_player, cells))):
            log.skipped.append(Skip(where, "a row", "it names no player"))
            continue
        game = _game(where, players, [{"count": row["count"]} for row in cells if "count" in row])
        if titled and fold(label) != "anachrony":
            game.unusable = "it is not of Anachrony"
        elif ends := strays & {numbers[0] - 1, numbers[0], numbers[-1], numbers[-1] + 1}:
            game.unusable = f"row {min(ends)} has no Game, and may or may not belong to it"
        yield game


def _is_player(row: Cells) -> bool:
    return bool(row.keys() - {"where", *OF_A_GAME})


def _split(rows: dict[int, Cells]) -> list[list[int]]:
    """The rows of each game, by the fewest of `_KEYS` that tell games apart, or else by empty rows."""
    keys = [key for key in _KEYS if any(key in row for row in rows.values())]
    ways = [_by_keys(rows, keys[:count]) for count in range(1, len(keys) + 1)]
    if "game" not in keys:
        ways += [_in_blocks(rows, keys, by_seat) for by_seat in (False, True)]

    def sound_rows(games: list[list[int]]) -> int:
        return sum(len(game) for game in games if _may_be_one_game([rows[number] for number in game]))

    best = max(ways, key=sound_rows)
    if not keys and not sound_rows(best):
        raise Unusable("nothing tells which rows are one game: add a column Game")
    return best


def _by_keys(rows: dict[int, Cells], keys: Sequence[str]) -> list[list[int]]:
    """An empty cell means the same as the one above, as when cells are merged."""
    games, above = defaultdict(list), dict.fromkeys(keys, "")
    for number, row in rows.items():
        above |= {key: fold(plain_number(row[key])) for key in keys if key in row}
        games[tuple(above.values())].append(number)
    return list(games.values())


def _in_blocks(rows: dict[int, Cells], keys: Sequence[str], by_seat: bool) -> list[list[int]]:
    """A game ends at an empty row, or `by_seat` before the next seat 1."""
    games: list[list[int]] = []
    for numbers in _by_keys(rows, keys):
        for number in numbers:
            begins = ordinal_of(rows[number].get("seat", "")) == 1 if by_seat else number - 1 not in rows
            if begins or number == numbers[0]:
                games.append([])
            games[-1].append(number)
    return games


def _may_be_one_game(rows: Sequence[Cells]) -> bool:
    rows = list(filter(_is_player, rows))
    columns = ([squash(row[field]) for row in rows if field in row] for field in ("name", "seat", "path"))
    return 2 <= len(rows) <= n.MAX_PLAYERS and all(len(set(cells)) == len(cells) for cells in columns)


def _game(where: str, rows: Sequence[Cells], shared: Sequence[Cells]) -> RawGame:
    """`shared` has the cells that are no one player's."""
    game = RawGame(where, [RawPlayer(won=False, **{key: row.get(key, "") for key in _TEXTS}) for row in rows])
    for count in (ordinal_of(row["count"]) for row in shared if "count" in row):
        if count and count != len(rows) and (count, len(rows)) != (1, 2):  # the Chronobot may not count
            game.unusable = f"it is said to have {count} players, but {len(rows)} are logged"
    marked = {"won": set[int](), "first": set[int]()}
    for field, what in (("won", "the winner's mark"), ("first", "the first player")):
        try:
            marked[field] = _marked(field, rows, shared)
        except Unusable as error:
            game.left_out.append(Skip(error.where, what, str(error)))
    for at, (player, row) in enumerate(zip(game.players, rows, strict=True)):
        player.won = at in marked["won"] if marked["won"] else ordinal_of(row.get("rank", "")) == 1
        player.seat = player.seat or "1" * (at in marked["first"])
    return game


def _marked(field: str, rows: Sequence[Cells], shared: Sequence[Cells]) -> set[int]:
    """The players who have a mark in this column, or whom one of its cells names."""
    found = set()
    for at, row in enumerate([*rows, *shared]):
        if not (cell := row.get(field, "")):
            continue
        word, own = plain_number(cell).casefold(), at < len(rows)
        share, rank = score_of(word) or 0, ordinal_of(word) or 0
        if named := _named(cell, rows) if not (own and word in _YES | _NO) else set():
            found |= named
        elif own and (word in _YES or FLAGS.get(word) or 0 < share < 1 or rank == 1):
            found.add(at)
        elif not own and 1 <= rank <= len(rows) and not cell.isdigit():  # "P2"
            found.add(rank - 1)
        elif not (word in ("tie", "draw") or (own and (word in _NO or word in FLAGS or rank > 1))):
            raise Unusable(f"{quote(cell)} does not tell which player is meant", row["where"])
    return found


def _named(cell: str, rows: Sequence[Cells]) -> set[int]:
    """Those with this name, Path or Leader, or else those whose name or Path is a part of the cell."""
    wanted = f"_{fold(cell)}_"
    texts = [
        [f"_{fold(row[key])}_" for key in ("name", "path", "leader", "role") if key in row] for row in rows
    ]
    if exact := {at for at, own in enumerate(texts) if wanted in own}:
        return exact
    longer = {at for at, own in enumerate(texts) if any(wanted in text for text in own)}
    if len(longer) == 1 and not cell.isdigit():
        return longer
    return {at for at, own in enumerate(texts) if any(text in wanted for text in own if text != "__")}

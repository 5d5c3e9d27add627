"""Logged plays: a CSV file with a row for each player in each Episode of each campaign."""

import re
from collections import Counter
from collections.abc import Sequence

from simcore.config.changes import Layer
from simcore.config.lookup import either, find_name, fold, quote, same_name
from simcore.config.schema import Table
from simcore.config.sheets import Line, plain_number, read_sheet
from simcore.config.userfiles import FilePath
from simcore.errors import BadInput
from simcore.studies.perseverance.scoring import EPISODES, MAX_PLAYERS, MAX_TILES, MILESTONES

MAX_CAMPAIGNS = 1000
TOKENS = tuple(f"tokens_{tile + 1}" for tile in range(MAX_TILES))
# What a file may tell of a play besides its Followers. A column that it lacks is drawn from [example].
PARTS = ("turn_order", "achievements", "play_glory", "card_glory", "milestones", "final_glory", "tokens")

_REQUIRED = ("campaign", "episode", "player", "followers")
_OPTIONAL = (*PARTS[:-1], *TOKENS)
_MOST = {"turn_order": MAX_PLAYERS, "achievements": MAX_TILES, **dict.fromkeys(TOKENS, 50)}
_DISSENTER = "dissenter"

_Campaign = dict[tuple[int, str], Line]  # by Episode and player


def _number(line: Line, column: str) -> int:
    text, most = plain_number(line.cells.get(column, "0")), _MOST.get(column, 999)
    if not (re.fullmatch("[0-9]{1,3}", text) and int(text) <= most):
        raise BadInput(f"{line.place}: {column} must be a whole number from 0 to {most}, not {quote(text)}")
    return int(text)


def _name(line: Line, column: str) -> str:
    """The same name in another letter case or with other punctuation is the same."""
    return fold(plain_number(line.cells[column])).replace("_", " ") or line.cells[column]


def _need(line: Line, columns: Sequence[str]) -> None:
    if missing := [column for column in columns if column not in line.cells]:
        raise BadInput(f"{line.place}: {either(missing, 'and')} must be filled in")


def _episode(line: Line) -> int:
    text = line.cells["episode"]
    if not (match := re.fullmatch(r"(?:e|ep|episode)?_?([1-4])", fold(plain_number(text)))) or "-" in text:
        raise BadInput(f"{line.place}: episode must be 1, 2, 3 or 4, not {quote(text)}")
    return int(match[1])


def _milestones(line: Line, episode: int) -> int:
    """As a set. Governor may be named too, but follows from the Followers."""
    names = {fold(word) for word in re.split(r"[,;/&+\s]+", line.cells.get("milestones", ""))}
    try:
        found = {
            find_name(name, [*MILESTONES, "governor"], "Milestone") for name in names - {"", "none", "and"}
        }
    except BadInput as error:
        raise BadInput(f"{line.place}: {error}") from None
    for name in found:
        if MILESTONES.get(name, episode) != episode:
            raise BadInput(f"{line.place}: {name.title()} belongs to Episode {MILESTONES[name]}")
    return sum(1 << place for place, name in enumerate(MILESTONES) if name in found)


def _play(line: Line, episode: int, columns: Sequence[str], tiles: int) -> Table:
    last = ["final_glory"] * (episode == EPISODES)
    _need(line, ["followers", *(column for column in ("turn_order", *last) if column in columns)])
    play = {column: _number(line, column) for column in ("followers", *_OPTIONAL) if column != "milestones"}
    for column in ("final_glory", *TOKENS):
        if play[column] and episode != EPISODES:
            raise BadInput(f"{line.place}: {column} belongs to Episode {EPISODES}")
    if play["achievements"] > tiles or any(play[column] for column in TOKENS[tiles:]):
        raise BadInput(f"{line.place}: with so many players there are only {tiles} Achievements and cards")
    return play | {"milestones": _milestones(line, episode), "tokens": [play.pop(c) for c in TOKENS]}


def _episodes(name: str, lines: _Campaign, columns: Sequence[str]) -> list[Table]:
    rows = Counter(player for _, player in lines if player != _DISSENTER)
    for (_, player), line in sorted(lines.items(), key=lambda item: rows[item[0][1]]):  # a slip is the rarest
        if 0 < rows[player] < EPISODES:
            missing = either(str(n) for n in range(1, EPISODES + 1) if (n, player) not in lines)
            raise BadInput(
                f"{line.place}: campaign {quote(name)} has no Episode {missing} for {quote(player)}"
            )
    players = sorted(rows)
    if not 2 <= len(players) <= MAX_PLAYERS:
        place = next(iter(lines.values())).place
        raise BadInput(
            f"{place}: campaign {quote(name)} must have 2 to {MAX_PLAYERS} players, not {len(rows)}"
        )
    episodes = []
    for episode in range(1, EPISODES + 1):
        plays: list[Table] = []
        for line in (lines[episode, player] for player in players):
            play = _play(line, episode, columns, 5 if len(players) == 4 else 4)
            if any(play["milestones"] & other["milestones"] for other in plays):
                raise BadInput(f"{line.place}: another player has this Milestone")
            if "turn_order" in columns and any(play["turn_order"] == other["turn_order"] for other in plays):
                raise BadInput(f"{line.place}: another player has this turn_order")
            plays.append(play)
        dissenter = lines.get((episode, _DISSENTER))
        if dissenter and len(players) > 2:
            raise BadInput(f"{dissenter.place}: only a campaign of two players has a Dissenter")
        tokens = [_number(dissenter, column) if dissenter else 0 for column in TOKENS]
        episodes.append({"plays": plays, "dissenter_tokens": tokens})
    return episodes


def read_files(paths: Sequence[FilePath]) -> tuple[list[Layer], Table]:
    """The log, as plain data: `players`, the `parts` that it tells, and its `campaigns`."""
    if len(paths) > 1:
        raise BadInput("--plays takes one file: put all the campaigns in it")
    aliases = {"name": "player", "milestone": "milestones"}
    sheet = read_sheet(paths[0], _REQUIRED, _OPTIONAL, aliases, names=("campaign", "player"))
    grouped: dict[str, _Campaign] = {}
    for line in sheet.lines:
        _need(line, _REQUIRED[:3])
        lines = grouped.setdefault(_name(line, "campaign"), {})
        player = _name(line, "player")
        if (earlier := lines.setdefault((_episode(line), player), line)) is not line:
            raise BadInput(
                f"{line.place}: {quote(player)} already has a row for this Episode of this campaign"
                + same_name(earlier.cells["player"], line.cells["player"])
            )
        if len(grouped) > MAX_CAMPAIGNS:
            raise BadInput(f"{line.place}: there is room for {MAX_CAMPAIGNS:,} campaigns")
    # Sorted, so that the order of the rows does not matter.
    campaigns = {name: _episodes(name, grouped[name], sheet.columns) for name in sorted(grouped)}
    (first, players), *others = ((name, len(each[0]["plays"])) for name, each in campaigns.items())
    for name, count in others:
        if count != players:
            raise BadInput(
                f"{next(iter(grouped[name].values())).place}: campaign {quote(name)} has {count} players and "
                f"{quote(first)} has {players}: study each number of players in a file of its own"
            )
    parts = [part for part in PARTS if any(column.startswith(part) for column in sheet.columns)]
    return [], {"players": players, "parts": parts, "campaigns": list(campaigns.values())}

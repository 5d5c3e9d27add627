"""What the columns of a designer's sheet mean."""

import re
from collections import defaultdict
from typing import NamedTuple

from simcore.anachrony import names as n
from simcore.config.cells import column_letters
from simcore.config.lookup import quote, slip_for, squash
from simcore.errors import BadInput

_OF_A_GAME = {
    "game": "game, game id, game no, game nr, game number, play, play id, match, match id, test, playtest, "
    "playtest id, playtest no, partie, spiel, partida",
    "date": "date, day, played, played on, date played, play date, timestamp, datum, fecha",
    "session": "session, session id",
    "table": "table, group",
    "count": "players, player count, number of players, no of players, num players",
    "source": "source",  # of the table `games`
}
_OF_A_PLAYER = {
    "name": "player, name, player name, person, who, tester, playtester, spieler, joueur, jugador",
    "seat": "seat, seat no, seat order, turn order, player order, play order, order, start position, "
    "starting position, start order",
    "first": "first player, start player, starting player, went first",
    "path": "path, faction, path name, pfad, fraktion",
    "leader": "leader, leader name, character, anführer",
    "condition": "condition, evacuation condition, evac condition",
    "role": "role, color, colour, path leader, path and leader",
    "score": "score, final score, total score, vp, vps, total vp, final vp, points, pts, total points, "
    "victory points, total, punkte, puntos",
    "won": "winner, win, won, is winner, result, outcome, winning path, winning player, sieger",
    "rank": "rank, place, placing, placement, finish, final position, finishing position",
}
OF_A_GAME = tuple(_OF_A_GAME)
_MAIN = ("game", "player", "seat", "path", "leader", "condition", "score", "winner")
_MOST_GROUPS = 6  # more than may play, so that such a game is seen and told


class Heading(NamedTuple):
    """`group` is empty unless a row holds a whole game. Then it is "2", "seat 2" or a Path."""

    field: str
    group: str = ""


def _known() -> dict[str, Heading]:
    known = {}
    groups = {path: [path, f"path of {path}"] for path in n.PATHS}
    for number in range(1, _MOST_GROUPS + 1):
        groups[f"{number}"] = [f"{number}", f"p{number}", f"player {number}"]
        groups[f"seat {number}"] = [f"seat {number}"]
    for field, aliases in (_OF_A_GAME | _OF_A_PLAYER).items():
        for alias in map(squash, aliases.split(",")):
            known[alias] = Heading(field)
            for group, spellings in groups.items() if field in _OF_A_PLAYER else ():
                for word in map(squash, spellings):
                    known[alias + word] = known[word + alias] = Heading(field, group)
    for group, spellings in groups.items():  # alone, a Path heads its scores, and a number its player
        for word in filter(lambda word: not word.isdigit(), map(squash, spellings)):
            known[word] = Heading("score" if group in n.PATHS else "name", group)
    return known


KNOWN = _known()


def read_headings(headings: list[str], place: str) -> tuple[dict[Heading, int], list[str]]:
    """Where each known column is, and a few words on each of the others."""
    words = {at: word for at, text in enumerate(headings) if (word := squash(text)) in KNOWN}
    known = {at: KNOWN[word] for at, word in words.items()}
    if "#" in headings and Heading("game") not in known.values():
        known[headings.index("#")] = Heading("game")
    _number_repeats(known, words)
    if any(each.group.isdigit() for each in known.values()):  # beside "Path 1", "Seat 1" is that player's
        known |= {at: Heading("seat", word[-1]) for at, word in words.items() if word[:-1] == "seat"}
    totals = {
        at for at, word in words.items() if known[at].field == "score" and re.search("total|final", word)
    }
    summed = {known[at] for at in totals}  # beside "Total", "VP" is only a part
    known = {at: each for at, each in known.items() if each not in summed or at in totals}
    columns: dict[Heading, int] = {}
    for at, heading in sorted(known.items()):
        if (first := columns.setdefault(heading, at)) != at:
            one, other = (f"{column_letters(each)} ({quote(headings[each])})" for each in (first, at))
            raise BadInput(f"{place}: columns {one} and {other} mean the same: rename the one to be left out")
    return columns, [_unknown(text) for at, text in enumerate(headings) if text and at not in known]


def _number_repeats(known: dict[int, Heading], words: dict[int, str]) -> None:
    """In "Player, Score, Player, Score", the same headings again are the next player's."""
    places = defaultdict(list)
    for at, word in words.items():
        if known[at].field in _OF_A_PLAYER and not known[at].group:
            places[word].append(at)
    repeated = [each for each in places.values() if len(each) > 1]
    for columns in repeated if len(repeated) > 1 else ():
        known |= {at: known[at]._replace(group=str(number)) for number, at in enumerate(columns, 1)}


def _unknown(heading: str) -> str:
    meant = [word for word in _MAIN if slip_for(word, [heading])]
    return quote(heading) + (f" (did you mean {meant[0]}?)" if meant else "")

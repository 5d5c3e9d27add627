"""The files of the app BG Stats and of BoardGameGeek. Both hold a person's plays of every game."""

import json
from typing import Any
from xml.parsers import expat

from analysis.commands.playtests.log import Log, RawGame, RawPlayer, Skip
from analysis.commands.playtests.typed import score_of
from simcore.config.cells import FLAGS
from simcore.config.lookup import fold, printable, quote
from simcore.errors import BadInput

BGG_ID = "185343"
_EDITIONS = ("anachrony", "anachrony_essential_edition", "anachrony_infinity_box")
_NOBODY = ("anonymous", "anonymous_player", "guest")


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip()


def _is_set(value: Any) -> bool:
    return _text(value) == "1" or FLAGS.get(_text(value).lower(), False)


def _is_anachrony(title: str, bgg_id: Any) -> bool:
    return _text(bgg_id) == BGG_ID or fold(title) in _EDITIONS


def _is_expansion(title: str, bgg_id: Any) -> bool:
    return fold(title).startswith("anachrony_") and not _is_anachrony(title, bgg_id)


def _player(name: Any, seat: Any, role: Any, score: Any, won: bool) -> RawPlayer:
    """Both write 0 for a seat or a score that nobody entered."""
    name, seat, score = _text(name), _text(seat), _text(score)
    return RawPlayer(
        name=name * (fold(name) not in _NOBODY),
        seat=seat * (score_of(seat) != 0),
        role=_text(role),
        score=score * (score_of(score) != 0),
        won=won,
    )


def _where(prefix: str, place: str, date: Any) -> str:
    return f"{prefix}{place}" + (f" ({printable(_text(date)[:10])})" if _text(date) else "")


def _skip_others(count: int, name: str, log: Log) -> None:
    if count:
        log.skipped.append(Skip(name, f"{count:,} play{'s' * (count > 1)}", "of other games than Anachrony"))


def _tables(holder: dict[str, Any], key: str, place: str) -> list[dict[str, Any]]:
    tables = holder.get(key) or []
    if not isinstance(tables, list) or not all(isinstance(each, dict) for each in tables):
        raise BadInput(f'{place}: "{key}" is not a list of objects, as it is in an export of BG Stats')
    return tables


def read_bgstats(text: str, name: str, prefix: str, log: Log) -> list[RawGame]:
    try:
        export = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(f"{name}, line {error.lineno}: this is not whole JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{name}: this JSON is not an export of BG Stats") from None
    if not isinstance(export, dict) or not {"plays", "games"} <= export.keys():
        raise BadInput(f'{name}: this JSON is not an export of BG Stats, which has "games" and "plays"')
    games = {
        _text(game.get("id")): (_text(game.get("name")), game.get("bggId"))
        for game in _tables(export, "games", name)
    }
    people = {
        _text(person.get("id")): person.get("name")
        for person in _tables(export, "players", name)
        if not _is_set(person.get("isAnonymous"))
    }
    found, plays = [], _tables(export, "plays", name)
    for number, play in enumerate(plays, 1):
        game = games.get(_text(play.get("gameRefId")))
        if game and not (_is_anachrony(*game) or _is_expansion(*game)):
            continue
        place = f"{name}, play {number}"
        raw = RawGame(
            _where(prefix, f"play {number}", play.get("playDate")),
            _bgstats_players(_tables(play, "playerScores", place), people),
            _text(play.get("uuid")),
            [
                games.get(_text(each.get("gameRefId")), ("an expansion",))[0]
                for each in _tables(play, "expansionPlays", place)
            ],
        )
        if not game:
            raw.unusable = "the file does not say of which game it is a play"
        elif _is_set(play.get("ignored")):
            raw.unusable = "it is marked as ignored for statistics"
        elif _is_set(play.get("usesTeams")):
            raw.unusable = "it was played in teams"
        elif _is_expansion(*game):
            raw.expansions.append(game[0])
        found.append(raw)
    _skip_others(len(plays) - len(found), name, log)
    return found


def _bgstats_players(scores: list[dict[str, Any]], people: dict[str, Any]) -> list[RawPlayer]:
    players = [
        _player(
            people.get(_text(each.get("playerRefId"))),
            each.get("seatOrder"),
            each.get("role"),
            each.get("score"),
            _is_set(each.get("winner")),
        )
        for each in scores
    ]
    starters = [one for one, each in zip(players, scores, strict=True) if _is_set(each.get("startPlayer"))]
    if len(starters) == 1:  # the order round the table need not begin with the starting player
        order = [str(seat) for seat in range(1, len(players) + 1)]
        if sorted(player.seat for player in players) == order:
            first = int(starters[0].seat)
            for player in players:
                player.seat = order[int(player.seat) - first]
        elif not starters[0].seat:
            starters[0].seat = "1"
    return players


def _elements(text: str, name: str) -> list[tuple[str, dict[str, str], int]]:
    """Each element's tag, attributes and line. Entities need a document type, so none is accepted."""
    parser = expat.ParserCreate()
    found: list[tuple[str, dict[str, str], int]] = []
    start = text.index("<")  # a browser may put a sentence first
    above = text.count("\n", 0, start)

    def refuse(*_: Any) -> None:
        raise BadInput(f"{name}: it has a DOCTYPE, which BoardGameGeek's XML of plays never has")

    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, attributes: found.append(
        (tag.rpartition(":")[2], attributes, above + parser.CurrentLineNumber)
    )
    try:
        parser.Parse(text[start:], True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise BadInput(f"{name}, line {above + error.lineno}: this is not whole XML ({cause})") from None
    if found[0][0] != "plays":
        raise BadInput(f"{name}: this XML holds {quote(found[0][0])}, and not BoardGameGeek's plays")
    return found


def read_bgg(text: str, name: str, prefix: str, log: Log) -> list[RawGame]:
    (_, top, _), *elements = _elements(text, name)
    plays: list[tuple[RawGame, dict[str, str], dict[str, str]]] = []  # with its attributes, and its item's
    for tag, given, line in elements:
        if tag == "play":
            where = _where(prefix, f"line {line}", given.get("date"))
            plays.append((RawGame(where, [], given.get("id", "")), given, {}))
        elif tag == "item" and plays:
            plays[-1][2].update(given)
        elif tag == "player" and plays:
            person = given.get("name") or given.get("username")
            seat, role, score, won = map(given.get, ("startposition", "color", "score", "win"))
            plays[-1][0].players.append(_player(person, seat, role, score, _is_set(won)))
    # An expansion is logged as a play of its own, beside that of the game.
    titled = [(raw, play, (item.get("name", ""), item.get("objectid"))) for raw, play, item in plays]
    expansions = [(play.get("date"), game[0]) for _, play, game in titled if _is_expansion(*game)]
    days = {play.get("date") for _, play, game in titled if _is_anachrony(*game)}
    found = []
    for raw, play, game in titled:
        if not any(game):
            raw.unusable = "the file does not say of which game it is a play"
        elif not (_is_anachrony(*game) or _is_expansion(*game)):
            continue
        elif _is_set(play.get("incomplete")):
            raw.unusable = "it is marked as incomplete"
        elif _is_set(play.get("nowinstats")):
            raw.unusable = "it is marked as not counting for win statistics"
        elif _is_expansion(*game) and play.get("date") in days:
            raw.unusable = "it is an expansion's entry for a play of the same day"
        elif (score_of(play.get("quantity", "")) or 1) > 1 and raw.players:
            log.skipped.append(Skip(raw.where, "the repeats", "several plays are logged with one result"))
        raw.expansions = sorted({title for day, title in expansions if day == play.get("date")})
        found.append(raw)
    _skip_others(len(plays) - len(found), name, log)
    total = top.get("total", "")
    if not prefix and total.isdecimal() and len(total) < 10 and int(total) > len(plays):
        log.notes.append(
            f"{name} has {len(plays):,} of {int(total):,} plays. Give its other pages as more files."
        )
    return found

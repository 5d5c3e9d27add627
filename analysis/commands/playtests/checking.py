"""From what a file says to games that can be simulated, with the reason for all that is left out."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from statistics import median

from analysis.commands.playtests.log import WHOLE_GAME, Game, Log, Player, RawGame, RawPlayer, Skip, Unusable
from analysis.commands.playtests.typed import Cards, ordinal_of, score_of
from simcore.anachrony import names as n
from simcore.anachrony.driving.match import Place
from simcore.anachrony.rulebook import Rulebook
from simcore.config.lookup import either, fold, printable, quote, squash
from simcore.errors import BadInput

COMPUTER = "computer"  # in brackets after a name, for a seat that one of our strategies played
_OTHER_BOTS = {"chronossus", "automa", "bot"}
_ONLY_FIGURES = "miniature"  # in the name of an expansion that changes no rule
_FAR = 120  # VP from the median score: a slip of the finger
# What else is unknown once one of these is.
_FORGETTING = {"path": ("path", "leader", "condition"), "leader": ("leader",), "condition": ("condition",)}


def check_games(raw_games: Sequence[RawGame], rulebook: Rulebook, keep_expansions: bool, log: Log) -> None:
    """Add each game to the log's `games`, or to its `skipped`."""
    cards = Cards(rulebook)
    seen: dict[object, Game] = {}
    scores = [score_of(player.score) for raw in raw_games for player in raw.players]
    usual = median([score for score in scores if score is not None] or [0])
    for raw in raw_games:
        parts = list(raw.left_out)
        try:
            _check_kind(raw, keep_expansions)
            _check_whole(raw)
            game = _game(raw, cards, usual, parts)
            _check_rules(game, rulebook)
            if raw.key and seen.setdefault((raw.key, game.players), game) is not game:
                raise Unusable("it is there twice")
        except Unusable as error:
            log.skipped += [*raw.left_out, Skip(error.where or raw.where, WHOLE_GAME, str(error))]
        else:
            log.games.append(game)
            log.skipped += parts
    for kind in _FORGETTING:
        _forget_winners_only(log, kind)
    _note_repeats(log)
    _note_computers(log)


def _note_computers(log: Log) -> None:
    players = [player for game in log.games for player in game.players]
    if computers := sum(f"({COMPUTER}" in player.name for player in players):
        log.notes.append(
            f"The computer played {computers:,} of the {len(players):,} seats. They count as people's, so "
            "this log is nearer to the simulation than one of people alone would be."
        )


def _check_kind(raw: RawGame, keep_expansions: bool) -> None:
    if raw.unusable:
        raise Unusable(raw.unusable)
    if not keep_expansions and (
        names := [each for each in raw.expansions if _ONLY_FIGURES not in fold(each)]
    ):
        raise Unusable(f"played with {either(map(quote, names), 'and')} (--keep-expansions takes it)")
    if not raw.players:
        raise Unusable("no players are logged")
    if len(raw.players) > n.MAX_PLAYERS:
        raise Unusable(
            f"{len(raw.players)} players are logged as one game, which has at most {n.MAX_PLAYERS}"
        )


def _check_whole(raw: RawGame) -> None:
    """A slip in a game's number parts a game, or joins two."""
    count, seats = len(raw.players), [ordinal_of(player.seat) for player in raw.players]
    if len(set(seats) & set(range(1, n.MAX_PLAYERS + 1))) == count > 1 and count < max(filter(None, seats)):
        raise Unusable(f"the seats are {either(map(str, seats), 'and')}, so a player seems to be missing")
    for values in (seats, [squash(player.name) for player in raw.players]):
        if all(values) and list(Counter(values).values()) == [2, 2]:
            raise Unusable("two games seem to be logged as one")


def _check_rules(game: Game, rulebook: Rulebook) -> None:
    if game.solo and rulebook.anomaly_tiles:
        raise Unusable("the Chronobot does not play Variable Anomalies")
    try:
        rulebook.check_match(len(game.players))
    except BadInput as error:
        raise Unusable(str(error)) from None


def _plain(name: str) -> str:
    return printable(" ".join(unicodedata.normalize("NFC", name).split()))


def _words(player: RawPlayer) -> set[str]:
    return set(fold(f"{player.name} {player.role} {player.path} {player.leader}").split("_"))


def names_a_bot(name: str) -> bool:
    """Whether a player of this name is taken for a solo opponent."""
    return bool(_words(RawPlayer(name=name)) & {"chronobot", *_OTHER_BOTS})


def _game(raw: RawGame, cards: Cards, usual: float, parts: list[Skip]) -> Game:
    people = [player for player in raw.players if "chronobot" not in _words(player)]
    bots = [player for player in raw.players if "chronobot" in _words(player)]
    if len(raw.players) == 1:
        raise Unusable("only one player is logged (for a solo game, log the Chronobot too)")
    if len(raw.players) == 2 and not bots and any(_words(player) & _OTHER_BOTS for player in people):
        raise Unusable("a solo game, and not against the Chronobot by name")
    if bots and (len(bots), len(people)) != (1, 1):
        raise Unusable("the Chronobot plays one other player")
    places = _places(people, cards, raw.where, parts)
    if not bots:
        seats = _seats(people, raw.where, parts)
        places = [place._replace(seat=seat) for place, seat in zip(places, seats, strict=True)]
    players = people + bots
    scores, doubt = _scores(players, usual, raw.where)
    wins = _wins(players, scores, doubt)
    parts += [doubt] if doubt else []
    # A name that two players share, such as "Guest", is nobody's.
    counts = Counter(squash(player.name) for player in players)
    names = [_plain(player.name) * (counts[squash(player.name)] == 1) for player in players]
    places += [Place()] * len(bots)
    checked = (
        Player(name, places[at], scores[at] if scores else None, wins[at]) for at, name in enumerate(names)
    )
    return Game(raw.where, tuple(checked), bool(bots))


def _places(people: Sequence[RawPlayer], cards: Cards, where: str, parts: list[Skip]) -> list[Place]:
    places = []
    for player in people:
        try:
            place, left_out = cards.place_of(player)
        except Unusable as error:
            raise Unusable(str(error), player.where) from None
        places.append(place)
        parts += [Skip(player.where or where, *each) for each in left_out]
    paths = [place.path for place in places if place.path is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise Unusable(f"two players have {cards.names['path'][path]}")
    if len(places) == len(n.PATHS) == len(paths) + 1:
        (last,) = set(range(len(n.PATHS))) - set(paths)
        return [Place(path=last) if place.path is None else place for place in places]
    return places


def _seats(people: Sequence[RawPlayer], where: str, parts: list[Skip]) -> list[int | None]:
    typed, free = [player.seat for player in people if player.seat], set(range(1, len(people) + 1))
    if len(set(map(ordinal_of, typed)) & free) < len(typed):
        why = f"{quote(', '.join(typed))} are not different seats from 1 to {len(people)}"
        parts.append(Skip(where, "the seats", why))
        return [None] * len(people)
    seats = [ordinal_of(player.seat) for player in people]
    free.difference_update(seats)
    if len(free) == 1:
        seats[seats.index(None)] = free.pop()
    return [seat and seat - 1 for seat in seats]


def _scores(players: Sequence[RawPlayer], usual: float, where: str) -> tuple[list[float], Skip | None]:
    """Everybody's score or nobody's, and then the reason, unless there is just none."""
    scores = []
    if all(not player.score or score_of(player.score) == 0 for player in players):
        return [], None
    for player in players:
        if not player.score:
            why = "a player has no score"
        elif (score := score_of(player.score)) is None:
            why = f"{quote(player.score)} is not a score"
        elif abs(score - usual) > _FAR:
            why = f"the score {quote(player.score)} is too far from the others"
        else:
            scores.append(score)
            continue
        return [], Skip(player.where or where, "the scores", why)
    return scores, None


def _wins(players: Sequence[RawPlayer], scores: Sequence[float], doubt: Skip | None) -> list[float]:
    """A mark settles a tie. Without one, those who tie share the win."""
    won = [player.won for player in players]
    if scores:
        best = [score == max(scores) for score in scores]
        for player, is_best in zip(players, best, strict=True):
            if player.won and not is_best:
                raise Unusable("the player marked as the winner has not the highest score", player.where)
        won = won if any(won) else best
    elif not any(won):
        why = f"{doubt.why}, and no winner is marked" if doubt else "it has neither scores nor a winner"
        raise Unusable(why, doubt.where if doubt else "")
    return [each / sum(won) for each in won]


def _forget_winners_only(log: Log, kind: str) -> None:
    """Where people note only the winner's Path, every Path would seem to win all its games."""
    partial, winners_only = [], 0
    for number, game in enumerate(log.games):
        known = [player for player in game.players if getattr(player.place, kind) is not None]
        if 0 < len(known) < len(game.players) and not game.solo:
            partial.append(number)
            winners_only += all(player.win for player in known)
    for number in partial if 2 * winners_only > len(partial) else ():
        game, blank = log.games[number], dict.fromkeys(_FORGETTING[kind])
        players = tuple(player._replace(place=player.place._replace(**blank)) for player in game.players)
        log.games[number] = game._replace(players=players)
        what = "the conditions" if kind == "condition" else f"the {kind.capitalize()}s"
        why = "where only some are logged it is mostly the winner's, which would skew the win rates"
        log.skipped.append(Skip(game.where, what, why))


def _note_repeats(log: Log) -> None:
    first: dict[frozenset[Player], Game] = {}
    pairs = [
        (earlier, game)
        for game in log.games
        if game.has_scores and len(game.players) > 2 and game.players[0].name
        if (earlier := first.setdefault(frozenset(game.players), game)) is not game
    ]
    if pairs:
        log.notes.append(
            f"{pairs[0][1].where} has the same players and scores as {pairs[0][0].where} "
            f"({len(pairs):,} such in all). Each counts, so take out any that was logged twice."
        )

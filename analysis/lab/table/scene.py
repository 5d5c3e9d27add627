"""All that the template needs to draw one moment of a game."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from analysis.commands.replay import story, views, words
from analysis.commands.replay.history import History
from analysis.commands.replay.picture import headline
from analysis.commands.replay.tabletop import main_board
from analysis.commands.replay.tabletop.costs import is_wasteful
from analysis.commands.replay.tabletop.labels import label, labels
from analysis.commands.replay.tabletop.main_board import Data
from analysis.commands.replay.tabletop.player_board import player_board
from analysis.commands.replay.tabletop.prompts import prompt
from analysis.commands.replay.tabletop.things import CONFIRM, clicks, things_of, worker_in
from simcore.anachrony import moves as m
from simcore.anachrony import names as n
from simcore.anachrony import tasks
from simcore.anachrony.driving.stepping import LiveGame

Advice = Sequence[dict[str, Any]]  # the rows of `advise`
_LEAST_NEWS = 3


def playing(history: History, seat: int, held: tuple[str, ...], advice: Advice | None) -> Data:
    """The person's decision at the end of the history, with no secret of the others."""
    live = history.live()
    lit = clicks(live, held)
    if not lit:
        held, lit = (), clicks(live)
    events = history.events(seen_by=seat)
    moves = {key: live.named(click.move) for key, click in lit.items() if _is_option(key)}
    options = [
        {"thing": key, "label": label(live, move), "shows": _piece(move), "wasteful": is_wasteful(live, move)}
        for key, move in moves.items()
    ]
    tiles = main_board.pieces(n.WARP_TILES, live.rules.warp_amounts, "tile")
    scene = _scene(history, len(history.moves), live, seat, events, held, advice)
    return scene | {
        "prompt": prompt(live, held),
        "so_far": events[-1].text if history.moments[-1].is_follow_up else "",
        "lit": lit,
        "labels": labels(live),
        "options": options,
        "tiles": tiles if live.table.task.kind == tasks.CHOOSE_WARP else [],
        "focus": "" if advice and not held else _focus(lit, held),
    }


def stepping(history: History, at: int, person: int | None, advice: Advice | None) -> Data:
    """A moment of a finished game, from the side of the player who decides."""
    live, deciding = history.live(at), history.moments[at].seat
    seat = (person or 0) if deciding is None else deciding
    scene = _scene(history, at, live, seat, history.events(at), (), advice)
    played = None if deciding is None else live.named(history.moves[at])
    eras = [moment.game.table.era for moment in history.moments]
    return scene | {
        "at": at,
        "last": len(history.moves),
        "eras": {era: eras.index(era) for era in eras},
        "headline": headline(live),
        "played": "" if played is None else history.moves[at],
        "played_label": "" if played is None else label(live, played),
        "marked": () if played is None else things_of(live.table, played),
    }


def label_at(history: History, at: int, move: str) -> str:
    live = history.live(at)
    return labels(live).get(move, move)


def _scene(
    history: History,
    at: int,
    live: LiveGame,
    seat: int,
    events: list[story.Event],
    held: tuple[str, ...],
    advice: Advice | None,
) -> Data:
    moment, worker, table = history.moments[at], worker_in(held), live.table
    names = [words.player_name(player) for player in views.players(table)]
    scores = [player["score"] for player in live.state()["players"]] if table.over else []
    return {
        "seat": seat,
        "era": table.era,
        "phase": "The end" if table.over else words.PHASES.get(moment.narrator.phase, "Setup"),
        "impact": table.impact,
        "players": [player_board(live, each) | {"by": name} for each, name in enumerate(history.names)],
        "actions": main_board.actions(live, moment.standing),
        "trades": main_board.trades(live),
        "breakthroughs": main_board.breakthroughs(live),
        "offer": main_board.offer(live, seat, worker),
        "timeline": main_board.timeline(live, seat, worker),
        "endgame": main_board.endgame_cards(live),
        "time_left": main_board.time_left(live),
        "unpaid_warp_vp": live.rules.unpaid_warp_vp,
        "news": _news(events, history.news_start(at, seat)),
        "log": [(title, list(part)) for title, part in groupby(events, _heading)],
        "scores": scores,
        "result": story.result(names, scores) if scores else "",
        "held": held,
        "advice": [row | {"label": label(live, live.named(row["move"]))} for row in advice or ()],
        "best": _best(live, advice, held),
        "lit": {},
        "marked": (),
        "focus": "",
    }


def _best(live: LiveGame, advice: Advice | None, held: tuple[str, ...]) -> tuple[str, ...]:
    """The things of the best move, unless those in hand lead to another."""
    things = things_of(live.table, live.named(advice[0]["move"])) if advice else ()
    if CONFIRM in things and set(held) != set(things) - {CONFIRM}:
        things = things[:-1]
    return things if set(held) <= set(things) else ()


def _is_option(key: str) -> bool:
    return key == CONFIRM or key.startswith("option-")


def _piece(move: int) -> str:
    """The good, Worker or shape that an option's button shows."""
    kinds = dict.fromkeys((m.GAIN, m.DISCOUNT, m.SWAP), n.GOODS) | {m.HIRE: n.WORKERS, m.SET_SHAPE: n.SHAPES}
    return kinds[m.kind_of(move)][m.subject_of(move)] if m.kind_of(move) in kinds else ""


def _focus(lit: Data, held: tuple[str, ...]) -> str:
    """Where the keyboard goes: to a thing on the table rather than to Pass. Among tiles it stays."""
    if held and held[0].startswith("tile-"):
        return ""
    return min(lit, key=lambda key: (_is_option(key), bool(held) and not lit[key].move))


def _heading(event: story.Event) -> str:
    return ": ".join(
        filter(None, [story.chapter_title(event.era, event.phase), words.PHASES.get(event.phase)])
    )


def _news(events: list[story.Event], start: int) -> list[tuple[str, list[tuple[story.Event, bool]]]]:
    """By phase, each with whether it is new. A few older ones fill up a short list."""
    deeds = [(event, at >= start) for at, event in enumerate(events) if _is_news(event)]
    shown = deeds[-max(_LEAST_NEWS, sum(new for _, new in deeds)) :]
    return [(title, list(part)) for title, part in groupby(shown, lambda each: _heading(each[0]))]


def _is_news(event: story.Event) -> bool:
    """What the table shows anyway is left to the whole log."""
    return bool(event.text) and not isinstance(event, story.Inventory)

"""A told game, as text for people and as JSON for programs. docs/replay.md describes both."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import groupby
from typing import Any

from analysis.commands.replay.words import PHASES, SCORE_PARTS
from simcore.anachrony.driving.move_names import Chance

FORMAT = 1
WIDTH = 118

# Where a long line breaks, in order of preference.
_BREAKS = (r"(?<=;) ", r"(?<=[,:]) ", " ")


@dataclass
class Event:
    """One player's action with all its follow-up choices, or something that happens to the table."""

    era: int
    phase: str
    seat: int | None  # from 1
    text: str
    notes: list[str] = field(default_factory=list)
    moves: list[dict[str, Any]] = field(default_factory=list)
    chance: list[Chance] = field(default_factory=list)
    paid: dict[str, int] = field(default_factory=dict)
    gained: dict[str, int] = field(default_factory=dict)


class Inventory(Event):
    """An event that only lists what now lies on the table."""


@dataclass(frozen=True, repr=False)
class Replay:
    seed: int
    game: int
    boards: str
    rule_changes: list[tuple[str, Any, Any]]
    players: list[dict[str, Any]]
    events: list[Event]
    final: dict[str, Any]  # the last position, as `Position.state` gives it

    def __repr__(self) -> str:
        return f"<Replay of game {self.game} of seed {self.seed}: {self._result()}>"

    def __str__(self) -> str:
        return self.text()

    @property
    def scores(self) -> list[dict[str, Any]]:
        """By seat: the parts of the score, `score`, `rank` and `win`."""
        return [player["score"] for player in self.final["players"]]

    def moves(self) -> list[str]:
        """The moves that were a choice. `Position.play` takes them in this order."""
        return [move["move"] for event in self.events for move in event.moves if not move["forced"]]

    def json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1) + "\n"

    def text(self) -> str:
        lines = [
            f"Game {self.game} of seed {self.seed}: {len(self.players)} players, "
            f"side {self.boards.upper()} of the Player boards"
        ]
        for key, printed, value in self.rule_changes:
            was = "" if printed is None else f" (printed: {_value(printed)})"
            lines += wrap(f"Rule change: {key} = {_value(value)}{was}", "")
        names = [player["name"] for player in self.players]
        width, chapter = max(map(len, names)) + 2, ""
        for (era, phase), events in groupby(self.events, lambda event: (event.era, event.phase)):
            title = chapter_title(era, phase)
            if title != chapter:
                chapter = title
                lines += ["", f"== {title} =="]
            if phase in PHASES:
                lines.append(PHASES[phase])
            for event in events:
                lead = "  " if event.seat is None else f"  {names[event.seat - 1]:{width}}"
                lines += wrap(event.text, lead)
                lines += [line for note in event.notes for line in wrap(note, " " * (len(lead) + 2))]
        return "\n".join([*lines, "", *score_sheet(names, self.scores), "", f"{self._result()}.", ""])

    def _result(self) -> str:
        return result([player["name"] for player in self.players], self.scores)


def chapter_title(era: int, phase: str) -> str:
    return {"setup": "Setup", "scoring": "The end"}.get(phase, f"Era {era}")


def _value(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def wrap(text: str, lead: str) -> list[str]:
    """Lines that begin with `lead`, the later ones indented further."""
    later = " " * (len(lead) + 4)
    first, *pieces = _pieces(text, WIDTH - len(later), _BREAKS)
    lines = [lead + first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) < WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(later + piece)
    return lines


def _pieces(text: str, room: int, breaks: Sequence[str]) -> Iterator[str]:
    if len(text) <= room or not breaks:
        yield text
    else:
        for piece in re.split(breaks[0], text):
            yield from _pieces(piece, room, breaks[1:])


def score_sheet(names: list[str], scores: list[dict[str, Any]]) -> list[str]:
    rows = [("Score sheet", names)]
    rows += [(f"  {label}", [score[key] for score in scores]) for key, label in SCORE_PARTS.items()]
    return [f"{label:20}" + "".join(f"{cell:>11}" for cell in cells) for label, cells in rows]


def result(names: list[str], scores: list[dict[str, Any]]) -> str:
    winners = [name for name, score in zip(names, scores, strict=True) if score["rank"] == 1]
    best = next(score["score"] for score in scores if score["rank"] == 1)
    text = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the victory'} with {best} VP"
    return text + ", on the tie-break" * (sum(score["score"] == best for score in scores) > len(winners))

"""What `why` is asked about, and the games in which it is set against its rivals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product

import pandas as pd

from analysis.commands.patching.scoreboard import NAMED_BY
from analysis.commands.whatif.answer import with_changes
from analysis.engine.collecting import Played
from analysis.engine.options import possible_leaders
from simcore.anachrony import names as n
from simcore.anachrony.driving.ledger.sources import card_names
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook import Rulebook, components
from simcore.anachrony.rulebook.wording import describe
from simcore.config.lookup import find_named
from simcore.errors import BadInput

PATHS, LEADERS, CONDITIONS, SEATS = "paths", "leaders", "conditions", "seats"
TILES, ENDGAME = "anomaly_tiles", "endgame_cards"


@dataclass(frozen=True)
class Subject:
    kind: str  # its section of the rules, or SEATS
    key: str  # within that
    code: int  # in the kernel: a Path, item, condition, seat (from 0) or Endgame card
    name: str

    @property
    def rule_key(self) -> str:
        return f"{self.kind}.{self.key}"

    @property
    def is_card(self) -> bool:
        return self.kind not in NAMED_BY

    def card(self, rulebook: Rulebook) -> components.Component:
        if self.kind == ENDGAME:
            return rulebook.endgame_cards[self.code]
        return components.Component(self.kind, self.key, rulebook.values[self.kind][self.key])

    def text(self, rulebook: Rulebook) -> str:
        return describe(self.card(rulebook), rulebook.values)

    def holds(self, players: pd.DataFrame) -> pd.Series:
        """Which rows are its players'. The experiments on a card give it to the first entrant."""
        if self.is_card:
            return players["entrant"] == 0
        return players[NAMED_BY[self.kind]] == (self.code + 1 if self.kind == SEATS else self.name)


def subjects(rulebook: Rulebook) -> Iterator[Subject]:
    names = card_names(rulebook)
    yield from (Subject(PATHS, path, code, path.capitalize()) for code, path in enumerate(n.PATHS))
    yield from (Subject(SEATS, str(seat + 1), seat, f"Seat {seat + 1}") for seat in range(n.MAX_PLAYERS))
    for code, (key, name) in enumerate(zip(rulebook.condition_keys, rulebook.condition_names, strict=True)):
        yield Subject(CONDITIONS, key, code, name)
    for item, card in components.items(rulebook.values).items():
        yield Subject(card.section, card.key, item, card.name if card.section == LEADERS else names[item])
    for code, card in enumerate(rulebook.endgame_cards):
        yield Subject(ENDGAME, card.key, code, card.name[0].upper() + card.name[1:])


def named_subject(text: str, rulebook: Rulebook) -> Subject:
    """By its name or key, in any unambiguous short form."""
    idle_tiles = () if rulebook.values["modules"]["variable_anomalies"] else rulebook.values[TILES].items()
    known = [*subjects(rulebook), *(Subject(TILES, key, n.NONE, tile["name"]) for key, tile in idle_tiles)]
    spellings: dict[str, Subject] = {}
    for spelling, one in product(("name", "key", "rule_key"), known):
        spellings.setdefault(getattr(one, spelling), one)
    subject = find_named(text, spellings, "Path, Leader, condition, seat or card")
    if subject.code == n.NONE:
        raise BadInput(f"{subject.name} is an Anomaly tile: give --set modules.variable_anomalies=true")
    return subject


def find_subject(text: str, match: Match) -> Subject:
    """A `named_subject` that is in some of the match's games."""
    if any(entrant.chronobot for entrant in match.entrants):
        raise BadInput("nothing has a fair share against the Chronobot: ask why with other strategies")
    subject = named_subject(text, match.rulebook)
    if subject.kind == SEATS and subject.code >= match.players:
        raise BadInput(f"a game of {match.players} players has no {subject.name}")
    if not _is_dealt(subject, match):
        raise BadInput(f"{subject.name} is in none of these games, by --paths, --leaders or the rules")
    return subject


def _is_dealt(subject: Subject, match: Match) -> bool:
    rulebook, leaders = match.rulebook, possible_leaders(match)
    if subject.kind == SEATS:
        return True
    if subject.is_card:
        return subject.card(rulebook).deal != "never"
    if subject.kind == LEADERS:
        return subject.code in leaders
    path = path_of(subject, rulebook)
    in_play = n.PATHS.index(path) in {rulebook.leader_paths[leader] for leader in leaders}
    return in_play and (subject.kind == PATHS or subject in dealt_to(path, CONDITIONS, rulebook))


def path_of(subject: Subject, rulebook: Rulebook) -> str:
    return subject.key if subject.kind == PATHS else subject.card(rulebook).values["path"]


def dealt_to(path: str, kind: str, rulebook: Rulebook) -> list[Subject]:
    """The Leaders, or conditions, that a Path may get."""
    keys = [card.key for card in components.dealt(components.of_path(rulebook.values, kind, path))]
    return [one for one in subjects(rulebook) if one.kind == kind and one.key in keys]


def rivals_of(subject: Subject, rulebook: Rulebook) -> list[Subject]:
    """What could have come in its place: its Path's other Leaders or conditions, or the rest of its deck.

    With none, as for a Path or a seat, the rivals are the other players at the table.
    """
    if subject.kind in (PATHS, SEATS):
        return []
    others = [one for one in subjects(rulebook) if one.kind == subject.kind and one != subject]
    family, own = "type" if subject.is_card else "path", subject.card(rulebook).values
    cards = ((one, one.card(rulebook)) for one in others)
    return [one for one, card in cards if card.deal != "never" and card.values.get(family) == own.get(family)]


def seated(subject: Subject, match: Match) -> Match:
    """The match with a Path, Leader, condition or seat in every game."""
    if subject.kind == SEATS:
        return match
    rulebook = match.rulebook
    path = n.PATHS.index(path_of(subject, rulebook))
    if subject.kind == PATHS:
        return replace(match, paths=tuple(sorted({*match.paths, path})))
    deals = {f"{one.rule_key}.deal": "random" for one in rivals_of(subject, rulebook)}
    if subject.kind == LEADERS:
        kept = [leader for leader in match.leaders if rulebook.leader_paths[leader] != path]
        return replace(with_changes(match, deals), leaders=tuple(sorted([*kept, subject.code])))
    forced = with_changes(match, deals | {f"{subject.rule_key}.deal": "always"})
    return replace(forced, paths=tuple(sorted({*match.paths, path})))


def results(played: Played, deal: Iterable[str] = NAMED_BY.values()) -> pd.DataFrame:
    """Each player's deal and result. The `lead` is their score less the mean of the others' at the table."""
    players = played.of_players(list(dict.fromkeys(["game", "entrant", *deal, "win", "score"])))
    scores = players["score"].to_numpy().reshape(-1, players["entrant"].max() + 1)
    others = (scores.sum(axis=1, keepdims=True) - scores) / (scores.shape[1] - 1)
    players["lead"] = (scores - others).ravel()
    return players


def own_results(subject: Subject, played: Played, deal: Iterable[str] = ()) -> pd.DataFrame:
    players = results(played, [NAMED_BY.get(subject.kind, "entrant"), *deal])
    return players[subject.holds(players)]

"""The form that asks a question: what it offers, and from what was filled in to a stored question."""

import contextlib
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache, cached_property
from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from analysis.commands.balance import command as balance
from analysis.commands.full_report import command as full_report
from analysis.commands.patching.texts import texts_of
from analysis.commands.playtests import command as playtests
from analysis.commands.playtests.reading import read_log
from analysis.commands.price.price_axis import PriceAxis, usual_axes
from analysis.commands.whatif import answer as whatif
from analysis.commands.why.subject import Subject, find_subject, named_subject, subjects
from analysis.engine import options
from analysis.lab.opened import Lab
from analysis.lab.picture.settings import BOARDS
from analysis.lab.questions.asks import ASKS
from analysis.lab.questions.stored import RECORD, RULES, Question, Questions, Record
from analysis.lab.questions.wording import for_the_page
from analysis.lab.uploads import Upload, uploaded
from analysis.pages.charts.shares import HEADINGS
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import either, quote
from simcore.config.userfiles import file_name, read_bytes
from simcore.errors import BadInput
from strategies import catalog
from strategies.recipes.recipe import is_slow

KINDS = HEADINGS | {
    "buildings": "Buildings",
    "superprojects": "Superprojects",
    "endgame_cards": "Endgame cards",
    "anomaly_tiles": "Anomaly tiles",
}
_PRICED = ("leaders", "buildings", "superprojects")
_EVERY_COUNT = "2,3,4"
_CHOICES = {
    "even": HEADINGS,
    "allow": {
        "start": "What each Path starts with",
        "evacuation": "The VP for evacuating",
        "seats": "Each seat's Water",
        "cards": "Any amount on a Leader or condition",
    },
    "boards": BOARDS,
}
_DEFAULTS = {"players": "4", "strategy": options.EXPERT, "boards": "a", "effort": "quick"}
_DEFAULTS |= {"even": "paths", "allow": "start,evacuation"}
_USUAL = {
    "edits": f"{balance.EDITS}; {balance.CARD_EDITS} for cards",
    "tolerance": f"{balance.TOLERANCE}; {balance.CARD_TOLERANCE} for cards",
}
_FEWEST_GAMES = {"balance": balance.FEWEST_GAMES, "full-report": full_report.FEWEST_GAMES}
_MOST_GAMES = {"playtests": playtests.MOST_GAMES}
LOG_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".xml", ".html", ".htm")


class Form:
    """`values` are those of an address or of a filled-in form. `mistakes` are by field."""

    usual = _USUAL

    def __init__(self, lab: Lab, values: "MultiDict[str, str]", sent: bool = False) -> None:
        self._lab, self._values, self._sent = lab, values, sent
        self.ask = ASKS.get(values.get("ask", ""), ASKS["why"])
        self.mistakes: dict[str, str] = {}
        self.rulebook: Rulebook = load_rules()
        self.subject: Subject | None = None
        with self._checking("variant"):
            self.rulebook = lab.variants.rulebook(values.get("variant", ""))
        if "subject" in self.ask.fields and self["subject"]:
            with self._checking("subject"):
                self.subject = self._subject()

    def __getitem__(self, name: str) -> str:
        """Several values have commas between them. A sent form may have no box ticked."""
        given = ",".join(self._values.getlist(name)).strip()
        return given or ("" if self._sent and name in ("even", "allow") else _DEFAULTS.get(name, ""))

    @contextlib.contextmanager
    def _checking(self, field: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            self.mistakes.setdefault(field, for_the_page(str(error)))

    def _subject(self) -> Subject:
        subject = named_subject(self["subject"], self.rulebook)
        if self.ask.command == "price" and subject.kind not in _PRICED:
            raise BadInput(f"{subject.name} has no price: choose a Leader, a building or a Superproject")
        return subject

    @property
    def subjects(self) -> dict[str, list[Subject]]:
        """By the heading of their kind."""
        kinds, known = _PRICED if self.ask.command == "price" else KINDS, list(subjects(self.rulebook))
        return {KINDS[kind]: some for kind in kinds if (some := [one for one in known if one.kind == kind])}

    @property
    def subject_text(self) -> str:
        key = self.subject.rule_key.replace("seats.", "game.seat_water.") if self.subject else ""
        return text.words if key and (text := texts_of(self.rulebook).get(key)) else ""

    @cached_property
    def axes(self) -> dict[str, PriceAxis]:
        return usual_axes(self.rulebook, self.subject.code) if self.subject else {}

    @property
    def sheets(self) -> list[str]:
        """Of the games that were played at the lab's table."""
        return [path.name for path in self._lab.folder.find("playtests/*.csv") if path.is_file()]

    def choices(self, name: str) -> dict[str, str]:
        """The words for each value that a field may have."""
        if name == "players":
            every = {_EVERY_COUNT: "2, 3 and 4"} if self.ask.command in ("balance", "risk") else {}
            return {count: count for count in "432"} | every
        if name == "vary":
            return {word: _axis_words(axis) for word, axis in self.axes.items()}
        return _quick_players() if name == "strategy" else _CHOICES[name]

    def _chosen(self, name: str) -> str:
        choices = self.choices(name)
        several = name in ("even", "allow")
        if several and not self[name]:
            raise BadInput("tick at least one")
        for value in self[name].split(",") if several else [self[name]]:
            if value not in choices:
                raise BadInput(f"choose {either(choices)}, not {quote(value)}")
        return self[name]

    def _option(self, name: str) -> object:
        """Its checked value, or None to leave it to the command."""
        typed, command = self[name], self.ask.command
        match name:
            case "games" if typed:
                least = _FEWEST_GAMES.get(command, whatif.FEWEST_GAMES)
                return options.whole_number(typed, "games", least, _MOST_GAMES.get(command, 10**10))
            case "games":
                return self.ask.efforts.get(self["effort"], next(iter(self.ask.games), None))
            case "seed":
                return options.whole_number(typed or options.pick_seed(None), "the seed", 0, options.MAX_SEED)
            case "edits":
                return options.whole_number(typed, "edits", *balance.EDITS_RANGE) if typed else None
            case "tolerance":
                points = typed.removesuffix("%")
                return options.real_number(points, "points", *balance.TOLERANCE_RANGE) if typed else None
            case "vary" if not (typed and self.subject):
                return next(iter(self.axes), None)
            case "players":
                for count in self._chosen(name).split(","):
                    self.rulebook.check_match(int(count))
                return None if (command, typed) == ("risk", _EVERY_COUNT) else typed
        return self._chosen(name)

    def _argument(self, players: str) -> str:
        if not self.subject:
            raise BadInput("choose what to ask about")
        match = options.make_match(players=players, rules=self._lab.variants.files(self._variant))
        find_subject(self.subject.rule_key, match)
        return self.subject.key if self.ask.command == "price" else self.subject.rule_key

    @property
    def _variant(self) -> str:
        return self._values.get("variant", "")

    def _log(self) -> Upload:
        if not (name := self._values.get("log")):
            return uploaded("file", LOG_SUFFIXES)
        if name not in self.sheets:
            raise BadInput(f"the lab has no sheet called {quote(name)}")
        return Upload(name, ".csv", self._lab.folder.place("playtests", name).read_bytes())

    def store(self) -> Question | None:
        """The new question, or None if there are `mistakes`."""
        fields = self.ask.fields
        given: dict[Any, str] = {}
        for name in (*fields, "games", "strategy", "boards", "seed"):
            with self._checking(name):
                if name not in ("subject", "log") and (value := self._option(name)) is not None:
                    given[name] = str(value)
        record = Record(
            command=self.ask.command,
            options=given,
            about=self.subject.name if self.subject else "",
            variant=self._variant,
            asked=datetime.now(UTC).replace(microsecond=0),
        )
        if "subject" in fields and not self.mistakes.keys() & {"variant", "players"}:
            with self._checking("subject"):
                record.subject = self._argument(given["players"])
        files: dict[str, bytes] = {}
        if "log" in fields:
            with self._checking("log"):
                record.about, suffix, content = self._log()
                record.log = f"log{suffix}"
                files[record.log] = content
        if self.mistakes:
            return None
        if "even" in given:
            even = (KINDS[kind].replace("Seats", "seats") for kind in given["even"].split(","))
            record.about = either(even, "and")
        for path in self._lab.variants.files(self._variant):
            files[RULES] = read_bytes(path)
        return self._write(record, files)

    def _write(self, record: Record, files: dict[str, bytes]) -> Question | None:
        question = Questions(self._lab.folder).fresh(record.command)
        question.write(files)
        if record.log:
            path = question.place(record.log)
            try:
                read_log([path], self.rulebook, keep_expansions=False)
            except BadInput as error:
                self.mistakes["log"] = str(error).replace(file_name(path), quote(record.about))
                question.delete()
                return None
        question.write({RECORD: msgspec.json.format(msgspec.json.encode(record)) + b"\n"})
        return question


@cache
def _quick_players() -> dict[str, str]:
    """The shipped strategies that can fill a table. Those that look ahead would take days."""
    recipes = {name: catalog.find_recipe(name, load_rules()) for name in catalog.strategy_names()}
    quick = (name for name, each in recipes.items() if not (is_slow(each.spec()) or name == "chronobot"))
    ordered = sorted(quick, key=lambda name: not name.startswith(options.EXPERT))
    return {name: name + " (recommended)" * (name == options.EXPERT) for name in ordered}


def _axis_words(axis: PriceAxis) -> str:
    """Its key, if it goes by that, is spelt out: `gain.2.water` is "Gain, option 2, water"."""
    steps = re.sub(r"^on\.", "on ", axis.name).replace("_", " ").split(".")
    name = ", ".join(f"option {step}" if step.isdigit() else step for step in steps)
    return f"{name[0].upper()}{name[1:]} (now {axis.now}; tries {axis.values[0]} to {axis.values[-1]})"

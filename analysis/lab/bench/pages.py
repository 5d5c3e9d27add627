"""What the bench's pages share: the variant in hand, and what is said after a change."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import flask
from flask.typing import ResponseReturnValue
from werkzeug.wrappers import Response

from analysis.engine.setup import command_text
from analysis.lab.bench import catalog
from analysis.lab.bench.history import History
from analysis.lab.bench.memory import Memory
from analysis.lab.opened import Lab, current_lab, current_variant
from analysis.lab.variants import PRINTED
from analysis.pages.words import listed
from simcore.anachrony.rulebook import Rulebook
from simcore.anachrony.rulebook.rewriting import printed_rules
from simcore.config.lookup import quote
from simcore.config.userfiles import gathered_warnings
from simcore.errors import BadInput

STALE = "Nothing was done: this variant was changed in another tab or in its file. Here it is as it is now"


class Broken(BadInput):
    """The file of the variant in hand cannot be played."""


class Gone(BadInput):
    """An address from before a variant was renamed or deleted."""


class Variant:
    """One that exists. If its file is broken, `problem` says how."""

    def __init__(self, name: str) -> None:
        self.name, self.problem, self._rulebook = name, "", printed_rules()
        variants = current_lab().variants
        if name not in (PRINTED, *variants.names()):
            raise Gone(f"there is no variant called {quote(name)}: it may have been renamed or deleted")
        with gathered_warnings() as self.warnings:
            try:
                self._rulebook = variants.rulebook(name) if name else self._rulebook
            except BadInput as error:
                self.problem = str(error)

    @property
    def rulebook(self) -> Rulebook:
        if self.problem:
            raise Broken(self.problem)
        return self._rulebook

    @cached_property
    def changes(self) -> list[tuple[catalog.Card | None, catalog.Card | None]]:
        return catalog.differing(printed_rules(), self._rulebook)

    @property
    def in_brief(self) -> str:
        names = [card.name for _, card in self.changes if card]
        return (
            f"Changes {listed(names, most=6)}"
            if names
            else "No changes"
            if self.name
            else "As it is in the box"
        )

    @property
    def unsaved(self) -> dict[str, str]:
        """The forms with text that was typed and not saved: their names by key."""
        names = {key: f"a new {section.noun}" for key, section in catalog.ADDABLE.items()}
        names |= {key: card.name for key, card in catalog.cards_of(self._rulebook).items()}
        return {key: names[key] for name, key in memory().drafts if name == self.name and key in names}

    @cached_property
    def history(self) -> History | None:
        """None for the printed game, and for a file that cannot even be read."""
        try:
            return None if self.name == PRINTED else History(current_lab(), self.name)
        except BadInput:
            return None

    def history_as_shown(self) -> History | None:
        """None if the file has changed since the page that sent this request was drawn."""
        fresh = self.history and self.history.revision == flask.request.form.get("revision")
        return self.history if fresh else None

    def command(self, name: str, *more: str) -> str:
        files = [path.as_posix() for path in current_lab().variants.files(self.name)]
        return command_text([name], {"rules": files}, *more)


class Said(NamedTuple):
    text: str
    warnings: Sequence[str] = ()
    done: bool = True


class _Unread(dict[str, Said]):
    """What the next page is to say, by the word in its address."""

    def __init__(self, _: Lab) -> None:
        super().__init__()


def memory() -> Memory:
    return current_lab().service(Memory)


def go(view: str, variant: str, said: Said | None = None, **more: Any) -> Response:
    """On to a page, after a change."""
    if said:
        more["said"] = secrets.token_hex(4)
        current_lab().service(_Unread)[more["said"]] = said
    return flask.redirect(flask.url_for(f"bench.{view}", variant=variant or None, **more), 303)


def page(template: str, variant: Variant, **context: Any) -> str:
    shared = {
        "view": "home" if template in ("cards", "broken") else template,
        "variant": variant,
        "in_address": variant.name or None,
        "names": current_lab().variants.names(),
        "said": current_lab().service(_Unread).pop(flask.request.args.get("said", ""), None),
        "pictured": [PRINTED, variant.name] if variant.name and not variant.problem else [PRINTED],
        "memory": memory(),
        "catalog": catalog,
        "card_key": None,
    }
    return flask.render_template(f"bench/{template}.html.j2", **shared | context)


def trouble_page(error: Broken | Gone) -> ResponseReturnValue:
    """A form that is sent to such a variant stays as it is typed, under the cause."""
    if flask.request.method != "GET":
        return flask.render_template("error.html.j2", message=error), 400
    if isinstance(error, Gone):
        return go("variants", PRINTED, Said(str(error), done=False))
    return page("broken", Variant(current_variant())), 200

"""The pages of cards: all of them, one with its form, and those that differ."""

from typing import Any

import flask
from flask.typing import ResponseReturnValue

from analysis.lab.bench import forms
from analysis.lab.bench.catalog import ADDABLE, cards_of, change_in_words, differing
from analysis.lab.bench.editing import Draft, Edit, in_plain_words
from analysis.lab.bench.history import History
from analysis.lab.bench.pages import STALE, Said, Variant, go, memory, page
from analysis.lab.opened import current_lab, current_variant
from analysis.lab.variants import PRINTED
from simcore.anachrony.rulebook.rewriting import (
    UNCHANGED,
    printed_rules,
    rewritten,
    rule_text,
    rules_in,
    without,
)
from simcore.config.changes import Refusal
from simcore.config.lookup import quote

FIRST_NAME = "My variant"


def home() -> str:
    variant = Variant(current_variant())
    return page("cards", variant, cards=cards_of(variant.rulebook), printed=cards_of(printed_rules()))


def changes() -> str:
    variant = Variant(current_variant())
    return page("changes", variant, pairs=differing(printed_rules(), variant.rulebook))


def side_by_side() -> str:
    second = Variant(current_variant())
    others = [name for name in (PRINTED, *current_lab().variants.names()) if name != second.name]
    first = Variant(flask.request.args.get("beside", others[0] if others else PRINTED))
    sound = [each for each in (first, second) if not each.problem]
    pairs = differing(first.rulebook, second.rulebook) if len(sound) == 2 else None
    pictured = list(dict.fromkeys(each.name for each in sound)) or [PRINTED]
    return page("side_by_side", second, first=first, pairs=pairs, pictured=pictured)


def card() -> ResponseReturnValue:
    """`card` is the key of a card, or of a section to add one to, which may be `like` another."""
    variant, key, like = Variant(current_variant()), _card_key(), flask.request.args.get("like", "")
    cards = cards_of(variant.rulebook)
    key = next((each.key for each in cards.values() if each.subject == key), key)
    if key not in cards and key not in ADDABLE:
        return go("home", variant.name, Said(f"These rules have no card {quote(key)}", done=False))
    draft = None if like else memory().drafts.get((variant.name, key))
    edit = Edit(variant.rulebook, key, draft, like)
    return _form_page(variant, edit, _mistakes_so_far(edit), restored=bool(draft and edit.edited))


def check() -> ResponseReturnValue:
    """As one types: the mistakes, the card as it would be, and the fields to hide."""
    variant, edit = _sent()
    _remember(variant, edit)
    sentence = flask.current_app.jinja_env.filters["sentence"]
    return {
        "mistakes": {key: sentence(text) for key, text in _mistakes_so_far(edit).items()},
        "idle": edit.idle,
        "preview": flask.render_template("bench/preview.html.j2", **_preview(edit)),
    }


def change_triggers() -> str:
    variant, edit = _sent()
    form = flask.request.form
    event = form.get("remove") or form.get("event", "")
    edit = Edit(variant.rulebook, edit.key, edit.with_trigger(event, present="remove" not in form))
    _remember(variant, edit)
    focus = "event" if "remove" in form else f"on.{event}.gain"
    return _form_page(variant, edit, _mistakes_so_far(edit), focus=focus)


def save() -> ResponseReturnValue:
    lab, (variant, edit) = current_lab(), _sent()
    after, mistakes = edit.outcome
    if not after:
        edit.draft.was.update(edit.overtaken)  # now that the user is told, the next save replaces it
        _remember(variant, edit)
        again = {key: f"{mistakes[key]}. Save again to replace that" for key in edit.overtaken}
        return _form_page(variant, edit, mistakes | again), 422
    name, said = variant.name, Said("Nothing was changed", done=False)
    if after != edit.before:
        note = change_in_words(edit.card, edit.preview)
        said = Said(f"Saved. {note}")
        if name == PRINTED:
            name = lab.variants.create(lab.variants.free_name(FIRST_NAME), UNCHANGED)
            said = Said(f"Saved in a new variant, “{name}”. {note}")
        History(lab, name).save(rewritten(rule_text(lab.variants.files(name)[0]), after), note)
    memory().typed(variant.name, edit.key, None)
    memory().worked_on(name)
    return go("card", name, said, card=edit.card_key)


def discard() -> ResponseReturnValue:
    name, key = current_variant(), _card_key()
    memory().typed(name, key, None)
    return go("home", name) if key in ADDABLE else go("card", name, card=key)


def put_back() -> ResponseReturnValue:
    """A printed card as it is printed. An added one is removed."""
    variant, key = Variant(current_variant()), _card_key()
    old = cards_of(variant.rulebook).get(key)
    if not (old and (history := variant.history_as_shown())):
        return _back(variant, Said(STALE, done=False))
    text = without(rule_text(current_lab().variants.files(variant.name)[0]), key)
    try:
        new = cards_of(rules_in(text)).get(key)
    except Refusal as refusal:
        cause = in_plain_words(refusal.problem, variant.rulebook)
        return _back(variant, Said(f"{old.name} stays as it is, or else {cause}", done=False))
    history.save(text, note := f"{new.name} is as printed again" if new else change_in_words(old, None))
    memory().typed(variant.name, key, None)
    memory().worked_on(variant.name)
    return _back(variant, Said(note))


def undo() -> ResponseReturnValue:
    """Or redo."""
    variant, forward = Variant(current_variant()), "redo" in flask.request.form
    history = variant.history_as_shown()
    if not (history and (note := history.to_redo if forward else history.to_undo)):
        return _back(variant, Said(STALE, done=False))
    history.move(1 if forward else -1)
    memory().worked_on(variant.name)
    return _back(variant, Said(f"{'Redone' if forward else 'Undone'}: “{note}”"))


def _back(variant: Variant, said: Said) -> ResponseReturnValue:
    """To the page that the request came from, unless that was a card that is gone."""
    view, now = flask.request.form.get("view"), Variant(variant.name)
    if view == "card" and not now.problem and _card_key() in {*cards_of(now.rulebook), *ADDABLE}:
        return go("card", variant.name, said, card=_card_key())
    if view == "side_by_side":
        return go(view, variant.name, said, beside=flask.request.form.get("beside"))
    return go(view if view in ("changes", "variants") else "home", variant.name, said)


def _card_key() -> str:
    return flask.request.values.get("card", "")


def _sent() -> tuple[Variant, Edit]:
    variant, form = Variant(current_variant()), flask.request.form
    typed, was = (
        {name.removeprefix(start): text for name, text in form.items() if name.startswith(start)}
        for start in ("typed:", "was:")
    )
    return variant, Edit(variant.rulebook, _card_key(), Draft(typed, was))


def _remember(variant: Variant, edit: Edit) -> None:
    memory().typed(variant.name, edit.key, edit.draft if edit.edited else None)


def _mistakes_so_far(edit: Edit) -> dict[str, str]:
    """That a new card's field is still empty is told only when it is saved."""
    mistakes = edit.outcome[1].items()
    return {key: text for key, text in mistakes if edit.card or edit.draft.typed.get(key) != ""}


def _preview(edit: Edit) -> dict[str, Any]:
    return {"edit": edit, "printed": cards_of(printed_rules()).get(edit.key), "addable": ADDABLE}


def _form_page(
    variant: Variant, edit: Edit, mistakes: dict[str, str], focus: str = "", restored: bool = False
) -> str:
    context = {"mistakes": mistakes, "focus": focus, "restored": restored, "card_key": edit.key}
    return page("card", variant, forms=forms, **context, **_preview(edit))

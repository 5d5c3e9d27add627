"""The page of variants: making, naming and deleting them, and bringing files in and out."""

import io
import os
from collections.abc import Callable

import flask
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from analysis.commands.cards.command import cards_file
from analysis.lab.bench.pages import Said, Variant, go, memory, page
from analysis.lab.opened import current_lab, current_variant
from analysis.lab.uploads import Upload, uploaded
from analysis.lab.variants import PRINTED, title_of
from analysis.pages.words import counted, listed
from simcore.anachrony.rulebook.card_rows import left_out
from simcore.anachrony.rulebook.rewriting import UNCHANGED, printed_rules, rule_text
from simcore.config.userfiles import file_name, gathered_warnings, read_bytes
from simcore.errors import BadInput

SUFFIXES = (".xlsx", ".csv", ".toml", ".tsv", ".txt")
# What can be downloaded, each with the file's name in its command.
DOWNLOADS = {"xlsx": "cards.xlsx", "csv": "cards.csv", "html": "errata.html"}
_SCRATCH = "upload.part"


def front_page() -> ResponseReturnValue:
    """Back to the variant last worked on."""
    last = memory().last
    return flask.redirect(
        flask.url_for("bench.home", variant=last if last in current_lab().variants.names() else None)
    )


def variants(mistakes: dict[str, str] | None = None) -> str:
    variant, all_variants = Variant(current_variant()), current_lab().variants
    return page(
        "variants",
        variant,
        listed=[Variant(name) for name in (PRINTED, *all_variants.names())],
        deleted=all_variants.deleted(),
        left_out="" if variant.problem else _not_in_a_sheet(variant),
        mistakes=mistakes or {},
        downloads=DOWNLOADS,
        suffixes=SUFFIXES,
    )


def _not_in_a_sheet(variant: Variant) -> str:
    keys = left_out(variant.rulebook.values, printed_rules().values)
    cards = [card for _, card in variant.changes if card]
    return listed([card.name for card in cards if any(key.startswith(f"{card.key}.") for key in keys)])


def _beside(field: str, act: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    """Bad input is told beside a field of the page."""
    try:
        return act()
    except BadInput as error:
        return variants({field: str(error)}), 422


def _take_up(view: str, name: str, said: Said) -> ResponseReturnValue:
    memory().worked_on(name)
    return go(view, name, said)


def _content(name: str) -> bytes:
    files = current_lab().variants.files(name)
    return read_bytes(files[0]) if files else UNCHANGED.encode()


def create() -> ResponseReturnValue:
    """From the printed game, or as a copy of another variant."""
    form = flask.request.form

    def act() -> ResponseReturnValue:
        source = form.get("source", PRINTED)
        name = current_lab().variants.create(form.get("new_name", ""), _content(source))
        return _take_up("home", name, Said(f"Made “{name}” from “{title_of(source)}”. Pick a card to change"))

    return _beside("new_name", act)


def rename() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        name = current_lab().variants.rename(current_variant(), flask.request.form.get("name", ""))
        memory().renamed(current_variant(), name)
        return _take_up("variants", name, Said(f"Renamed to “{name}”"))

    return _beside("name", act)


def delete() -> ResponseReturnValue:
    name = flask.request.form.get("name", "")
    current_lab().variants.delete(name)
    memory().renamed(name, None)
    in_hand = PRINTED if name == current_variant() else current_variant()
    return go(
        "variants", in_hand, Said(f"Deleted “{name}”. You can bring it back under Deleted variants, below")
    )


def restore() -> ResponseReturnValue:
    name = current_lab().variants.restore(flask.request.form.get("name", ""))
    return _take_up("variants", name, Said(f"“{name}” is back"))


def upload() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        file, all_variants = uploaded("file", SUFFIXES), current_lab().variants
        text, warnings = _read(file)
        name = all_variants.create(all_variants.free_name(os.path.splitext(file.name)[0]), text)
        count = counted(len(Variant(name).changes), "changed card")
        return _take_up("changes", name, Said(f"Brought in {file.name} as “{name}”, with {count}", warnings))

    return _beside("file", act)


def _read(file: Upload) -> tuple[str, list[str]]:
    """An upload as a rule file, and the warnings about it. Messages have the user's name for it."""
    folder, place = current_lab().folder, _SCRATCH + file.suffix
    path = folder.place(place)

    def renamed(message: object) -> str:
        return str(message).replace(file_name(path), file_name(file.name))

    folder.write({place: file.content})
    try:
        with gathered_warnings() as warnings:
            return rule_text(path), list(map(renamed, warnings))
    except BadInput as error:
        raise BadInput(renamed(error)) from None
    finally:
        path.unlink()


def download(kind: str) -> ResponseReturnValue:
    name = current_variant()
    if kind not in (*DOWNLOADS, "toml"):
        raise NotFound
    content = _content(name) if kind == "toml" else cards_file(Variant(name).rulebook, f".{kind}")
    saved_as = f"{title_of(name)}{' errata' * (kind == 'html')}.{kind}"
    return flask.send_file(io.BytesIO(content), as_attachment=True, download_name=saved_as)

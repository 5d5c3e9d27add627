"""A sheet of errata to print: each changed card's old text beside its new."""

import difflib
from collections.abc import Iterator
from typing import NamedTuple

from analysis.commands.patching.texts import Text, texts_of
from analysis.commands.whatif.answer import value_text
from analysis.pages.templating import TEMPLATES
from simcore.anachrony.rulebook import Rulebook, load_rules

Marked = list[tuple[str, bool]]  # runs of words, each with whether the other text lacks it


class Erratum(NamedTuple):
    kind: str
    name: str
    old: str
    new: str


def errata(rulebook: Rulebook) -> list[Erratum]:
    """All that differs from the printed game. A value that no card tells is given by its key."""
    printed = load_rules()
    old, new = texts_of(printed), texts_of(rulebook)
    found = {
        key: Erratum(text.kind, text.name, old[key].words if key in old else "None.", text.words)
        for key, text in new.items()
        if key not in old or text.words != old[key].words
    }
    others = [
        Erratum("Rule", key, "None." if was is None else value_text(was), value_text(value))
        for key, was, value in rulebook.changes()
        if not _is_told(key, found, old)
    ]
    return [*found.values(), *others]


def _is_told(key: str, found: dict[str, Erratum], old: dict[str, Text]) -> bool:
    """A printed card's sentences leave out its name, its Path, its type and whether it is dealt."""
    card = next(
        (each for each in found if f"{key}.".startswith(f"{each}.") or each.startswith(f"{key}.")), ""
    )
    return bool(card) and (card not in old or key.rpartition(".")[2] not in ("name", "path", "type", "deal"))


def marked(old_text: str, new_text: str) -> Iterator[Marked]:
    """The old text, and then the new."""
    old, new = old_text.split(), new_text.split()
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    yield [(" ".join(old[begin:end]), step != "equal") for step, begin, end, _, _ in steps if end > begin]
    yield [(" ".join(new[begin:end]), step != "equal") for step, _, _, begin, end in steps if end > begin]


def errata_html(rulebook: Rulebook) -> bytes:
    rows = [(erratum, *marked(erratum.old, erratum.new)) for erratum in errata(rulebook)]
    return TEMPLATES.get_template("errata.html.j2").render(rows=rows).encode(errors="replace")

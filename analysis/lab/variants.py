"""Variants: the rule files in `variants/`, each known by its file's name. The printed game has no name."""

import os
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from analysis.lab.folder import Folder
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import quote
from simcore.errors import BadInput

PRINTED = ""
PRINTED_TITLE = "Printed game"
MAX_NAME = 60
_FOLDER, _HISTORIES, _DELETED = "variants", "history", "deleted"
# What no file may be called on Windows.
_UNFIT = re.compile(r'[<>:"/\\|?*]|^\.|\.$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\s*\..*)?", re.IGNORECASE)


class Variants:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        """Those of the files, whoever put them there."""
        return self._names_in(_FOLDER)

    def deleted(self) -> list[str]:
        """The names that `restore` takes."""
        return self._names_in(_DELETED)

    def files(self, name: str) -> list[Path]:
        """What to give as `--rules`: one file, or none for the printed game."""
        if name == PRINTED:
            return []
        self._check_exists(name)
        return [self._folder.place(_place(name))]

    def rulebook(self, name: str) -> Rulebook:
        return load_rules(self.files(name))

    def create(self, name: str, text: str | bytes) -> str:
        """Save a rule file as a new variant, and return its name as it is kept."""
        name = self.checked_name(name)
        self._folder.place(history_place(name)).unlink(
            missing_ok=True
        )  # of a file that was taken away by hand
        self._folder.write({_place(name): text})
        return name

    def overwrite(self, name: str, text: bytes) -> None:
        self._check_exists(name)
        self._folder.write({_place(name): text})

    def rename(self, name: str, typed: str) -> str:
        """Returns the new name as it is kept."""
        self._check_exists(name)
        new = self.checked_name(typed, own=name)
        self._move(_places(name), _places(new))
        return new

    def delete(self, name: str) -> str:
        """Move a variant to `deleted/`, and return the name that it has there."""
        self._check_exists(name)
        kept = _numbered(name, lambda each: os.path.lexists(self._folder.place(_deleted_places(each)[0])))
        self._move(_places(name), _deleted_places(kept))
        return kept

    def restore(self, kept: str) -> str:
        """Bring a deleted variant back, and return its name."""
        if kept not in self.deleted():
            raise BadInput(f"no deleted variant is called {quote(kept)}")
        name = _numbered(kept, self._is_taken)
        self._move(_deleted_places(kept), _places(name))
        return name

    def checked_name(self, typed: str, own: str | None = None) -> str:
        """A name that is free or the variant's `own`, and that a file may have on every system."""
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise BadInput(f"a variant needs a name of 1 to {MAX_NAME} characters")
        if unfit := _UNFIT.search(name):
            what = "start or end with a dot" if unfit[0] == "." else f"have the sign {unfit[0]} in it"
            raise BadInput(f"the name becomes a file's, so it cannot {what}")
        if _DEVICE.fullmatch(name) or not name.isprintable():
            raise BadInput(f"a file cannot be called {quote(name)}: choose another name")
        alike = [each for each in self.names() if each.casefold() == name.casefold()]
        if self._is_taken(name) and alike != [own]:
            raise BadInput(f"there is a variant called {quote(name)} already")
        return name

    def free_name(self, wanted: str) -> str:
        """`wanted`, made fit for a file, and with a number if it is taken."""
        stem = " ".join(_UNFIT.sub(" ", wanted).split())[: MAX_NAME - 5].strip(" .")
        stem = stem if stem and stem.isprintable() and not _DEVICE.fullmatch(stem) else "Variant"
        return _numbered(unicodedata.normalize("NFC", stem), self._is_taken)

    def _check_exists(self, name: str) -> None:
        if name not in self.names():
            raise BadInput(f"there is no variant called {quote(name)}")

    def _names_in(self, folder: str) -> list[str]:
        files = self._folder.find(f"{folder}/*.toml")
        return sorted(
            (path.stem for path in files if path.is_file() and path.stem.isprintable()), key=str.casefold
        )

    def _move(self, old_places: Sequence[str], new_places: Sequence[str]) -> None:
        places = self._folder.place
        for old, new in [(places(old), places(new)) for old, new in zip(old_places, new_places, strict=True)]:
            if old.exists():
                new.parent.mkdir(exist_ok=True)
                os.replace(old, new)
            else:
                new.unlink(missing_ok=True)  # another variant's history

    def _is_taken(self, name: str) -> bool:
        taken = {each.casefold() for each in (PRINTED_TITLE, *self.names())}
        return name.casefold() in taken or os.path.lexists(self._folder.root / _place(name))


def title_of(name: str) -> str:
    return name or PRINTED_TITLE


def _place(name: str) -> str:
    return f"{_FOLDER}/{name}.toml"


def history_place(name: str) -> str:
    """Where the bench keeps a variant's steps for undo. The file follows its variant."""
    return f"{_HISTORIES}/{name}.json"


def _places(name: str) -> tuple[str, str]:
    return _place(name), history_place(name)


def _deleted_places(name: str) -> tuple[str, str]:
    return f"{_DELETED}/{name}.toml", f"{_DELETED}/{name}.json"


def _numbered(stem: str, is_taken: Callable[[str], bool]) -> str:
    name, number = stem, 1
    while is_taken(name):
        number += 1
        name = f"{stem} {number}"
    return name

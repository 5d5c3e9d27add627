"""Variants: the rule files in `variants/`, each known by its file's name. The printed game has no name."""

import os
import re
import unicodedata
from pathlib import Path

from analysis.lab.folder import Folder
from simcore.anachrony.rulebook import Rulebook, load_rules
from simcore.config.lookup import quote
from simcore.errors import BadInput

PRINTED = ""
PRINTED_TITLE = "Printed game"
MAX_NAME = 60
_FOLDER = "variants"
# What no file may be called on Windows.
_UNFIT = re.compile(r'[<>:"/\\|?*]|^\.|\.$')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\s*\..*)?", re.IGNORECASE)


class Variants:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        """Those of the files, whoever put them there."""
        files = self._folder.find(f"{_FOLDER}/*.toml")
        return sorted((path.stem for path in files if path.is_file()), key=str.casefold)

    def files(self, name: str) -> list[Path]:
        """What to give as `--rules`: one file, or none for the printed game."""
        if name == PRINTED:
            return []
        if name not in self.names():
            raise BadInput(f"there is no variant called {quote(name)}")
        return [self._folder.place(_place(name))]

    def rulebook(self, name: str) -> Rulebook:
        return load_rules(self.files(name))

    def create(self, name: str, text: str | bytes) -> str:
        """Save a rule file as a new variant, and return its name as it is kept."""
        name = self.checked_name(name)
        self._folder.write({_place(name): text})
        return name

    def checked_name(self, typed: str) -> str:
        """A name that is free, and that a file may have on every system."""
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise BadInput(f"a variant needs a name of 1 to {MAX_NAME} characters")
        if unfit := _UNFIT.search(name):
            raise BadInput(f"the name becomes a file's, so it cannot have {quote(unfit[0])} there")
        if _DEVICE.fullmatch(name) or not name.isprintable():
            raise BadInput(f"a file cannot be called {quote(name)}: choose another name")
        if self._is_taken(name):
            raise BadInput(f"there is a variant called {quote(name)} already")
        return name

    def free_name(self, wanted: str) -> str:
        """`wanted`, made fit for a file, and with a number if it is taken."""
        stem = " ".join(_UNFIT.sub(" ", wanted).split())[: MAX_NAME - 5].strip(" .")
        stem = stem if stem and stem.isprintable() and not _DEVICE.fullmatch(stem) else "Variant"
        name, number = stem, 1
        while self._is_taken(name):
            number += 1
            name = f"{stem} {number}"
        return name

    def _is_taken(self, name: str) -> bool:
        taken = {each.casefold() for each in (PRINTED_TITLE, *self.names())}
        return name.casefold() in taken or os.path.lexists(self._folder.root / _place(name))


def title_of(name: str) -> str:
    return name or PRINTED_TITLE


def _place(name: str) -> str:
    return f"{_FOLDER}/{name}.toml"

"""`checkpoint.json`, from which `--resume` goes on: a command's options, and the state of its work."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from analysis.engine.options import strategy_list
from analysis.engine.provenance import describe_match
from analysis.engine.setup import Setup
from simcore.anachrony.driving.match import Match
from simcore.anachrony.rulebook.corrections import as_first_stored
from simcore.errors import BadInput
from simcore.files import write_files

FORMAT = 1
NAME = "checkpoint.json"
# Format 1 hashes these with each match. They never change, so that any later release can resume.
_FIRST_RELEASE: dict[str, Any] = {"format": 1, "version": "0.1.0", "signature": "d180730ce7211531"}


def as_text(value: Any) -> str:
    def plain(other: Any) -> Any:
        if not isinstance(other, Match):
            return str(other)
        return _FIRST_RELEASE | describe_match(other) | {"rules": as_first_stored(other.rulebook.values)}

    return json.dumps(value, default=plain)


def digest(value: Any) -> str:
    return hashlib.sha256(as_text(value).encode()).hexdigest()


def write_checkpoint(folder: Path, setup: Setup, settings: str, state: dict[str, Any]) -> None:
    """`settings` is the digest of all that decides the result."""
    stored = {"format": FORMAT, "command": setup.command, "words": setup.words()}
    stored |= {"settings": settings, "state": state}
    write_files(folder, {NAME: as_text(stored | {"digest": digest(stored)}) + "\n"}, durable=True)


def read_checkpoint(folder: Path, setup: Setup) -> tuple[str, dict[str, Any]]:
    """The settings and the state. The options that `setup` lacks are filled in."""
    path = folder / NAME
    try:
        stored = json.loads(path.read_bytes())
        known = stored["format"] == FORMAT
        if known and stored.pop("digest") != digest(stored):
            raise KeyError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadInput(f"{path} is damaged") from None
    if not known:
        raise BadInput(f"{path} is not of format {FORMAT}, the one that this anasim reads")
    if stored["command"] != setup.command:
        raise BadInput(f"{folder} was made by anasim {stored['command']}, not {setup.command}")
    for name in ("strategy", "against", "style"):
        # A strategy file can run code, so a folder that anyone may have written never picks one.
        if not setup[name] and not _are_shipped(texts := stored["words"].get(name, ())):
            raise BadInput(f"to resume, give --{name} again: it was {', '.join(texts)}")
    setup.fill_in(stored["words"])
    return stored["settings"], stored["state"]


def _are_shipped(texts: Sequence[str]) -> bool:
    """Whether these can only be names, or short forms of names, and never files."""
    return not any(
        Path(name).suffix or os.sep in name or os.path.lexists(name) for name in strategy_list(texts)
    )

"""The lab's own folder, outside of which it reads and writes nothing."""

import os
from collections.abc import Mapping
from pathlib import Path

from simcore.config.lookup import quote
from simcore.errors import BadInput
from simcore.files import write_files


class Folder:
    """`root` stays as the user typed it, so that the commands shown work where the lab was started."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def holds(self, path: Path) -> bool:
        """Whether a path lies inside, even after its links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(self.root))

    def place(self, *parts: str) -> Path:
        """The path of something inside. The parts may come from a request."""
        path = self.root.joinpath(*parts)
        # No drive or share is even looked at, and no hidden file.
        steps = [step for part in parts for step in part.split("/")]
        plain = all(
            step and step.isprintable() and step[0] != "." and not {*step} & {*":\\"} for step in steps
        )
        if not (plain and self.holds(path)):
            raise BadInput(f"{quote('/'.join(parts))} is not in the lab's folder")
        return path

    def find(self, pattern: str) -> list[Path]:
        """What matches a pattern such as `variants/*.toml`, in order, without hidden files."""
        return sorted(path for path in self.root.glob(pattern) if path.name[0] != "." and self.holds(path))

    def write(self, contents: Mapping[str, str | bytes]) -> None:
        """Write files by their places, each whole or not at all."""
        for place in contents:
            self.place(place)
        write_files(self.root, contents, durable=True)

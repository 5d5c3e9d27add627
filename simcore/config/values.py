"""The values of a small game: a shipped file, a schema, and users' changes laid over them."""

import tomllib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from simcore.config.changes import Fault, Layer, look_up, merge, set_layer
from simcore.config.schema import Section, Table, differences, fields
from simcore.config.toml_text import comment, commented_toml, toml_value

FORMAT = 1


@dataclass(frozen=True)
class Book:
    """`check` raises a `Fault` for values that are each allowed, but cannot be played together.

    `check_spelling` raises one for a likely slip. Values that are stored with a study are spared that.
    """

    title: str
    schema: Section
    file: Path
    check: Callable[[Table], None]
    check_spelling: Callable[[Table], None] = lambda _: None

    @cached_property
    def shipped(self) -> Table:
        return self.reopen(tomllib.loads(self.file.read_text(encoding="utf-8")), str(self.file))

    def reopen(self, values: Mapping[str, Any], source: str) -> Table:
        """Check a whole set of values. Nothing comes from the shipped ones."""
        return self._layered(None, [Layer(source, list(values.items()))])

    def load(self, layers: Iterable[Layer] = ()) -> Table:
        """The shipped values, changed by each layer in turn."""
        return self._layered(self.shipped, layers, typed=True)

    def flipped(self, values: Table, key: str, pair: tuple[Any, Any]) -> tuple[str, Table]:
        """The values with one key moved to the other of a pair, and that change as `--set` takes it."""
        other = pair[self.get(values, key) == pair[0]]
        return f"{key}={toml_value(other)}", self._layered(values, [set_layer({key: other})])

    def get(self, values: Table, key: str) -> Any:
        return look_up(self.schema, values, key)[1]

    def changes(self, values: Table) -> list[tuple[str, Any, Any]]:
        """Each (key, shipped value, value) that differs."""
        return differences(self.schema, self.shipped, values)

    def to_toml(self, values: Table) -> str:
        """Every value with its meaning, as a file that `--rules` reads."""
        preface = comment(f"The values of {self.title}. A file for --rules needs only the keys it changes.")
        given = {key for key, field, value in fields(self.schema, values) if value != field.default}
        body = commented_toml(self.schema, values, given.__contains__)
        return "\n".join([*preface, f"format = {FORMAT}", "", body])

    def _layered(self, values: Table | None, layers: Iterable[Layer], typed: bool = False) -> Table:
        sources: dict[str, str] = {}
        for layer in layers:
            values, given = merge(self.schema, values, layer)
            sources = {key: source for key, source in sources.items() if key not in given} | given
        assert values
        try:
            self.check(values)
            if typed:
                self.check_spelling(values)
        except Fault as fault:
            raise fault.blame_latest(sources) from None
        return values

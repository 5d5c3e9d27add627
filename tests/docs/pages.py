"""README.md and docs/, read as Markdown: their code, links and headings."""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests import ROOT

SHELLS = ("", "bash", "powershell")  # a block with no language is for both
_LAUNCHER = "uvx --from . "


class Block(NamedTuple):
    language: str
    text: str

    @property
    def lines(self):
        return [line for line in self.text.splitlines() if line.strip()]

    @property
    def file_name(self):
        """A block that begins `# mine.toml` shows that file."""
        found = re.match(r"# (\w+\.(?:toml|py))\n", self.text)
        return found and found[1]


class Page:
    def __init__(self, path: Path):
        self.path = path
        tokens = MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))
        inline = [child for token in tokens for child in token.children or ()]
        self.blocks = [Block(t.info, t.content) for t in tokens if t.type in ("fence", "code_block")]
        self.spans = [token.content for token in inline if token.type == "code_inline"]
        self.links = [t.attrs[key] for t in inline for key in ("href", "src") if key in t.attrs]
        headings = [tokens[k + 1].content for k, token in enumerate(tokens) if token.type == "heading_open"]
        self.anchors = {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}

    def __str__(self):
        return self.path.relative_to(ROOT).as_posix()

    def shell_lines(self, languages=SHELLS):
        return [line for block in self.blocks if block.language in languages for line in block.lines]


def anasim_arguments(line):
    """The words after `anasim`, or None if the line is something else."""
    line = line.removeprefix(_LAUNCHER)
    return shlex.split(line)[1:] if line.startswith("anasim ") else None


PAGES = [Page(path) for path in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))]

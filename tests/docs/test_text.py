"""Links lead somewhere, and the reference leaves nothing out."""

import re
from urllib.parse import urlsplit

import pytest

import anasim
import cli
from analysis.runs.stored_run import TABLES
from simcore.anachrony import names as n
from simcore.anachrony.rulebook.card_keys import TRIGGER
from tests import ROOT
from tests.docs.pages import PAGES

BY_NAME = {str(page): page for page in PAGES}
SOURCES = ("analysis", "anasim", "benchmarks", "examples", "simcore", "strategies", "tests")


def target(page, link):
    path = urlsplit(link).path
    return (page.path.parent / path).resolve() if path else page.path.resolve()


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_and_anchors_resolve(page):
    anchors = {other.path.resolve(): other.anchors for other in PAGES}
    for link in page.links:
        parts = urlsplit(link)
        if not parts.scheme:
            assert target(page, link).exists(), link
            assert not parts.fragment or parts.fragment in anchors[target(page, link)], link


def test_every_page_and_command_is_in_an_index():
    indexes = [page for page in PAGES if page.path.name == "README.md"]
    listed = {target(page, link) for page in indexes for link in page.links}
    assert [str(page) for page in PAGES[1:] if page.path.resolve() not in listed] == []
    shipped = {name for name, each in cli.anasim.commands.items() if "_commands" in each.callback.__module__}
    assert shipped - set(BY_NAME["docs/README.md"].spans) == set()


def test_the_pages_that_the_source_names_exist():
    files = [
        path
        for folder in SOURCES
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".j2") and "released" not in path.relative_to(ROOT).parts
    ]
    for path in files:
        for name in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8")):
            assert name in BY_NAME, path


def test_every_word_of_rule_files_is_documented():
    assert {*n.GOODS, *n.EFFECTS, *n.ABILITIES, *n.COUNTS} <= {
        *BY_NAME["docs/rule-files.md"].spans,
        *BY_NAME["docs/cards.md"].spans,
    }
    assert {*n.EVENTS, *TRIGGER.keys} <= set(BY_NAME["docs/cards.md"].spans)


def test_every_column_is_documented():
    run = anasim.run(1, strategy="random", seed=1)
    columns = {re.sub(r"_\d$", "_1", column) for table in TABLES for column in getattr(run, table)}
    assert columns - set(BY_NAME["docs/tables.md"].spans) == set()

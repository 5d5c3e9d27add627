"""`tab` follows links and sends forms as a browser would, without scripts."""

import io
from html.parser import HTMLParser

import pytest

from analysis.lab.picture.tallies import Tallies

VOID = {"input", "meta", "link", "br", "img", "hr"}


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, dict(attributes), parent, []

    def __getitem__(self, name):
        return self.attributes.get(name)

    def all(self, tag=None, **attributes):
        for child in self.children:
            if isinstance(child, Element):
                if tag in (None, child.tag) and all(
                    child[name] == value for name, value in attributes.items()
                ):
                    yield child
                yield from child.all(tag, **attributes)

    @property
    def raw(self):
        return "".join(child if isinstance(child, str) else child.raw for child in self.children)

    @property
    def text(self):
        return " ".join(self.raw.split())

    @property
    def value(self):
        if self.tag == "select":
            options = list(self.all("option"))
            return next((each for each in options if "selected" in each.attributes), options[0])["value"]
        return self.raw if self.tag == "textarea" else self["value"] or ""


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.root = self.open = Element("", (), None)
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.open.children.append(element := Element(tag, attributes, self.open))
        self.open = self.open if tag in VOID else element

    def handle_endtag(self, tag):
        self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


class Tab:
    def __init__(self, client):
        self.client = client

    def _show(self, response):
        self.status, self.html, self.page = response.status_code, response.text, Page(response.text).root
        return self

    def open(self, path="/bench/", **query):
        return self._show(self.client.get(path, query_string=query or None, follow_redirects=True))

    def card(self, key, variant=""):
        return self.open("/bench/card", card=key, variant=variant)

    def link(self, words):
        return next(each["href"] for each in self.page.all("a") if each.text.startswith(words))

    def by_id(self, name):
        return next(self.page.all(id=name))

    def form_data(self, form, typed=()):
        controls = [each for each in form.all() if each.tag in ("input", "select", "textarea")]
        data = {each["name"]: each.value for each in controls if each["type"] != "file"}
        for name, text in dict(typed).items():
            control = next(each for each in controls if each["name"] in (name, f"typed:{name}"))
            assert control.tag != "select" or text in [each["value"] for each in control.all("option")]
            data[control["name"]] = text
        return data

    def press(self, words, typed=()):
        button = form = next(each for each in self.page.all("button") if each.text.startswith(words))
        assert "disabled" not in button.attributes
        while form.tag != "form":
            form = form.parent
        data = self.form_data(form, typed) | ({button["name"]: button.value} if button["name"] else {})
        action = button["formaction"] or form["action"]
        return self._show(self.client.post(action, data=data, follow_redirects=True))

    def save(self, typed):
        return self.press(self.by_id("save").text, typed)

    def type(self, typed):
        """What the script is told as one types."""
        form = self.by_id("edit")
        return self.client.post(form["data-check"], data=self.form_data(form, typed)).json

    def upload(self, name, content):
        return self.open("/bench/variants").press("Bring it in", {"file": (io.BytesIO(content), name)})

    @property
    def said(self):
        return self.by_id("said").text

    @property
    def variant(self):
        return next(self.page.all("h1")).text

    @property
    def mistakes(self):
        """By the id of their fields, less the `f-` of a card's."""
        found = (each for each in self.page.all(**{"class": "mistake"}) if each["id"] and each.text)
        return {each["id"].removeprefix("f-").removesuffix("-mistake"): each.text for each in found}

    @property
    def commands(self):
        work = self.by_id("bench-work")
        return [next(each.all("code")).raw for each in work.all(**{"class": "command"})]


@pytest.fixture
def tab(client, monkeypatch):
    """Its picture plays no games."""
    monkeypatch.setattr(Tallies, "_next", lambda *_: None)
    return Tab(client)


@pytest.fixture
def other_tab(tab):
    return Tab(tab.client)


@pytest.fixture
def rule_file(lab):
    """The path of the variant `v`, which has no changes."""
    return lab.variants.files(lab.variants.create("v", "format = 1\n"))[0]

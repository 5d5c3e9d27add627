"""Reading the table's pages, and playing through them."""

import html
import json
import re
from html.parser import HTMLParser

SHORT = "[game]\neras = 2\nimpact_era = 1\n"  # the rules of a quick game


class Page(HTMLParser):
    """`buttons` are those that play a move or change what is in hand, by their ids."""

    def __init__(self, source):
        super().__init__()
        self.source, self.buttons, self.ids, self.turn = source, {}, [], None
        self.feed(source)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.ids += filter(None, [attributes.get("id")])
        if tag == "button" and attributes.get("name") in ("move", "hold"):
            self.buttons[attributes["id"]] = attributes["name"], attributes["value"]
        elif attributes.get("name") == "turn":
            self.turn = attributes["value"]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.source)).split())


def begin(client, **typed):
    return client.post("/table/new", data={"rival1": "standard", "seed": "1", "seat": "1"} | typed)


def look(client, number=1):
    return Page(client.get(f"/table/games/{number}").text)


def saved(lab, number=1):
    return json.loads((lab.folder.root / "games" / f"{number}.json").read_bytes())


def act(client, lab, action="click", number=1, **form):
    game = saved(lab, number)
    turn = f"{game['undos']}-{len(game['moves'])}"
    return client.post(f"/table/games/{number}/{action}", data={"turn": turn} | form)

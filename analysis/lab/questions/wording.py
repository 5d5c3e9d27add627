"""A command's advice names its options. On a question's page it names the form's fields instead."""

import re

_ON_THE_PAGE = {
    r" To play it: --set .*": "",  # the page has a button for it
    r"give it as --strategy": "ask again with it under “Simulated by”",
    r"with --vary": "under “What to vary”",
    r"Widen --allow": "Tick more under “What may change”",
    r"--(games|edits)\b": r"\1",
    r"give a larger budget": "ask again more thoroughly",
    r"a larger budget": "more games",
    r", by --paths, --leaders or the rules": " under these rules",
    r"give --set modules\.variable_anomalies=true": "turn on Variable Anomalies on the bench, under Modules",
    r"Try more games, or anasim balance\.": "Try more games, or ask “Which edits even the game?”",
    r", with anasim price\.": ", under “What should this card cost?”",
    r" too: anasim why \w+": " too",
}


def for_the_page(text: str) -> str:
    for pattern, words in _ON_THE_PAGE.items():
        text = re.sub(pattern, words, text)
    return text

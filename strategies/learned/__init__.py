"""The learned player: a small network that reads the cards. docs/contributing/shipped-players.md explains it.

`inputs` and `terms` say what it can notice of a position and of a move, and `position` and `choices` notice
it. `network` holds what it has learned, `building` turns that into `tables` for one set of rules, and
`player` and `lookahead` play from those. `practice` and `slopes` find out what would make it play better.
"""

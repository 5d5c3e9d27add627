"""The learned player: a small network that reads the cards. docs/contributing/shipped-players.md explains it.

`inputs` and `terms` say what it can notice of a position and of a move. `position`, with `bills`, `rivals`
and `stakes`, notices the first, and `spaces` and `choices` the second. `network` holds what it has learned,
`building` turns that into `tables` for one set of rules, and `layers`, `player` and `lookahead` play from
those. `practice` and `slopes` find out what would make it play better.
"""

"""The players: heuristics, their weights, search and plug-ins."""

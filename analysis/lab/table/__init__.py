"""The table: playing a game, and stepping through a stored one."""

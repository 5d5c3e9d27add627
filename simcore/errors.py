"""The errors that users are meant to see."""


class BadInput(ValueError):
    """Something that the user gave cannot be used. The message is one line that names the cause."""


class GameError(RuntimeError):
    """A game could not be finished. The message names the seed and the game's number."""

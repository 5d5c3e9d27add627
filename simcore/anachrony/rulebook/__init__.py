"""The rules as designers read and change them: the printed values, with their changes laid on top."""

from simcore.anachrony.rulebook.book import Rulebook, load_rules

__all__ = ["Rulebook", "load_rules"]

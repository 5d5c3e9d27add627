"""Anachronism: a duel of two warriors on an arena of four by four spaces."""

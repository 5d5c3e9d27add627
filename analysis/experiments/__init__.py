"""Experiments: the same seeds played again with one thing changed."""

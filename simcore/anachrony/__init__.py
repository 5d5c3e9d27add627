"""Anachrony: its printed values, its state and its rules."""

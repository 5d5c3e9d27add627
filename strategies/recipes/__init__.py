"""Strategies as plain data, and their files."""

"""Measurements of speed, memory and strength. The tests import some of them."""

"""Driving the kernel: seating a match, the loop over games, single steps, and what is recorded."""

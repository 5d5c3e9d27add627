"""The commands that `cli.py` gathers, a file for each family: options, then one call for each command.

Commands import what they need when they run, so that `--help` and bad input are answered at once.
Options stay text here: `analysis` checks them alike for the command line and for Python.
"""

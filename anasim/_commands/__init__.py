"""The commands that `cli.py` gathers, a file for each family: options, then one call for each command.

A command's function is loaded when it runs, so that `--help` and bad input are answered at once.
Options stay text here: `analysis` checks them alike for the command line and for Python.
"""

"""The page in a browser."""

import click

import anasim


@click.command()
@click.option("--folder", metavar="DIR", help="Where the lab keeps your work.  [default: anasim-lab]")
@click.option("--port", metavar="N", help="The port on this computer.  [default: any free one]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def lab(no_browser: bool, **options: str | None) -> None:
    """Change a card, see the result, and play the game, in a browser.

    It prints the address to open, which works on this computer only, and runs until Ctrl-C.
    """
    anasim.lab(browser=not no_browser, **{name: text for name, text in options.items() if text is not None})

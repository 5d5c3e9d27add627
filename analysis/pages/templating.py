"""The templates of `templates/`, which escape all text that they are given."""

import base64

import jinja2

from analysis.pages.tables import cells_of, columns_of

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("analysis.pages", "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {
    "base64": lambda content: base64.b64encode(content).decode(),
    "kind": lambda block: type(block).__name__,
    "columns": columns_of,
    "cells": cells_of,
}

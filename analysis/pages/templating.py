"""The templates of `templates/`, which escape all text that they are given."""

import jinja2

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("analysis.pages", "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

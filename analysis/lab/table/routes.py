"""The routes of the table."""

import flask

table = flask.Blueprint(
    "table", __name__, url_prefix="/table", template_folder="templates", static_folder="static"
)


@table.get("/")
def home() -> str:
    return flask.render_template("base.html.j2")

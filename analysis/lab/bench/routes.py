"""The routes of the bench."""

import flask

bench = flask.Blueprint(
    "bench", __name__, url_prefix="/bench", template_folder="templates", static_folder="static"
)


@bench.get("/")
def home() -> str:
    return flask.render_template("base.html.j2")

"""The routes of the picture."""

import flask

picture = flask.Blueprint(
    "picture", __name__, url_prefix="/picture", template_folder="templates", static_folder="static"
)


@picture.get("/")
def home() -> str:
    return flask.render_template("base.html.j2")

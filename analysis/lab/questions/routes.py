"""The routes of the questions."""

import flask

questions = flask.Blueprint(
    "questions", __name__, url_prefix="/questions", template_folder="templates", static_folder="static"
)


@questions.get("/")
def home() -> str:
    return flask.render_template("base.html.j2")

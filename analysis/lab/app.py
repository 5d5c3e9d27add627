"""The web application: the parts' routes, and what all pages share."""

from typing import Any

import flask
import jinja2
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from analysis.lab import uploads
from analysis.lab.bench.routes import bench
from analysis.lab.bench.variant_views import front_page
from analysis.lab.opened import Lab, current_lab, current_variant
from analysis.lab.picture.routes import picture
from analysis.lab.questions.routes import questions
from analysis.lab.table.routes import table
from analysis.lab.variants import title_of
from simcore.errors import BadInput, GameError

_HEADERS = {
    # No script but the lab's own files, and nothing from the network.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "form-action 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",  # the address has the token
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_app(lab: Lab) -> flask.Flask:
    app = flask.Flask(__name__)
    app.extensions["lab"] = lab
    app.request_class = uploads.Request
    app.jinja_options = {
        "autoescape": True,
        "undefined": jinja2.StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters |= {"variant_title": title_of, "sentence": sentence}
    app.jinja_env.globals |= {
        "uploads": uploads,
        "current_lab": current_lab,
        "current_variant": current_variant,
    }
    for part in (bench, picture, questions, table):
        app.register_blueprint(part)
    app.add_url_rule("/", "home", front_page)
    app.before_request(_take_turn)
    app.teardown_request(_end_turn)
    app.after_request(_with_headers)
    for kind in (BadInput, GameError, OSError, HTTPException):
        app.register_error_handler(kind, _error_page)
    return app


def sentence(message: object) -> str:
    """An error of one line, as a page shows it."""
    text = str(message)
    first = text.split(" ")[0]
    return (text[0].upper() + text[1:] if first.isalpha() else text) + "." * (not text.endswith((".", "?")))


def _take_turn() -> None:
    if (flask.request.content_length or 0) > uploads.MAX_REQUEST_BYTES:
        raise RequestEntityTooLarge
    if flask.request.method != "GET":
        flask.g.has_turn = current_lab().writing.acquire()


def _end_turn(_: BaseException | None) -> None:
    if flask.g.pop("has_turn", False):
        current_lab().writing.release()


def _with_headers(response: flask.Response) -> flask.Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _error_page(error: Any) -> tuple[str, int]:
    if isinstance(error, RequestEntityTooLarge):
        message, status = uploads.TOO_LARGE, 413
    elif isinstance(error, NotFound):
        message, status = "The lab has no such page.", 404
    elif isinstance(error, HTTPException):
        message, status = error.description or error.name, error.code or 500
    elif isinstance(error, OSError):
        message, status = f"{error.filename or 'A file'}: {error.strerror or error}", 500
    else:
        message, status = str(error), 400 if isinstance(error, BadInput) else 500
    return flask.render_template("error.html.j2", message=message), status
